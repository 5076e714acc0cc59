import { idSchema, parseOrRefuse, type Task } from '@jobcache/observation-schema';
import { retryParkedTasks, retryTasks } from '@jobcache/tasks';
import { describeTask } from '@jobcache/tasks/internal';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { cursorQuery, listParkedTasks } from '../queries/lists.js';
import { shortUrl } from '../ui/format.js';
import { Badge, Card, Empty, Form, Heading, NextPage, Outside, Table, Time } from '../ui/parts.js';

function Cause({ error }: { error: Task['last_error'] }): VNode | null {
  return (
    error && (
      <>
        <Badge tone="bad">{error.code}</Badge>
        <small class="muted">{error.message}</small>
      </>
    )
  );
}

function Retry({ task }: { task: Task }): VNode {
  return (
    <Form action="/tasks/retry">
      <button type="submit" name="task_id" value={task.task_id} aria-label={`Retry ${shortUrl(task.url)}`}>
        Retry
      </button>
    </Form>
  );
}

async function list({ database, query }: Visit): Promise<View> {
  const { items, next } = await listParkedTasks(database, parseOrRefuse(cursorQuery, query).after);
  const tasks = items.map((row) => ({ ...describeTask(row, database.now()), parked_at: row.parked_at }));
  const content = (
    <>
      <Heading title="Parked tasks" lead="These failed for good, or too often. No device gets them until you retry.">
        {tasks.length > 0 && (
          <Form action="/tasks/retry-all">
            <button type="submit" class="primary">
              Retry all
            </button>
          </Form>
        )}
      </Heading>
      {tasks.length === 0 ? (
        <Empty title="Nothing is parked">A task that keeps failing ends up here, with its cause.</Empty>
      ) : (
        <Card>
          <Table
            items={tasks}
            columns={[
              {
                name: 'Task',
                cell: ({ url, kind, adapter }) => (
                  <>
                    <Outside url={url} />
                    <small class="muted">
                      {kind} · {adapter.name}
                    </small>
                  </>
                ),
              },
              { name: 'Cause', cell: (task) => <Cause error={task.last_error} /> },
              { name: 'Attempts', kind: 'number', cell: (task) => task.attempts },
              { name: 'Parked', cell: (task) => <Time at={task.parked_at} /> },
              { name: 'Action', kind: 'action', cell: (task) => <Retry task={task} /> },
            ]}
          />
        </Card>
      )}
      <NextPage path="/tasks" query={{ after: next }} />
    </>
  );
  return { title: 'Parked tasks', section: 'tasks', content };
}

const RETRIED: Answer = { redirect: '/tasks', notice: 'retried' };

async function retry({ database, form }: Visit): Promise<Answer> {
  await retryTasks(database, [parseOrRefuse(v.object({ task_id: idSchema }), form).task_id]);
  return RETRIED;
}

export const taskPages: PageRoute[] = [
  { method: 'GET', path: '/tasks', answer: list },
  { method: 'POST', path: '/tasks/retry', answer: retry },
  {
    method: 'POST',
    path: '/tasks/retry-all',
    answer: ({ database }) => retryParkedTasks(database).then(() => RETRIED),
  },
];
