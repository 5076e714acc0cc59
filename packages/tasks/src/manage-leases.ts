import { type Database, isoTime, type Queries, updateRows } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession, someLiveDevices } from '@jobcache/devices/internal';
import {
  type FailRequest,
  failRequestSchema,
  type LeaseResult,
  MINUTE,
  parseOrRefuse,
  type ReleaseRequest,
  type RenewRequest,
  releaseRequestSchema,
  renewRequestSchema,
  type TaskError,
} from '@jobcache/observation-schema';
import { freeBookings } from './bookings.js';
import { checkLease, leaseRefusal } from './check-lease.js';
import { LEASE_MS } from './grant.js';
import { lockHosts, nextTurn, pauseHost, pauseMsOf, saveHosts, takeTurn } from './hosts.js';
import { fetchHostOf, wakeQueues } from './queues.js';
import { discoverMsOf, readPolicies } from './source-policy.js';
import { backoffMs, failTask, parseLeaseId, reschedule, type TaskRow } from './task.js';
import { lockTasks, saveTasks } from './task-rows.js';

export const MAX_LEASE_MS = 30 * MINUTE;
const BACKOFF_JITTER = 0.25;

interface Active {
  task: TaskRow;
  /** Its place in the request. */
  index: number;
}

/** Locks the leases' tasks, and lets `act` deal with the active ones and amend their results. */
function withLeases(
  database: Database,
  holder: Pick<Holder, 'device_id'> & Partial<Holder>,
  leaseIds: readonly string[],
  act: (tx: Queries, active: Active[], results: LeaseResult[], now: number) => Promise<unknown>,
): Promise<LeaseResult[]> {
  const refs = leaseIds.map(parseLeaseId);
  return database.transaction(async (tx) => {
    const tasks = await lockTasks(
      tx,
      refs.map((ref) => ref.task_id),
    );
    const now = database.now();
    const active = new Map<TaskRow, Active>();
    const results = refs.map((ref, index): LeaseResult => {
      const task = tasks.get(ref.task_id);
      const error = task ? checkLease(task, ref, holder, now) : leaseRefusal('unknown_lease');
      if (error) return { status: 'refused', error };
      if (task && !active.has(task)) active.set(task, { task, index });
      return { status: 'accepted' };
    });
    await act(tx, [...active.values()], results, now);
    return results;
  });
}

/**
 * Extends leases by two minutes, up to thirty in all. A lease whose turn falls into a pause of its host gets a new
 * `not_before`, so a device that renews just before it fetches honours a Retry-After that another device was given.
 */
export async function renewLeases(database: Database, request: RenewRequest & Holder): Promise<LeaseResult[]> {
  const { lease_ids } = parseOrRefuse(renewRequestSchema, request);
  await resumeSession(database, request);
  return withLeases(database, request, lease_ids, async (tx, active, results, now) => {
    const hosts = await lockHosts(
      tx,
      active.map(({ task }) => fetchHostOf(task)),
    );
    const renewed = active.flatMap(({ task, index }) => {
      const host = hosts.get(fetchHostOf(task));
      let not_before = task.not_before ?? now;
      if (host && host.paused_until > not_before) {
        if (nextTurn(host, now) >= (task.leased_at ?? 0) + MAX_LEASE_MS) {
          results[index] = { status: 'refused', error: leaseRefusal('lease_limit') };
          return [];
        }
        not_before = takeTurn(host, request.device_id, now);
      }
      const expires_at = Math.min(Math.max(now, not_before) + LEASE_MS, not_before + MAX_LEASE_MS);
      results[index] = { status: 'accepted', not_before: isoTime(not_before), expires_at: isoTime(expires_at) };
      return { task_id: task.task_id, not_before, expires_at };
    });
    await tx.inOrder(
      (tx) => updateRows(tx, 'tasks', renewed, ['not_before', 'expires_at']),
      (tx) => saveHosts(tx, hosts),
    );
  });
}

