import { columnsOf, type Database, type Queries, sql } from '@jobcache/database';
import { RefusedError, type Task } from '@jobcache/observation-schema';
import { wakeQueues } from './queues.js';
import { isRemoved, readPolicies } from './source-policy.js';
import { describeTask, resetTask } from './task.js';
import { lockTasks, saveTasks } from './task-rows.js';

export interface TaskFilter {
  state?: Task['state'];
  /** The last task id of the page before. */
  after?: string;
  limit: number;
}

export async function listTasks(
  { kysely, now: clock }: Database,
  { state, after = '', limit }: TaskFilter,
): Promise<Task[]> {
  const now = clock();
  const waiting = sql`(due_at is not null and (due_at <= ${now} or attempts > 0))`;
  const conditions = {
    parked: sql<boolean>`parked_at is not null`,
    leased: sql<boolean>`lease_device is not null`,
    queued: sql<boolean>`lease_device is null and parked_at is null and ${waiting}`,
    done: sql<boolean>`lease_device is null and parked_at is null and not ${waiting}`,
  };
  const all = kysely
    .selectFrom('tasks')
    .select(columnsOf('tasks'))
    .where('task_id', '>', after)
    .orderBy('task_id')
    .limit(limit);
  const rows = await (state ? all.where(conditions[state]) : all).execute();
  return rows.map((row) => describeTask(row, now));
}

async function retry(tx: Queries, taskIds: readonly string[], now: number): Promise<Task[]> {
  const tasks = await lockTasks(tx, taskIds);
  const missing = taskIds.findIndex((id) => !tasks.has(id));
  if (missing >= 0) throw new RefusedError('unknown_task', 'No task has this id', `task_ids.${missing}`);
  const failed = [...tasks.values()].filter((task) => task.lease_device === null && task.attempts > 0);
  const policyOf = await readPolicies(
    tx,
    failed.map((task) => task.source_id),
  );
  for (const task of failed) resetTask(task, isRemoved(policyOf, task.source_id) ? null : now);
  await saveTasks(tx, failed);
  await wakeQueues(tx, failed);
  return [...tasks.values()].map((task) => describeTask(task, now));
}

/** Makes parked or backing-off tasks due at once, or finishes them if their source is removed. Others are returned as they stand. */
export function retryTasks(database: Database, taskIds: readonly string[]): Promise<Task[]> {
  return database.transaction((tx) => retry(tx, taskIds, database.now()));
}
