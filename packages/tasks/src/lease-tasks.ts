import { columnsOf, type Database, type Queries, sql } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession, someLiveDevices } from '@jobcache/devices/internal';
import {
  isNewerAdapter,
  type Lease,
  type LeaseRequest,
  leaseRequestSchema,
  MAX_BOOKING_MS,
  parseOrRefuse,
  TASK_KINDS,
} from '@jobcache/observation-schema';
import type { Site } from '@jobcache/trust';
import pLimit, { type LimitFunction } from 'p-limit';
import { fairHorizon, RUN_MS } from './bookings.js';
import { dueTasks, wantedListing } from './due-tasks.js';
import { expireLeases, openLeasesOf } from './expire-leases.js';
import { type Grantable, grantLeases } from './grant.js';
import { bookableAt, freeTurns, type Host, hostOf, lockHosts, saveHosts, takeTurn } from './hosts.js';
import { type QueueRow, restQueues } from './queues.js';
import { isRunning, readPolicies } from './source-policy.js';
import { adapterFor, withOlderVersions } from './versions.js';

/** Some ready queues turn out to have nothing for this device. */
const SPARE_QUEUES = 8;
const MAX_PASSES = 3;
/** How many leases at a host that was down are watched, to learn whether it works again. */
const MAX_PROBES = 16;

interface Want {
  holder: Holder;
  /** In order of priority. */
  lanes: readonly string[];
  adapters: readonly string[];
  max: number;
  within_ms: number | undefined;
  busyHosts: readonly string[];
  benched: readonly Site[];
}

type Ready = Pick<QueueRow, 'queue_id' | 'host'>;

interface Visit {
  queue: QueueRow;
  host: Host | undefined;
  /** The device's, for this queue's tasks. */
  adapter: string;
  horizonMs: number;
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
  const adapters = withOlderVersions(want.adapters);
  const running = isRunning(sql.ref('queues.source_id'), sql.ref('queues.host'));
  const benched = sql`(source_id is null and ${seam.anyOf('host', want.benched)})
    or (source_id is not null and ${seam.anyOf('source_id', want.benched)})`;
  const open = want.benched.length === 0 ? running : sql`${running} and (host is null or not (${benched}))`;
  const lanes = want.lanes.map(
    (lane) => sql`select queue_id, host from (
      select queue_id, host from queues
      where lane = ${lane} and ready_at <= ${now} and ${seam.anyOf('adapter', adapters)}
        and not (${seam.anyOf('queue_id', passed)}) and ${open}
        and (lane <> 'observe' or not (${seam.anyOf('host', want.busyHosts)}))
      order by ready_at limit ${want.max + SPARE_QUEUES}) as ready`,
  );
  return select(sql<Ready>`${sql.join(lanes, sql` union all `)}`);
}

function turnsLeft({ host, horizonMs }: Visit, now: number): number {
  return host ? freeTurns(host, now, horizonMs) : Infinity;
}

/** The queues that this device has an adapter for, longest ready first. */
async function planVisits(
  tx: Queries,
  queues: readonly QueueRow[],
  hosts: ReadonlyMap<string | null, Host>,
  { holder: { device_id }, adapters, within_ms: withinMs = MAX_BOOKING_MS }: Want,
  now: number,
): Promise<Visit[]> {
  const booksFar = withinMs > RUN_MS && [...hosts.values()].some((host) => host.interval_ms > 0);
  const older = queues.filter((queue) => adapters.some((adapter) => isNewerAdapter(adapter, queue.adapter)));
  const [live, policyOf] = await Promise.all([
    booksFar ? someLiveDevices(tx, now) : [],
    readPolicies(
      tx,
      older.map((queue) => queue.source_id),
    ),
  ]);
  const booker = { device_id, withinMs, hasCompany: live.some((id) => id !== device_id) };
  return queues
    .toSorted((a, b) => a.ready_at - b.ready_at)
    .flatMap((queue) => {
      const host = hosts.get(queue.host);
      const adapter = adapterFor(queue.adapter, adapters, policyOf(queue.source_id));
      if (!adapter) return [];
      return { queue, host, adapter, horizonMs: horizonOf(queue, host && fairHorizon(host, booker, now)), taken: 0 };
    });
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
  const limit = Math.min(share, turnsLeft(visit, now));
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
  const visits = await planVisits(tx, queues, hosts, want, now);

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
        const tasks = found[index]?.slice(0, turnsLeft(visit, now)) ?? [];
        const { host, adapter } = visit;
        for (const task of tasks) {
          const turn = host ? takeTurn(host, want.holder.device_id, now) : null;
          grantables.set(task.task_id, { task, adapter, turn, refreshes });
        }
        if (host?.down_since && host.probes === null && tasks.length > 0) {
          const probes = JSON.stringify(tasks.slice(0, MAX_PROBES).map((task) => task.task_id));
          Object.assign(host, { probes, moved: true });
        }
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
  const [{ adapters, allowance, benched }] = await Promise.all([
    resumeSession(database, holder),
    expireLeases(database),
  ]);
  if (allowance === 0) return [];
  const [verify, ...ordinary] = TASK_KINDS;
  const lanes = [verify, holder.device_id, ...ordinary].filter(
    (lane) => held === undefined || held === (lane === holder.device_id),
  );

  const inTurn = database.attached(leasingLine);
  return inTurn(async () => {
    const room = allowance < Infinity ? allowance - (await openLeasesOf(database, holder.device_id)).length : max;
    const busyHosts = busy_origins.map(hostOf);
    const want = { holder, lanes, adapters, max: Math.min(max, room), within_ms, busyHosts, benched };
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
