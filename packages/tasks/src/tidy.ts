import { columnsOf, type Database, type Queries } from '@jobcache/database';
import { DAY } from '@jobcache/observation-schema';
import { wakeQueues } from './queues.js';
import { digestOfTask, isAlive, isRefresh, PARKED_RETRY_MS, type TaskRow } from './task.js';
import { lockTasks, saveTasks } from './task-rows.js';

const TASKS_PER_SWEEP = 500;
const HOSTS_PER_SWEEP = 1_000;

/**
 * Whether nothing has happened to the task since `cutoff`, and nothing will. An ad's last task stays: it tells how to
 * read the ad should it reopen, or that its source was removed.
 */
function isSpent(
  task: TaskRow,
  neighbours: readonly TaskRow[],
  ads: ReadonlySet<string | null>,
  cutoff: number,
): boolean {
  const { lease_device, leased_at, due_at, held_for, ad_id } = task;
  if (lease_device !== null || (leased_at ?? 0) >= cutoff) return false;
  if (held_for) return (due_at ?? 0) < cutoff;
  if (due_at !== null) return false;
  const outlives = (other: TaskRow): boolean => isAlive(other) || other.task_id > task.task_id;
  return (
    !isRefresh(task) ||
    !ads.has(ad_id) ||
    neighbours.some((other) => isRefresh(other) && other.ad_id === ad_id && outlives(other))
  );
}

/** Parked without a daily try, as an earlier version left it. */
function isStranded(task: TaskRow): boolean {
  const { parked_at, due_at, leased_at, lease_device } = task;
  const waits = isRefresh(task) && due_at === null && lease_device === null;
  return waits && parked_at !== null && (leased_at ?? 0) < parked_at + PARKED_RETRY_MS - DAY;
}

async function tidy(
  tx: Queries,
  taskIds: readonly string[],
  spent: (task: TaskRow) => boolean,
  now: number,
): Promise<void> {
  const tasks = [...(await lockTasks(tx, taskIds)).values()];
  const stranded = tasks.filter(isStranded);
  const doomed = tasks.filter((task) => !isStranded(task) && spent(task)).map((task) => task.task_id);
  for (const task of stranded) task.due_at = now;
  await saveTasks(tx, stranded);
  await tx.kysely.deleteFrom('tasks').where(tx.seam.anyOf('task_id', doomed)).execute();
  await wakeQueues(tx, stranded);
}

/** Deletes, from one page of tasks, those that ended over `retentionMs` ago. Returns the `after` of the next page. */
export async function pruneTasks(
  database: Database,
  { after = '', retentionMs }: { after?: string; retentionMs: number },
): Promise<string | undefined> {
  const { kysely, seam } = database;
  const all = kysely.selectFrom('tasks').select(columnsOf('tasks')).where('task_id', '>', after).orderBy('task_id');
  const page = await all.limit(TASKS_PER_SWEEP).execute();
  const adIds = page.flatMap((task) => (task.due_at === null && task.ad_id) || []);
  const known = await kysely.selectFrom('ad_state').select('ad_id').where(seam.anyOf('ad_id', adIds)).execute();
  const ads = new Set(known.map((row) => row.ad_id));
  const now = database.now();
  const spent = (task: TaskRow): boolean => {
    const neighbours =
      task.due_at === null
        ? page.filter((other) => other.task_id !== task.task_id && other.task_id.startsWith(digestOfTask(task)))
        : [];
    return isSpent(task, neighbours, ads, now - retentionMs);
  };
  const suspects = page.filter((task) => isStranded(task) || spent(task)).map((task) => task.task_id);
  if (suspects.length > 0) await database.transaction((tx) => tidy(tx, suspects, spent, now));
  return page.length === TASKS_PER_SWEEP ? page.at(-1)?.task_id : undefined;
}

/** Deletes the queues of devices that are gone, and some hosts that have been idle for a day. Returns whether more wait. */
export function pruneHosts(database: Database): Promise<boolean> {
  return database.transaction(async ({ kysely, seam }) => {
    const cutoff = database.now() - DAY;
    await kysely
      .deleteFrom('queues')
      .where('host', 'is', null)
      .where('lane', 'not in', kysely.selectFrom('devices').select('device_id').where('revoked_at', 'is', null))
      .execute();
    const idle = kysely
      .selectFrom('hosts')
      .select('host')
      .where((is) => is.and((['next_at', 'free_at', 'paused_until'] as const).map((time) => is(time, '<', cutoff))))
      .where((is) => is('down_since', 'is', null).or('down_since', '<', cutoff - PARKED_RETRY_MS))
      .limit(HOSTS_PER_SWEEP);
    const names = (await seam.lock(idle, 'hosts', 'skip').execute()).map((row) => row.host);
    await kysely.deleteFrom('hosts').where(seam.anyOf('host', names)).execute();
    return names.length === HOSTS_PER_SWEEP;
  });
}
