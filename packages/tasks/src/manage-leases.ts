import { type Database, isoTime, type Queries, updateRows } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession } from '@jobcache/devices/internal';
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
        not_before = takeTurn(host, now);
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

/** Hands leases back unused, at no cost to the task. Any session of the device may, so a restart can clean up. */
export async function releaseLeases(database: Database, request: ReleaseRequest & Holder): Promise<LeaseResult[]> {
  const { lease_ids, drop } = parseOrRefuse(releaseRequestSchema, request);
  await resumeSession(database, request);
  return withLeases(database, { device_id: request.device_id }, lease_ids, async (tx, active, _results, now) => {
    const tasks = active.map(({ task }) => task);
    for (const task of tasks) reschedule(task, drop && task.held_for ? null : now);
    await saveTasks(tx, tasks);
    await wakeQueues(tx, tasks);
  });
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
  const pauses: { host: string | null; until: number }[] = [];
  for (const { task, error } of failures) {
    const pauseMs = pauseMsOf(error.retry_after_seconds);
    if (pauseMs > 0) pauses.push({ host: fetchHostOf(task), until: now + pauseMs });
    // The site's own word on when to come back counts for the first failures; later ones back off as well.
    const backoff = backoffMs(task.attempts + (pauseMs > 0 ? -1 : 1)) * (1 - BACKOFF_JITTER * random());
    // A board that can never be read whole must still be read as often as any other.
    const longest = task.kind === 'discover' ? discoverMsOf(policyOf(task.source_id)) : Infinity;
    failTask(task, error, now, Math.max(pauseMs, Math.min(backoff, longest)));
  }
  await saveTasks(tx, tasks);
  await wakeQueues(tx, tasks);
  const hosts = await lockHosts(
    tx,
    pauses.map(({ host }) => host),
  );
  for (const { host, until } of pauses) {
    const paused = hosts.get(host);
    if (paused) pauseHost(paused, until);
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
