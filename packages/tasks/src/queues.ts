/*
 * A queue holds the tasks that share a kind, an adapter, a host and a source. Leasing picks queues first, so a busy
 * host, a paused source or an adapter that a device lacks costs it one row to pass over, not a backlog.
 * `ready_at` is never later than the time at which the queue can give a task.
 *
 * A board's queue is the exception. It holds the discover task, and the tasks that a listing answers: those of ads
 * that the feed holds whole, or that it has stopped listing. Whichever of them is due, it is the listing that is leased.
 */
import { type Queries, type Row, selectForEach, sql, updateRows, upsertRows } from '@jobcache/database';
import { sha256 } from '@jobcache/payload-vocabulary';
import { hostOf } from './hosts.js';

export type QueueRow = Row<'queues'>;
type Placed = Pick<Row<'tasks'>, 'kind' | 'adapter' | 'url' | 'fetch_url' | 'source_id' | 'held_for'>;

const QUEUE_ID_LENGTH = 16;
const BOARD_QUEUE = 'board_';

export function isBoardQueue(queueId: string): boolean {
  return queueId.startsWith(BOARD_QUEUE);
}

/** The host whose politeness applies. A held task needs no fetch, and has none. */
export function fetchHostOf(task: Pick<Placed, 'url' | 'fetch_url' | 'held_for'>): string | null {
  return task.held_for ? null : hostOf(task.fetch_url ?? task.url);
}

function placeOf(task: Placed): Omit<QueueRow, 'queue_id' | 'ready_at'> {
  return {
    lane: task.held_for ?? task.kind,
    adapter: task.adapter,
    host: fetchHostOf(task),
    source_id: task.source_id,
  };
}

export function queueIdOf(task: Placed): string {
  const hash = sha256(JSON.stringify(placeOf(task))).slice(0, QUEUE_ID_LENGTH);
  return task.kind === 'discover' ? BOARD_QUEUE + hash : hash;
}

/**
 * Tells the queues of tasks that have become due sooner. It locks each queue even if nothing changes, so that a
 * lease in progress cannot put the queue to sleep unaware of these tasks. Call it last in a transaction.
 */
export async function wakeQueues(
  tx: Queries,
  tasks: Iterable<Placed & Pick<Row<'tasks'>, 'queue_id' | 'due_at'>>,
): Promise<void> {
  const queues = new Map<string, QueueRow>();
  for (const task of tasks) {
    if (task.due_at === null) continue;
    const queue = queues.get(task.queue_id);
    if (queue) queue.ready_at = Math.min(queue.ready_at, task.due_at);
    else {
      const place = placeOf(isBoardQueue(task.queue_id) ? { ...task, kind: 'discover' } : task);
      queues.set(task.queue_id, { queue_id: task.queue_id, ...place, ready_at: task.due_at });
    }
  }
  await upsertRows(tx, 'queues', queues.values(), {
    key: ['queue_id'],
    set: ['ready_at'],
    where: 'excluded.ready_at < queues.ready_at',
  });
}

/** For hosts whose pause has ended early. */
export async function wakeQueuesAt({ kysely, seam }: Queries, hosts: readonly string[], now: number): Promise<void> {
  const asleep = kysely.selectFrom('queues').select('queue_id').where(seam.anyOf('host', hosts)).orderBy('queue_id');
  const ids = (await seam.lock(asleep, 'queues').execute()).map((row) => row.queue_id);
  await kysely
    .updateTable('queues')
    .set({ ready_at: now })
    .where(seam.anyOf('queue_id', ids))
    .where('ready_at', '>', now)
    .execute();
}

export async function dropQueuesOf({ kysely }: Queries, sourceId: string): Promise<void> {
  await kysely.deleteFrom('queues').where('source_id', '=', sourceId).execute();
}

/** Puts locked queues to sleep until their next task is due, but not before `floor`, and drops the empty ones. */
export async function restQueues(tx: Queries, floors: readonly { queue_id: string; floor: number }[]): Promise<void> {
  const firstDue = await selectForEach(
    tx,
    floors.map(({ queue_id }) => queue_id),
    (id) => sql<number>`select due_at from tasks where queue_id = ${id} and due_at is not null order by due_at limit 1`,
  );
  const resting = floors.flatMap(({ queue_id, floor }) => {
    const dueAt = firstDue.get(queue_id) ?? null;
    return dueAt === null ? [] : { queue_id, ready_at: Math.max(floor, dueAt) };
  });
  const empty = [...firstDue.keys()].filter((id) => firstDue.get(id) === null);
  await Promise.all([
    updateRows(tx, 'queues', resting, ['ready_at']),
    empty.length > 0 && tx.kysely.deleteFrom('queues').where(tx.seam.anyOf('queue_id', empty)).execute(),
  ]);
}
