import type { Database } from '@jobcache/database';
import { countParked } from '@jobcache/monitoring';
import { idSchema, parseOrRefuse, type Task } from '@jobcache/observation-schema';
import { type ParkedFilter, retryParkedTasks } from '@jobcache/tasks';
import { describeTask } from '@jobcache/tasks/internal';
import type { VNode } from 'preact';
import * as v from 'valibot';
import { filledIn } from '../forms.js';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { sourceNames } from '../queries/ad-records.js';
import { parkedByCause } from '../queries/failures.js';
import { cursorQuery, listParkedTasks } from '../queries/lists.js';
import { formatCount, formatFigure, quote, shortUrl } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Badge, Card, Empty, Form, Heading, Hidden, Link, Outside, Table, Time } from '../ui/parts.js';

const optionalId = v.optional(idSchema);
const viewSchema = v.object({ code: optionalId, source: optionalId });
type Shown = v.InferOutput<typeof viewSchema>;

const filterOf = ({ code, source }: Shown): ParkedFilter => ({ code, source_id: source });

async function describeFilter(database: Database, { code, source }: Shown): Promise<string> {
  const name = source && ((await sourceNames(database, [source])).get(source) ?? source);
  return `${name ? ` of ${quote(shortUrl(name))}` : ''}${code ? ` with the cause ${code}` : ''}`;
}

function Retry(props: { shown: Shown; only?: [string, string]; label: string; text?: string; look?: string }): VNode {
  const { shown, only, label, text = 'Retry', look } = props;
  return (
    <Form action="/tasks/retry">
      <Hidden values={shown} />
      <button type="submit" class={look} name={only?.[0]} value={only?.[1]} aria-label={label}>
        {text}
      </button>
    </Form>
  );
}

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

async function list({ database, query }: Visit): Promise<View> {
  const shown = parseOrRefuse(viewSchema, filledIn(query));
  const filter = filterOf(shown);
  const [{ items, next }, total, causes, which] = await Promise.all([
    listParkedTasks(database, filter, parseOrRefuse(cursorQuery, query).after),
    countParked(database, filter),
    shown.code ? [] : parkedByCause(database, filter),
    describeFilter(database, shown),
  ]);
  const names = await sourceNames(
    database,
    items.map(({ source_id }) => source_id),
  );
  const tasks = items.map((row) => ({ ...describeTask(row, database.now()), parked_at: row.parked_at }));
  const all = which ? 'Retry these' : 'Retry all';
  const content = (
    <>
      <Heading
        title="Parked tasks"
        lead={`${formatFigure(total)} parked${which}. They failed for good or too often. An ad among them is still tried daily for 30 days.`}
        up={which ? ['All parked tasks', '/tasks'] : undefined}
      >
        {tasks.length > 0 && <Retry shown={shown} label={all} text={all} look="primary" />}
      </Heading>
      {causes.length > 0 && (
        <Card title="By cause">
          <Table
            items={causes}
            columns={[
              {
                name: 'Code',
                cell: ({ code }) => (
                  <Link to="/tasks" query={{ ...shown, code }}>
                    {code}
                  </Link>
                ),
              },
              { name: 'Tasks', kind: 'number', cell: ({ count }) => formatFigure(count) },
              {
                name: 'Action',
                kind: 'action',
                cell: ({ code }) => (
                  <Retry shown={shown} only={['cause', code]} label={`Retry cause ${code}`} text="Retry cause" />
                ),
              },
            ]}
          />
        </Card>
      )}
      {tasks.length === 0 ? (
        <Empty title={which ? 'None of these is parked' : 'Nothing is parked'}>
          A task that keeps failing ends up here, with its cause.
        </Empty>
      ) : (
        <Card>
          <Table
            items={tasks}
            columns={[
              {
                name: 'Task',
                cell: ({ url, kind, adapter, attempts }) => (
                  <>
                    <Outside url={url} />
                    <small class="muted">
                      {kind} · {adapter.name} · {formatCount(attempts, 'attempt')}
                    </small>
                  </>
                ),
              },
              {
                name: 'Source',
                cell: ({ source_id }) =>
                  source_id && names.has(source_id) ? (
                    <>
                      <Link to={`/sources/${source_id}`}>{shortUrl(names.get(source_id) ?? '')}</Link>
                      {!shown.source && (
                        <small>
                          <Link to="/tasks" query={{ ...shown, source: source_id }}>
                            Only this source
                          </Link>
                        </small>
                      )}
                    </>
                  ) : (
                    <span class="muted">None</span>
                  ),
              },
              { name: 'Cause', cell: (task) => <Cause error={task.last_error} /> },
              { name: 'Parked', cell: (task) => <Time at={task.parked_at} /> },
              {
                name: 'Action',
                kind: 'action',
                cell: ({ task_id, url }) => (
                  <Retry shown={shown} only={['task_id', task_id]} label={`Retry ${shortUrl(url)}`} />
                ),
              },
            ]}
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
  return { title: 'Parked tasks', section: 'tasks', content };
}

async function retry({ database, form }: Visit): Promise<Answer> {
  const sent = v.object({ ...viewSchema.entries, cause: optionalId, task_id: optionalId });
  const { cause, task_id, ...shown } = parseOrRefuse(sent, filledIn(form));
  const back = { redirect: '/tasks', query: shown };
  if (task_id) {
    const task = await database.kysely
      .selectFrom('tasks')
      .select('url')
      .where('task_id', '=', task_id)
      .executeTakeFirst();
    const subject = `The task for ${quote(shortUrl(task?.url ?? task_id))}`;
    return (await retryParkedTasks(database, { task_id })) > 0
      ? { ...back, notice: { tone: 'good', text: `${subject} was queued again.` } }
      : { ...back, notice: { tone: 'info', text: `${subject} was no longer parked. Nothing was queued.` } };
  }
  const asked = { ...shown, code: cause ?? shown.code };
  const [count, which] = [await retryParkedTasks(database, filterOf(asked)), await describeFilter(database, asked)];
  return count > 0
    ? {
        ...back,
        notice: {
          tone: 'good',
          text: `${formatCount(count, 'task')}${which} ${count === 1 ? 'was' : 'were'} queued again.`,
        },
      }
    : { ...back, notice: { tone: 'info', text: `No task${which} was parked. Nothing was queued.` } };
}

export const taskPages: PageRoute[] = [
  { method: 'GET', path: '/tasks', answer: list },
  { method: 'POST', path: '/tasks/retry', answer: retry },
];
