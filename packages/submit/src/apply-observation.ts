import type { Row } from '@jobcache/database';
import type { Outcome, SubmitResult } from '@jobcache/observation-schema';
import { isRefresh, resetTask, siteOf, type TaskRow } from '@jobcache/tasks/internal';
import {
  type AdState,
  type Comparison,
  emptyAdState,
  hasDisputed,
  hasLapsed,
  isOperator,
  nextChurn,
  observeFields,
  type Sighting,
} from '@jobcache/trust';
import type { Batch } from './batch.js';
import { type Admitted, accepted, checkProvenance } from './check-provenance.js';
import { answerDispute, raiseConflict } from './disputes.js';
import { giveLook } from './looks.js';
import { addReceipt, envelopeHash } from './receipts.js';
import { planNextRead, scheduleRefresh } from './refreshes.js';
import { refused, type Submission } from './submission.js';

const TAKEN_DOWN = { code: 'ad_taken_down', message: 'An operator has taken this ad down', path: 'url' };

/** The specification's steps for one Observation, decided against the batch. It does no I/O. */
export function applyObservation(batch: Batch, submission: Submission): SubmitResult {
  // 1 to 5. The verdict on the envelope, its lease or command, and the ad and role that it is about.
  const admitted = checkProvenance(batch, submission);
  if ('status' in admitted) return admitted;
  const { parsed, ad, observer, task, command } = admitted;
  const known = batch.reads.states.get(ad.ad_id);
  // A takedown also covers any language that its URL did not have at the time.
  if (known ? known.taken_down : batch.reads.takenDown?.has(parsed.digest)) return refuseTakenDown(batch, task);
  const state = known ?? createAd(batch, admitted);

  // 6. Support records.
  if (parsed.supportJson) batch.support.add(ad.ad_id, observer.id, parsed, batch.now);

  // 7. Hashes against the ad's state.
  const dispute = task && batch.reads.disputes.get(task.task_id);
  const verifies = dispute?.ad_id === ad.ad_id ? dispute.detail : undefined;
  const comparison = observeFields(state, sightingOf(batch, admitted, verifies), batch.now);

  // 8 and 10. A first value, or a different one, becomes the payload: the last valid Observation wins.
  if (comparison.moved.length > 0) {
    if (known) batch.history.add(admitted, comparison, batch.payloads.get(ad.ad_id), batch.now);
    writePayload(batch, admitted, comparison);
  }

  // 9. Light state moves on every accepted Observation, and agreement raises trust.
  if (known) state.churn = nextChurn(state.churn, comparison.edited);
  noteObserver(batch, admitted, state, known === undefined);
  if (command) state.commands = { ...state.commands, [command.queue]: command.sequence };
  batch.changedStates.set(ad.ad_id, state);
  if (task) batch.score(observer.id, { kind: 'observed' });
  // A replay is never scored, and neither is a verifier that answers in another language.
  const scored = task !== undefined && !task.held_for && (!dispute || verifies !== undefined);
  if (scored && comparison.agreed) batch.score(observer.id, { kind: 'agreement' });

  // An import, or a verifier's answer in another language, came by no task that would read the ad again.
  if (command || (dispute && !verifies)) giveLook(batch, admitted, state);

  // 11. A fresh conflict lowers trust and queues one verification, which its verifier settles.
  const settled = dispute !== undefined && answerDispute(batch, admitted, dispute, comparison);
  if (comparison.conflicts.length > 0) raiseConflict(batch, admitted, comparison.conflicts, scored);

  // The lease closes in the same commit, and the ad's next read is planned.
  const outcome = outcomeOf(known, comparison, settled);
  if (task) addReceipt(task, envelopeHash(observer.id, parsed), ad.language, outcome, batch.now);
  planNextRead(batch, admitted, state, comparison);
  return accepted(ad, outcome);
}

