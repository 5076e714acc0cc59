import type { Row } from '@jobcache/database';
import type { Outcome, SubmitResult } from '@jobcache/observation-schema';
import { resetTask } from '@jobcache/tasks/internal';
import { type AdState, type Comparison, emptyAdState, nextChurn, observeFields } from '@jobcache/trust';
import type { Batch } from './batch.js';
import { type Admitted, accepted, checkProvenance } from './check-provenance.js';
import { answerDispute, openDispute } from './disputes.js';
import { addReceipt, envelopeHash } from './receipts.js';
import { hastenRefresh, scheduleRefresh } from './refreshes.js';
import { refused, type Submission } from './submission.js';

const TAKEN_DOWN = { code: 'ad_taken_down', message: 'An operator has taken this ad down', path: 'url' };

/** The specification's steps for one Observation, decided against the batch. It does no I/O. */
export function applyObservation(batch: Batch, submission: Submission): SubmitResult {
  // 1 to 5. The verdict on the envelope, its lease or command, and the ad and role that it is about.
  const admitted = checkProvenance(batch, submission);
  if ('status' in admitted) return admitted;
  const { parsed, ad, observer, earliest, latest, task, command } = admitted;
  const known = batch.reads.states.get(ad.ad_id);
  if (known?.taken_down) {
    if (task) {
      resetTask(task, null);
      batch.changedTasks.add(task);
    }
    return refused(TAKEN_DOWN);
  }
  const state = known ?? createAd(batch, admitted);

  // 6. Support records.
  if (parsed.supportJson) batch.support.add(ad.ad_id, observer.id, parsed, batch.now);

  // 7. Hashes against the ad's state.
  const dispute = task && batch.reads.disputes.get(task.task_id);
  const verifies = dispute?.ad_id === ad.ad_id ? dispute.detail : undefined;
  const comparison = observeFields(state, { observer, fields: parsed.fields, earliest, latest, verifies }, batch.now);

  // 8 and 10. A first value, or a different one, becomes the payload: the last valid Observation wins.
  if (comparison.moved.length > 0) {
    if (known) batch.history.add(admitted, comparison, batch.payloads.get(ad.ad_id), batch.now);
    writePayload(batch, admitted, comparison);
  }

  // 9. Light state moves on every accepted Observation, and agreement raises trust.
  if (known) state.churn = nextChurn(state.churn, comparison.edited);
  state.last_observed_at = batch.now;
  state.last_observer = observer.id;
  if (command) state.commands = { ...state.commands, [command.queue]: command.sequence };
  batch.changedStates.set(ad.ad_id, state);
  if (task) batch.score(observer.id, { kind: 'observed' });
  // A replay is never scored, and neither is a verifier that answers in another language.
  const scored = task !== undefined && !task.held_for && (!dispute || verifies !== undefined);
  if (scored && comparison.agreed) batch.score(observer.id, { kind: 'agreement' });

  // 11. A fresh conflict lowers trust and queues one verification, which its verifier settles.
  const settled = dispute !== undefined && answerDispute(batch, admitted, dispute, comparison);
  if (comparison.conflicts.length > 0) {
    const penalty = scored ? { device_id: observer.id, amount: batch.score(observer.id, { kind: 'conflict' }) } : null;
    openDispute(batch, admitted, { round: 1, fields: comparison.conflicts, penalty });
  }

  // The lease closes in the same commit.
  const outcome = outcomeOf(known, comparison, settled);
  if (task) {
    addReceipt(task, envelopeHash(observer.id, parsed), ad.language, outcome, batch.now);
    if (dispute) batch.changedTasks.add(task);
    else scheduleRefresh(batch, task, ad.ad_id, state);
  }
  hastenRefresh(batch, admitted, comparison);
  return accepted(ad, outcome);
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
