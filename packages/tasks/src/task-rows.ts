import { byKey, columnsOf, insertRows, type Queries, selectByPrefixes, updateRows } from '@jobcache/database';
import type { TaskRow } from './task.js';

/** What a task's life changes. */
const PROGRESS_COLUMNS = [
  'queue_id',
  'adapter',
  'source_id',
  'ad_id',
  'due_at',
  'avoid',
  'avoid_until',
  'attempts',
  'last_error',
  'parked_at',
  'lease_device',
  'lease_session',
  'receipts',
  'fetch_url',
  'doubt',
  'failed_by',
  'error_by',
  'provisional',
] as const;

export async function lockTasks(
  { kysely, seam }: Queries,
  taskIds: readonly string[],
  busy: 'wait' | 'skip' = 'wait',
): Promise<Map<string, TaskRow>> {
  if (taskIds.length === 0) return new Map();
  const query = kysely.selectFrom('tasks').select(columnsOf('tasks')).where(seam.anyOf('task_id', taskIds));
  const rows = await seam.lock(query.orderBy('task_id'), 'tasks', busy).execute();
  return new Map(rows.map((row) => [row.task_id, row]));
}

/** Every task at these URLs. To change one, lock it by its key. */
export async function tasksOfRoles(queries: Queries, digests: Iterable<string>): Promise<TaskRow[]> {
  return byKey(await selectByPrefixes(queries, 'tasks', digests), (task) => task.task_id);
}

/** A task that exists already stays as it is. */
export async function insertTasks(tx: Queries, tasks: readonly TaskRow[]): Promise<void> {
  if (tasks.length === 0) return;
  await insertRows(
    tx,
    'tasks',
    byKey(tasks, (task) => task.task_id),
  )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function saveTasks(tx: Queries, tasks: readonly TaskRow[]): Promise<void> {
  return updateRows(tx, 'tasks', tasks, PROGRESS_COLUMNS);
}

/** For tasks of which nothing else has changed. SQLite rewrites an index entry if its column is so much as named. */
export function saveClosedLeases(tx: Queries, tasks: readonly TaskRow[]): Promise<void> {
  return updateRows(tx, 'tasks', tasks, ['lease_device', 'lease_session', 'receipts']);
}

export function saveDueTimes(tx: Queries, tasks: readonly Pick<TaskRow, 'task_id' | 'due_at'>[]): Promise<void> {
  return updateRows(tx, 'tasks', tasks, ['due_at']);
}