function sightingOf(batch: Batch, admitted: Admitted, verifies: Sighting['verifies']): Sighting {
  const { parsed, observer, earliest, latest, task } = admitted;
  const { cooldowns, adaptersAtWork, devices } = batch.reads;
  const cooling = task && cooldowns?.size ? batch.coolingAt(siteOf(task)) : undefined;
  const hasDisputedStatus = (): boolean => {
    const device = devices.get(observer.id);
    return !!task && !!device && hasDisputed(device, siteOf(task), 'listing_status', batch.now);
  };
  return { observer, fields: parsed.fields, earliest, latest, verifies, cooling, hasDisputedStatus, adaptersAtWork };
}

/** The lease ends. A translation whose page gave the ad that was taken down goes on being refreshed. */
function refuseTakenDown(batch: Batch, task: TaskRow | undefined): SubmitResult {
  if (!task) return refused(TAKEN_DOWN);
  const own = isRefresh(task) ? batch.reads.states.get(task.ad_id ?? '') : undefined;
  if (own && !own.taken_down) scheduleRefresh(batch, task, own);
  else resetTask(task, null);
  batch.changedTasks.add(task);
  return refused(TAKEN_DOWN);
}

/** An import is as old as its capture. A correction, or support records alone, tell nothing of the page. */
function noteObserver(
  batch: Batch,
  { ad, parsed, observer, task, latest }: Admitted,
  state: AdState,
  isNew: boolean,
): void {
  if (!isNew && (parsed.fields.length === 0 || isOperator(observer.id))) return;
  const captured = (): number => Math.max(...parsed.fields.map(({ observedAt = latest }) => observedAt));
  const at = task || parsed.fields.length === 0 ? latest : Math.min(captured(), latest);
  if (at < state.last_observed_at) return;
  // Readers may have been served it as expired before the sweep has marked it.
  if (!isNew && hasLapsed(state.last_observed_at, batch.now)) batch.announced.add(ad.ad_id);
  state.last_observed_at = at;
  state.last_observer = observer.id;
  if (state.lapsed && !hasLapsed(at, batch.now)) batch.setLapsed(ad.ad_id, false);
}

function outcomeOf(known: AdState | undefined, { conflicts, moved }: Comparison, settled: boolean): Outcome {
  if (!known) return 'new';
  if (conflicts.length > 0) return 'conflict';
  if (settled) return 'verified';
  return moved.length > 0 ? 'changed' : 'confirmed';
}

/** The ad's row, which also links it to its role. A device's own spelling of the URL is not trusted: its lease's is kept. */
function payloadRow({ payloads, now }: Batch, { ad, task, parsed }: Admitted): Row<'ads'> {
  let row = payloads.get(ad.ad_id);
  if (!row) {
    const url = task?.url ?? parsed.observation.url.trim();
    row = {
      ad_id: ad.ad_id,
      role_id: ad.role_id,
      language: ad.language,
      url,
      created_at: now,
      updated_at: now,
    } as Row<'ads'>;
    payloads.set(ad.ad_id, row);
  }
  return row;
}

function createAd(batch: Batch, admitted: Admitted): AdState {
  const state = emptyAdState();
  batch.reads.states.set(admitted.ad.ad_id, state);
  batch.newAds.add(admitted.ad.ad_id);
  payloadRow(batch, admitted);
  return state;
}

function writePayload(batch: Batch, admitted: Admitted, { moved, conflicts }: Comparison): void {
  const { ad_id, role_id } = admitted.ad;
  const row = payloadRow(batch, admitted);
  // The value that is about to be lost is the one that an operator will want to see.
  for (const { field, claims } of conflicts) {
    const [claim] = claims;
    if (claim && row[field]) claim.cell = row[field];
    else if (claim) batch.unreadClaims.push({ ad_id, field, claim });
  }
  for (const { key, json } of moved) row[key] = json;
  batch.propagation.add(role_id, ad_id, moved, batch.now);
}
