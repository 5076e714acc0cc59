import { adapterKey, DEFAULT_ADAPTER, HOUR } from '@jobcache/observation-schema';
import { newTask, resetTask, type TaskRow } from '@jobcache/tasks/internal';
import { type AdState, type Comparison, nextRefreshAt, spotCheckChance } from '@jobcache/trust';
import type { Batch } from './batch.js';
import type { Admitted } from './check-provenance.js';

/** If no other device has taken a spot check by then, the writer may refresh the ad itself. */
const SPOT_CHECK_PATIENCE_MS = HOUR;

/** Closes an observe lease. After a confirmation the due time is the one set with the lease, so no index changes. */
export function scheduleRefresh(batch: Batch, task: TaskRow, adId: string, state: AdState): void {
  const refreshMs = batch.reads.policyOf?.(task.source_id).refresh_ms;
  if (task.held_for || refreshMs === undefined) {
    resetTask(task, null);
    batch.changedTasks.add(task);
    return;
  }
  const planned = task.due_at;
  const due = nextRefreshAt(state, task.leased_at ?? batch.now, refreshMs);
  const asPlanned = due === planned && task.ad_id === adId && task.attempts === 0 && task.avoid === null;
  (asPlanned ? batch.closedTasks : batch.changedTasks).add(task);
  task.ad_id = adId;
  resetTask(task, due);
  if (due === null || (planned !== null && planned <= due)) return;
  // Waking locks the queue. Skipped in a race, it only leaves this refresh at the time that was planned.
  if (planned === null || (batch.reads.readyAt?.get(task.queue_id) ?? Infinity) > due) batch.woken.add(task);
}

/** The tasks that keep an ad current, in the order of their ids. */
export function refreshTasksOf({ reads }: Batch, { ad, parsed }: Admitted): TaskRow[] {
  const tasks: TaskRow[] = [];
  for (const task of reads.tasks.values()) {
    if (task.kind !== 'observe' || task.held_for || !task.task_id.startsWith(parsed.digest)) continue;
    if ((task.ad_id ?? ad.ad_id) === ad.ad_id) tasks.push(task);
  }
  return tasks.sort((a, b) => (a.task_id < b.task_id ? -1 : 1));
}

function needsSpotCheck(
  batch: Batch,
  { observer }: Admitted,
  { moved, edited, conflicts, answers }: Comparison,
): boolean {
  if (!edited) return false;
  // A verifier is on its way, or has just been.
  if (conflicts.length > 0 || moved.every(({ key }) => answers?.has(key))) return false;
  const device = batch.reads.devices.get(observer.id);
  if (!device || !batch.reads.liveDevices?.some((id) => id !== observer.id)) return false;
  return batch.random() < spotCheckChance(device);
}

/** Makes the ad's refresh due now if a value may be out of date, or if another device should look at it. */
export function hastenRefresh(batch: Batch, admitted: Admitted, comparison: Comparison): void {
  const { task, ad, parsed, observer } = admitted;
  if (task?.held_for || comparison.moved.length === 0) return;
  const spotCheck = needsSpotCheck(batch, admitted, comparison);
  if (!spotCheck && !comparison.outOfOrder) return;

  const tasks = task?.kind === 'observe' ? [task] : refreshTasksOf(batch, admitted);
  if (tasks.length === 0 && comparison.outOfOrder) {
    const place = task ?? { adapter: adapterKey(DEFAULT_ADAPTER), url: parsed.observation.url.trim() };
    batch.addTask(newTask({ ...place, kind: 'observe', digest: parsed.digest, language: ad.language }, batch.now));
  }
  for (const refresh of tasks) {
    if (refresh.lease_device !== null || refresh.parked_at !== null) continue;
    refresh.due_at = Math.min(refresh.due_at ?? Infinity, batch.now);
    if (spotCheck) Object.assign(refresh, { avoid: observer.id, avoid_until: batch.now + SPOT_CHECK_PATIENCE_MS });
    batch.changedTasks.add(refresh);
    batch.woken.add(refresh);
  }
}
