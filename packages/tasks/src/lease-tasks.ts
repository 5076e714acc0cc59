import { columnsOf, type Database, type Queries, sql } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession } from '@jobcache/devices/internal';
import {
  type Lease,
  type LeaseRequest,
  leaseRequestSchema,
  MAX_BOOKING_MS,
  parseOrRefuse,
  TASK_KINDS,
} from '@jobcache/observation-schema';
import pLimit, { type LimitFunction } from 'p-limit';
import { dueTasks, wantedListing } from './due-tasks.js';
import { countOpenLeases, expireLeases } from './expire-leases.js';
import { type Grantable, grantLeases } from './grant.js';
import { bookableAt, freeTurns, type Host, hostOf, lockHosts, saveHosts, takeTurn } from './hosts.js';
import { type QueueRow, restQueues } from './queues.js';

/** Some ready queues turn out to have nothing for this device. */
const SPARE_QUEUES = 8;
const MAX_PASSES = 3;

interface Want {
  holder: Holder;
  /** In order of priority. */
  lanes: readonly string[];
  adapters: readonly string[];
  max: number;
  within_ms: number | undefined;
  busyHosts: readonly string[];
}

type Ready = Pick<QueueRow, 'queue_id' | 'host'>;

interface Visit {
  queue: QueueRow;
  host: Host | undefined;
  taken: number;
  /** A board's queue has nothing to give before this. */
  restUntil?: number;
}

/** Verifications may book further ahead, so a backlog cannot shut them out. */
function horizonOf(queue: QueueRow, withinMs: number = MAX_BOOKING_MS): number {
  return (queue.lane === 'verify-observation' ? 2 : 1) * withinMs;
}

/** It takes no lock, so a poll that finds nothing costs only this read. */
async function findReadyQueues(
  { select, seam }: Queries,
  want: Want,
  now: number,
  passed: readonly string[],
): Promise<Ready[]> {
  const paused = sql`select 1 from sources where sources.source_id = queues.source_id and paused_at is not null`;
  const lanes = want.lanes.map(
    (lane) => sql`select queue_id, host from (
      select queue_id, host from queues
      where lane = ${lane} and ready_at <= ${now} and ${seam.anyOf('adapter', want.adapters)}
        and not (${seam.anyOf('queue_id', passed)}) and not exists (${paused})
        and (lane <> 'observe' or not (${seam.anyOf('host', want.busyHosts)}))
      order by ready_at limit ${want.max + SPARE_QUEUES}) as ready`,
  );
  return select(sql<Ready>`${sql.join(lanes, sql` union all `)}`);
}

function turnsLeft({ queue, host }: Visit, { within_ms }: Want, now: number): number {
  return host ? freeTurns(host, now, horizonOf(queue, within_ms)) : Infinity;
}

async function lockDue(
  tx: Queries,
  visit: Visit,
  want: Want,
  share: number,
  now: number,
): Promise<Grantable['task'][]> {
  const { queue, taken } = visit;
  const { device_id } = want.holder;
  const limit = Math.min(share, turnsLeft(visit, want, now));
  if (limit === 0) return [];
  if (queue.lane !== 'discover') {
    return tx.seam
      .lock(dueTasks(tx, queue.queue_id, device_id, now).limit(limit).offset(taken), 'tasks', 'skip')
      .execute();
  }
  if (taken > 0) return [];
  const { task, notBefore } = await wantedListing(tx, queue, device_id, now);
  visit.restUntil = notBefore;
  return task ? [task] : [];
}

/** Locks queues, then hosts. It never waits for a task, so it cannot deadlock with those who lock tasks first. */
async function leaseFrom(tx: Queries, ready: readonly Ready[], want: Want, now: number): Promise<Lease[]> {
  const ids = ready.map(({ queue_id }) => queue_id);
  const chosen = (tx: Queries) =>
    tx.kysely.selectFrom('queues').select(columnsOf('queues')).where(tx.seam.anyOf('queue_id', ids));
  const [queues, hosts] = await tx.inOrder(
    (tx) => tx.seam.lock(chosen(tx).orderBy('queue_id'), 'queues').execute(),
    (tx) =>
      lockHosts(
        tx,
        ready.map(({ host }) => host),
      ),
  );
  const visits = queues
    .sort((a, b) => a.ready_at - b.ready_at)
    .map((queue): Visit => ({ queue, host: hosts.get(queue.host), taken: 0 }));

  const grantables = new Map<string, Grantable>();
  const visited = new Set<Visit>();
  for (const lane of want.lanes) {
    const refreshes = lane === 'observe' || lane === 'discover';
    // Equal shares, so that a device has several hosts to fetch from at once.
    const open = visits.filter(({ queue }) => queue.lane === lane);
    while (open.length > 0 && grantables.size < want.max) {
      const room = want.max - grantables.size;
      const round = open.splice(0, room);
      const shareOf = (index: number): number => Math.ceil((room - index) / round.length);
      const found = await Promise.all(round.map((visit, index) => lockDue(tx, visit, want, shareOf(index), now)));
      for (const [index, visit] of round.entries()) {
        // A queue before this one may have used up turns of the same host.
        const tasks = found[index]?.slice(0, turnsLeft(visit, want, now)) ?? [];
        for (const task of tasks)
          grantables.set(task.task_id, { task, turn: visit.host ? takeTurn(visit.host, now) : null, refreshes });
        visit.taken += tasks.length;
        visited.add(visit);
        if (tasks.length === shareOf(index)) open.push(visit);
      }
    }
  }

  const leases = await grantLeases(tx, want.holder, [...grantables.values()], now);
  const floors = [...visited].map(({ queue, host, restUntil = 0 }) => ({
    queue_id: queue.queue_id,
    floor: Math.max(now, restUntil, host ? bookableAt(host, horizonOf(queue)) : 0),
  }));
  await tx.inOrder(
    (tx) => saveHosts(tx, hosts),
    (tx) => restQueues(tx, floors),
  );
  return leases;
}

/** Callers in one process take turns here, rather than each holding a connection to wait for the same queue. */
const leasingLine = (): LimitFunction => pLimit(1);

/** Leases up to `max` due tasks to a device: verifications first, then its held tasks, discovery and the rest. */
export async function leaseTasks(database: Database, request: LeaseRequest & Holder): Promise<Lease[]> {
  const { max, held, session_id, within_ms, busy_origins = [] } = parseOrRefuse(leaseRequestSchema, request);
  const holder = { device_id: request.device_id, session_id };
  const [{ adapters, allowance }] = await Promise.all([resumeSession(database, holder), expireLeases(database)]);
  if (allowance === 0) return [];
  const [verify, ...ordinary] = TASK_KINDS;
  const lanes = [verify, holder.device_id, ...ordinary].filter(
    (lane) => held === undefined || held === (lane === holder.device_id),
  );

  const inTurn = database.attached(leasingLine);
  return inTurn(async () => {
    const room = allowance < Infinity ? allowance - (await countOpenLeases(database, holder.device_id)) : max;
    const want = { holder, lanes, adapters, max: Math.min(max, room), within_ms, busyHosts: busy_origins.map(hostOf) };
    const passed: string[] = [];
    for (let pass = 0; pass < MAX_PASSES && want.max > 0; pass++) {
      const ready = await findReadyQueues(database, want, database.now(), passed);
      if (ready.length === 0) break;
      const leases = await database.transaction((tx) => leaseFrom(tx, ready, want, database.now()));
      if (leases.length > 0) return leases;
      passed.push(...ready.map(({ queue_id }) => queue_id));
    }
    return [];
  });
}