/** Ends these leases unused, and frees their turns. `drop` finishes the held tasks among them. */
export async function handBack(tx: Queries, tasks: readonly TaskRow[], now: number, drop = false): Promise<void> {
  for (const task of tasks) reschedule(task, drop && task.held_for ? null : now);
  await saveTasks(tx, tasks);
  await wakeQueues(tx, tasks);
  const booked = tasks.flatMap((task) =>
    task.not_before && task.not_before > now ? { name: fetchHostOf(task), turn: task.not_before } : [],
  );
  const hosts = await lockHosts(
    tx,
    booked.map(({ name }) => name),
  );
  for (const host of hosts.values())
    freeBookings(
      host,
      booked.flatMap(({ name, turn }) => (name === host.host ? turn : [])),
    );
  await saveHosts(tx, hosts);
}

/** Hands leases back unused, at no cost to the task. Any session of the device may, so a restart can clean up. */
export async function releaseLeases(database: Database, request: ReleaseRequest & Holder): Promise<LeaseResult[]> {
  const { lease_ids, drop } = parseOrRefuse(releaseRequestSchema, request);
  await resumeSession(database, request);
  return withLeases(database, { device_id: request.device_id }, lease_ids, (tx, active, _results, now) =>
    handBack(
      tx,
      active.map(({ task }) => task),
      now,
      drop,
    ),
  );
}

/** The adapters, of those of these tasks, that a second live device has. */
async function adaptersWithCompany(tx: Queries, tasks: readonly TaskRow[], now: number): Promise<Set<string>> {
  const adapters = new Set<string>();
  for (const [adapter, { lease_device }] of new Map(tasks.map((task) => [task.adapter, task]))) {
    if ((await someLiveDevices(tx, now, { adapter })).some((id) => id !== lease_device)) adapters.add(adapter);
  }
  return adapters;
}

/** Backs the tasks off, and pauses the hosts that asked for it. */
export async function recordFailures(
  tx: Queries,
  failures: readonly { task: TaskRow; error: TaskError }[],
  { now, random }: { now: number; random: () => number },
): Promise<void> {
  const tasks = failures.map(({ task }) => task);
  const policyOf = await readPolicies(
    tx,
    tasks.map((task) => (task.kind === 'discover' ? task.source_id : null)),
  );
  const hopeless = failures.flatMap(({ task, error }) => (error.permanent && !task.held_for ? task : []));
  const accompanied = await adaptersWithCompany(tx, hopeless, now);
  const reports = failures.map(({ task, error }) => {
    const { lease_device, parked_at } = task;
    const pauseMs = pauseMsOf(error.retry_after_seconds);
    // A pause is the host's alone, so that lifting it frees the task too. It stands in for the first backoffs.
    const backoff = backoffMs(task.attempts + (pauseMs > 0 ? -1 : 1)) * (1 - BACKOFF_JITTER * random());
    // A board that can never be read whole must still be read as often as any other.
    const longest = task.kind === 'discover' ? discoverMsOf(policyOf(task.source_id)) : Infinity;
    failTask(task, error, now, Math.min(backoff, longest), !task.held_for && accompanied.has(task.adapter));
    const down = parked_at === null && task.parked_at !== null && !error.permanent;
    return { name: pauseMs > 0 || down ? fetchHostOf(task) : null, pauseMs, down, lease_device };
  });
  await saveTasks(tx, tasks);
  await wakeQueues(tx, tasks);
  const hosts = await lockHosts(
    tx,
    reports.map(({ name }) => name),
  );
  for (const { name, pauseMs, down, lease_device } of reports) {
    const host = hosts.get(name);
    if (host && pauseMs > 0) pauseHost(host, now + pauseMs, lease_device);
    if (host && down) Object.assign(host, { down_since: now, probes: null, moved: true });
  }
  await saveHosts(tx, hosts);
}

/** Reports fetches that failed. A failure changes no ad and no trust: the task backs off, and in the end is parked. */
export async function failLeases(database: Database, request: FailRequest & Holder): Promise<LeaseResult[]> {
  const { items } = parseOrRefuse(failRequestSchema, request);
  await resumeSession(database, request);
  return withLeases(
    database,
    request,
    items.map((item) => item.lease_id),
    (tx, active, _results, now) => {
      const failures = active.flatMap(({ task, index }) => (items[index] ? { task, error: items[index].error } : []));
      return recordFailures(tx, failures, { now, random: database.random });
    },
  );
}
