/* Every ad is somebody's job: it has a task that will read it, or that will tell which other ad its page is. */

import { isSamePage, parseAdId } from '@jobcache/identity';
import { adapterKey, DEFAULT_ADAPTER } from '@jobcache/observation-schema';
import {
  addRival,
  doubtOf,
  hostOf,
  isAlive,
  isRefresh,
  isRemoved,
  leaveToOthers,
  newTask,
  resetTask,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { type AdState, SLOWEST_REFRESHES, type Witness } from '@jobcache/trust';
import type { Batch } from './batch.js';
import type { Admitted } from './check-provenance.js';

/** Whether the task's next read is a look at this ad. */
export function watches(task: TaskRow, adId: string): boolean {
  return isRefresh(task) && (task.ad_id === adId || (doubtOf(task)?.rivals.includes(adId) ?? false));
}

/** The ad's tasks that the batch has read, those of a source before those that only stand in. */
export function watchersOf(batch: Batch, adId: string): TaskRow[] {
  return batch
    .tasksAt(parseAdId(adId)?.digest ?? '')
    .filter((task) => watches(task, adId))
    .sort((a, b) => a.provisional - b.provisional);
}

/** Makes the task due by `at`. One that is leased is being read, and one that is parked has its daily try. */
export function hasten(batch: Batch, task: TaskRow, at: number = batch.now): boolean {
  if (task.lease_device !== null || task.parked_at !== null) return false;
  task.due_at = Math.min(task.due_at ?? Infinity, at);
  batch.changeTask(task);
  return true;
}

/** Makes the task due now, for a device other than these. */
export function askSecondOpinion(batch: Batch, task: TaskRow, parties: readonly string[]): void {
  if (hasten(batch, task)) leaveToOthers(task, parties);
}

/**
 * Sees to it that the ad has a look coming, and returns the tasks that will take it. The ads of a removed source get
 * none. `witness` is a device that has just found this ad where another was expected.
 */
export function ensureLook(batch: Batch, adId: string, url: string, witness?: Witness): TaskRow[] {
  const { digest = '', language } = parseAdId(adId) ?? {};
  const { policyOf, sourceOfHost } = batch.reads;
  const all = batch.tasksAt(digest).filter(isRefresh);
  const usable = all.filter((task) => !isRemoved(policyOf, task.source_id));
  const own = watchersOf(batch, adId).filter((task) => usable.includes(task));
  const alive = own.filter(isAlive);
  const isLate = ({ due_at, source_id }: TaskRow): boolean =>
    (due_at ?? Infinity) > batch.now + SLOWEST_REFRESHES * policyOf(source_id).refresh_ms;
  if (alive.length > 0 && !alive.every(isLate)) return alive;
  if (usable.length < all.length && !usable.some(isAlive)) return [];

  // An ad without a language may be any page of its URL. A task that never gave an ad and has stopped is no help.
  const sharing = usable.filter(
    (task) =>
      (isAlive(task) || task.receipts !== null) &&
      !batch.reads.states.get(task.ad_id ?? '')?.taken_down &&
      (language === 'und' || isSamePage(task.url, url)),
  );
  const task = alive[0] ?? sharing.find(isAlive) ?? own[0] ?? sharing[0];
  if (task) {
    addRival(task, adId, witness);
    if (!isAlive(task)) resetTask(task, batch.now);
    if (!hasten(batch, task)) batch.changedTasks.add(task);
    return [task];
  }
  const place = { adapter: adapterKey(DEFAULT_ADAPTER), url, digest, source_id: sourceOfHost?.get(hostOf(url)) };
  const provisional = { ...newTask({ ...place, kind: 'observe' }, batch.now), ad_id: adId, provisional: 1 };
  const stopped = batch.reads.tasks.get(provisional.task_id);
  if (stopped) {
    resetTask(Object.assign(stopped, { ad_id: adId }), batch.now);
    batch.changeTask(stopped);
  } else batch.addTask(provisional);
  return [stopped ?? provisional];
}

/** For an import, and for a verifier's answer in another language. */
export function giveLook(batch: Batch, { ad, parsed, observer, task }: Admitted, { superseded_by }: AdState): void {
  if (superseded_by && ad.language === 'und') return;
  const expected = task?.ad_id;
  const witness = expected ? { device_id: observer.id, found: ad.ad_id, expected, at: batch.now } : undefined;
  for (const look of ensureLook(batch, ad.ad_id, task?.url ?? parsed.observation.url.trim(), witness)) {
    if (witness) askSecondOpinion(batch, look, [observer.id]);
  }
}

/** Ends a task that only stood in, once the ad's page has another. Two adapters would rewrite each other's values. */
export function retireStandIn(batch: Batch, task: TaskRow, moved: boolean): void {
  if (!task.provisional || task.doubt !== null || task.ad_id === null) return;
  const heir = watchersOf(batch, task.ad_id).find(
    (other) =>
      other !== task &&
      other.ad_id === task.ad_id &&
      isAlive(other) &&
      other.parked_at === null &&
      (moved || isSamePage(other.url, task.url)),
  );
  if (!heir) return;
  resetTask(task, null);
  batch.changedTasks.add(task);
  if (moved) hasten(batch, heir);
}
