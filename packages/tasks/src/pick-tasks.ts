/* Which due tasks each of several devices gets, decided in one transaction. */
import { columnsOf, type Queries } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { someLiveDevices } from '@jobcache/devices/internal';
import { isNewerAdapter, type Lease, MAX_BOOKING_MS } from '@jobcache/observation-schema';
import { fairHorizon, RUN_MS } from './bookings.js';
import { DueTasks, wantedListing } from './due-tasks.js';
import { type Grantable, grantToAll } from './grant.js';
import { bookableAt, freeTurns, type Host, lockHosts, saveHosts, takeTurn } from './hosts.js';
import { type QueueRow, restQueues } from './queues.js';
import { readPolicies } from './source-policy.js';
import { adapterFor } from './versions.js';

/** How many leases at a host that was down are watched, to learn whether it works again. */
const MAX_PROBES = 16;

export interface Want {
  holder: Holder;
  /** In order of priority. */
  lanes: readonly string[];
  adapters: readonly string[];
  max: number;
  within_ms: number | undefined;
  busyHosts: readonly string[];
}

export type Ready = Pick<QueueRow, 'queue_id' | 'host'>;

interface Visit {
  queue: QueueRow;
  host: Host | undefined;
  /** The device's, for this queue's tasks. */
  adapter: string;
  horizonMs: number;
}

/** What the devices of one transaction share. */
interface Counter {
  tx: Queries;
  now: number;
  due: DueTasks;
  /** The queues that were looked into, each with the time before which it has nothing to give. */
  visited: Map<QueueRow, number>;
}

/** Verifications may book further ahead, so a backlog cannot shut them out. */
function horizonOf(queue: QueueRow, withinMs: number = MAX_BOOKING_MS): number {
  return (queue.lane === 'verify-observation' ? 2 : 1) * withinMs;
}

function turnsLeft({ host, horizonMs }: Visit, now: number): number {
  return host ? freeTurns(host, now, horizonMs) : Infinity;
}

/** The queues that this device has an adapter for, longest ready first. */
async function planVisits(
  tx: Queries,
  queues: readonly QueueRow[],
  hosts: ReadonlyMap<string | null, Host>,
  { holder: { device_id }, adapters, busyHosts, within_ms: withinMs = MAX_BOOKING_MS }: Want,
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
      if (!adapter || (queue.lane === 'observe' && busyHosts.includes(queue.host ?? ''))) return [];
      return { queue, host, adapter, horizonMs: horizonOf(queue, host && fairHorizon(host, booker, now)) };
    });
}

/** `sharers` counts this device and those that come after it. */
async function takeDue(
  { tx, now, due, visited }: Counter,
  visit: Visit,
  deviceId: string,
  share: number,
  sharers: number,
): Promise<Grantable['task'][]> {
  const { queue } = visit;
  const turns = turnsLeft(visit, now);
  visited.set(queue, visited.get(queue) ?? 0);
  if (turns === 0) return [];
  if (queue.lane !== 'discover')
    return due.peek(queue.queue_id, deviceId, Math.min(share, turns), Math.min(share * sharers, turns));
  const { task, notBefore } = await wantedListing(tx, queue, deviceId, now);
  visited.set(queue, notBefore);
  return task && !due.isTaken(task) ? [task] : [];
}

async function pick(counter: Counter, visits: readonly Visit[], want: Want, sharers: number): Promise<Grantable[]> {
  const { now, due } = counter;
  const { device_id } = want.holder;
  const picked: Grantable[] = [];
  for (const lane of want.lanes) {
    const refreshes = lane === 'observe' || lane === 'discover';
    // Equal shares, so that a device has several hosts to fetch from at once.
    const open = visits.filter(({ queue }) => queue.lane === lane);
    while (open.length > 0 && picked.length < want.max) {
      const room = want.max - picked.length;
      const round = open.splice(0, room);
      const shareOf = (index: number): number => Math.ceil((room - index) / round.length);
      const found = await Promise.all(
        round.map((visit, index) => takeDue(counter, visit, device_id, shareOf(index), sharers)),
      );
      for (const [index, visit] of round.entries()) {
        // A queue before this one may have used up turns of the same host.
        const tasks = found[index]?.slice(0, turnsLeft(visit, now)) ?? [];
        const { host, adapter } = visit;
        due.take(tasks);
        for (const task of tasks)
          picked.push({ task, adapter, turn: host ? takeTurn(host, device_id, now) : null, refreshes });
        if (host?.down_since && host.probes === null && tasks.length > 0) {
          const probes = JSON.stringify(tasks.slice(0, MAX_PROBES).map((task) => task.task_id));
          Object.assign(host, { probes, moved: true });
        }
        if (tasks.length === shareOf(index) && lane !== 'discover') open.push(visit);
      }
    }
  }
  return picked;
}

/**
 * Serves the wants in order. It locks queues, then hosts, and never waits for a task, so it cannot deadlock with those
 * who lock tasks first.
 */
export async function leaseFrom(
  tx: Queries,
  ready: readonly Ready[],
  wants: readonly Want[],
  now: number,
): Promise<Lease[][]> {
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
  const counter: Counter = { tx, now, due: new DueTasks(tx, now), visited: new Map() };
  const grants: { holder: Holder; grantables: Grantable[] }[] = [];
  for (const want of wants) {
    const visits = await planVisits(tx, queues, hosts, want, now);
    grants.push({ holder: want.holder, grantables: await pick(counter, visits, want, wants.length - grants.length) });
  }

  const leases = await grantToAll(tx, grants, now);
  const floors = [...counter.visited].map(([queue, restUntil]) => {
    const host = hosts.get(queue.host);
    return { queue_id: queue.queue_id, floor: Math.max(now, restUntil, host ? bookableAt(host, horizonOf(queue)) : 0) };
  });
  await tx.inOrder(
    (tx) => saveHosts(tx, hosts),
    (tx) => restQueues(tx, floors),
  );
  return leases;
}
