import { columnsOf, type Queries, type SelectQueryBuilder, type Tables } from '@jobcache/database';
import { MINUTE } from '@jobcache/observation-schema';
import { GRANTABLE_COLUMNS, type Grantable } from './grant.js';
import type { QueueRow } from './queues.js';
import { discoverMsOf, readPolicies } from './source-policy.js';
import { isOpenTo, type TaskRow } from './task.js';

/** However many of its ads fall due, a board is not listed ahead of time more often than this. */
const MIN_LISTING_GAP_MS = MINUTE;

/** The tasks of a queue that this device may take now, longest due first. */
export function dueTasks(
  { kysely }: Queries,
  queueId: string,
  deviceId: string,
  now: number,
): SelectQueryBuilder<Tables, 'tasks', Grantable['task']> {
  return kysely
    .selectFrom('tasks')
    .select(GRANTABLE_COLUMNS)
    .where('queue_id', '=', queueId)
    .where('due_at', 'is not', null)
    .where('due_at', '<=', now)
    .where('lease_device', 'is', null)
    .where((is) =>
      is.or([is('avoid', 'is', null), is('avoid_until', '<=', now), is('avoid', 'not like', `%${deviceId}%`)]),
    )
    .orderBy('due_at');
}

type DueTask = Grantable['task'] & Pick<TaskRow, 'avoid' | 'avoid_until'>;

/** The due tasks that one transaction has locked, so that one read of a queue can serve several devices. */
export class DueTasks {
  readonly #locked = new Map<string, DueTask[]>();
  readonly #taken = new Set<string>();

  constructor(
    private readonly tx: Queries,
    private readonly now: number,
  ) {}

  /** Up to `count` tasks that the device may take. If it has to read, it reads `ahead` of them. */
  async peek(queueId: string, deviceId: string, count: number, ahead: number): Promise<DueTask[]> {
    const { tx, now } = this;
    const locked = this.#locked.get(queueId) ?? [];
    const free = locked.filter((task) => !this.isTaken(task) && isOpenTo(task, deviceId, now));
    if (free.length >= count) return free.slice(0, count);
    const known = tx.seam.anyOf(
      'task_id',
      locked.map((task) => task.task_id),
    );
    const query = dueTasks(tx, queueId, deviceId, now)
      .select(['avoid', 'avoid_until'])
      .where((is) => is.not(is.parens(known)));
    const more = await tx.seam.lock(query.limit(ahead - free.length), 'tasks', 'skip').execute();
    this.#locked.set(queueId, [...locked, ...more]);
    return [...free, ...more].slice(0, count);
  }

  take(tasks: readonly Pick<TaskRow, 'task_id'>[]): void {
    for (const { task_id } of tasks) this.#taken.add(task_id);
  }

  isTaken({ task_id }: Pick<TaskRow, 'task_id'>): boolean {
    return this.#taken.has(task_id);
  }
}

export function listingGapMs(discoverMs: number): number {
  return Math.min(MIN_LISTING_GAP_MS, discoverMs);
}

/**
 * A board's discover task, if this device should list the board now: because it is time, or because a refresh, a spot
 * check or a verification waits for it. `notBefore` is the earliest that any device could.
 */
export async function wantedListing(
  tx: Queries,
  { queue_id, source_id }: QueueRow,
  deviceId: string,
  now: number,
): Promise<{ task?: TaskRow; notBefore: number }> {
  const board = tx.kysely.selectFrom('boards').select('task_id').where('source_id', '=', source_id);
  const discover = tx.kysely.selectFrom('tasks').select(columnsOf('tasks')).where('task_id', '=', board);
  const [task, waiting, policyOf] = await Promise.all([
    tx.seam.lock(discover, 'tasks', 'skip').executeTakeFirst(),
    dueTasks(tx, queue_id, deviceId, now).limit(1).executeTakeFirst(),
    readPolicies(tx, [source_id]),
  ]);
  if (!task) return { notBefore: now };
  const gapMs = listingGapMs(discoverMsOf(policyOf(source_id)));
  // The queue of an adapter that the board had before. Its tasks move when they are next listed.
  if (task.queue_id !== queue_id) return { notBefore: now + gapMs };
  // Whatever ends the lease wakes the queue.
  if (task.lease_device !== null) return { notBefore: now + gapMs };

  const dueAt = task.due_at ?? Infinity;
  // Whoever listed last stands back for one gap, so that no device can keep a board to itself.
  const standsBack = !isOpenTo(task, deviceId, now);
  const earlyAt = task.attempts > 0 ? Infinity : (task.leased_at ?? 0) + gapMs;
  const wanted = (dueAt <= now && !standsBack) || (waiting !== undefined && earlyAt + (standsBack ? gapMs : 0) <= now);
  return { task: wanted ? task : undefined, notBefore: Math.min(dueAt, earlyAt, now + gapMs) };
}
