import { leaveToOthers, resetTask, type TaskRow } from '@jobcache/tasks/internal';
import {
  type AdState,
  type Comparison,
  loneCloser,
  NEWER_LOOK_MS,
  nextRefreshAt,
  spotCheckChance,
} from '@jobcache/trust';
import type { Batch } from './batch.js';
import type { Admitted } from './check-provenance.js';
import { settleLanguage } from './languages.js';
import { askSecondOpinion, hasten, retireStandIn, watchersOf } from './looks.js';

/**
 * Closes an observe lease and plans the next read. Leasing has stored the due time that a confirmation leads to, so
 * after one only the lease's own columns are written, and no index entry.
 */
export function scheduleRefresh(batch: Batch, task: TaskRow, state: AdState): void {
  const planned = task.due_at;
  const closer = loneCloser(state);
  const alone = closer !== undefined && batch.companyOf(task, closer).length === 0;
  const due = nextRefreshAt(state, task.leased_at ?? batch.now, batch.reads.policyOf(task.source_id).refresh_ms, alone);
  const wantsSecond = closer !== undefined && !alone;
  const asPlanned = due === planned && task.attempts === 0 && task.avoid === null && !wantsSecond;
  (asPlanned ? batch.closedTasks : batch.changedTasks).add(task);
  resetTask(task, due);
  if (wantsSecond) leaveToOthers(task, [closer]);
  if (due === null || (planned !== null && planned <= due)) return;
  // Waking locks the queue, so it is skipped if the queue wakes in time anyway. Should that change meanwhile, this read
  // only comes at the time that was planned before.
  if (planned === null || (batch.reads.readyAt?.get(task.queue_id) ?? Infinity) > due) batch.woken.add(task);
}

function drawsSpotCheck(batch: Batch, { observer, task }: Admitted, { unchecked, conflicts }: Comparison): boolean {
  // After a conflict, a verifier is on its way.
  if (!task || !unchecked || conflicts.length > 0) return false;
  const device = batch.reads.devices.get(observer.id);
  return !!device && batch.companyOf(task, observer.id).length > 0 && batch.random() < spotCheckChance(device);
}

/**
 * Makes the ad's refresh due early if a value may be out of date, or if another device should look at it. `own` is the
 * lease's task, if that was this ad's refresh already.
 */
function hastenRefresh(batch: Batch, admitted: Admitted, comparison: Comparison, own: TaskRow | undefined): void {
  const { command, ad, observer } = admitted;
  const { moved, conflicts, outOfOrder, differsSince } = comparison;
  if (moved.length === 0 && differsSince === undefined) return;
  // An import is nobody's reading of the page as it is now.
  const imported = command !== undefined && conflicts.length === 0;
  const spotCheck = drawsSpotCheck(batch, admitted, comparison) || differsSince === batch.now;
  if (!spotCheck && !outOfOrder && !imported && differsSince === undefined) return;

  for (const refresh of own ? [own] : watchersOf(batch, ad.ad_id)) {
    if (refresh.due_at === null) continue;
    if (spotCheck) askSecondOpinion(batch, refresh, [observer.id]);
    else hasten(batch, refresh, differsSince === undefined ? batch.now : differsSince + NEWER_LOOK_MS);
  }
}

function closeRefresh(batch: Batch, task: TaskRow, admitted: Admitted, state: AdState, comparison: Comparison): void {
  const { ad, parsed } = admitted;
  const leasedAd = task.ad_id;
  const parties = settleLanguage(batch, task, admitted);
  scheduleRefresh(batch, task, batch.reads.states.get(task.ad_id ?? '') ?? state);
  hastenRefresh(batch, admitted, comparison, (leasedAd ?? ad.ad_id) === ad.ad_id ? task : undefined);
  if (parties) askSecondOpinion(batch, task, parties);
  // The lease held no snapshot of this ad, so the device could not clear the cells that the page lacks.
  else if (leasedAd !== task.ad_id && state.fields.size > parsed.fields.length) hasten(batch, task);
  retireStandIn(batch, task, comparison.moved.length > 0);
}

/** Ends the Observation's lease, if it had one, and decides when and by whom its ad is read next. */
export function planNextRead(batch: Batch, admitted: Admitted, state: AdState, comparison: Comparison): void {
  const { task } = admitted;
  if (task?.held_for) {
    resetTask(task, null);
    batch.changedTasks.add(task);
  } else if (task?.kind === 'observe') closeRefresh(batch, task, admitted, state, comparison);
  else {
    if (task) batch.changedTasks.add(task);
    hastenRefresh(batch, admitted, comparison, undefined);
  }
}
