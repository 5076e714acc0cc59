import type { DisputeRecord } from '@jobcache/database';
import { adapterKey, DEFAULT_ADAPTER } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { backoffMs, failTask, newTask, resetTask, siteOf, type TaskRow } from '@jobcache/tasks/internal';
import {
  type Claim,
  type Comparison,
  type Dispute,
  type DisputedField,
  disputeClosed,
  MAX_DISPUTE_ROUNDS,
  partiesOf,
  settleDispute,
} from '@jobcache/trust';
import type { Batch } from './batch.js';
import { type Admitted, isClosure } from './check-provenance.js';
import { watchersOf } from './looks.js';

export type DisputeOutcome = 'settled' | 'third_value' | 'ad_closed' | 'expired';

const NO_ANSWER = {
  code: 'no_answer',
  message: 'The verifier gave none of the disputed fields in the disputed language',
};

/** Queues one verify-observation task for all the disputed fields, for a device that is none of the parties. */
function openDispute(batch: Batch, admitted: Admitted, detail: Dispute): void {
  const { ad, parsed, task, command } = admitted;
  // An import names no adapter, so the verifier reads the ad as its refreshes do.
  const place = task ??
    watchersOf(batch, ad.ad_id)[0] ?? { adapter: adapterKey(DEFAULT_ADAPTER), url: parsed.observation.url.trim() };
  const cause = task ? `${task.task_id} ${task.lease_seq}` : `${command?.queue} ${command?.sequence}`;
  const spec = { digest: parsed.digest, language: ad.language, occasion: `${cause} ${detail.round}` };
  queueDispute(batch, ad.ad_id, newTask({ ...place, ...spec, kind: 'verify-observation' }, batch.now), detail);
}

/** Opens a dispute on these fields, at a cost to the device that raised it if that is `scored`. */
export function raiseConflict(batch: Batch, admitted: Admitted, fields: DisputedField[], scored: boolean): void {
  const { task, observer } = admitted;
  const testimony = task && {
    site: siteOf(task),
    subjects: fields.map(({ field }) => field),
    claims: [],
    at: batch.now,
  };
  const penalty = scored
    ? { device_id: observer.id, amount: batch.score(observer.id, { kind: 'conflict', testimony }) }
    : null;
  openDispute(batch, admitted, { round: 1, adapter: task && observer.adapter, fields, penalty });
}

/** Stores a dispute with the task that verifies it. */
export function queueDispute(batch: Batch, ad_id: string, verify: TaskRow, detail: Dispute): void {
  verify.avoid = partiesOf(detail).join(' ') || null;
  batch.addTask(verify);
  const { task_id: dispute_id, source_id, url } = verify;
  const opening = { opened_at: batch.now, closed_at: null, outcome: null, verifier: null };
  batch.changedDisputes.push({ dispute_id, ad_id, source_id, url, detail, ...opening });
}

/** Scores the parties, frees the fields and finishes the task. Returns the fields that get one more round. */
export function closeDispute(
  batch: Batch,
  task: TaskRow,
  record: DisputeRecord,
  outcome: DisputeOutcome,
  answers: ReadonlyMap<PayloadKey, Claim> = new Map(),
): Dispute | undefined {
  const { detail, ad_id } = record;
  const site = siteOf(task);
  const { events, upheld, next } = settleDispute(detail, answers, { ad_id, site, cooling: batch.coolingAt(site) });
  for (const field of answers.keys()) batch.suspect(task, field, upheld.get(field));
  for (const [deviceId, event] of events) batch.score(deviceId, event);

  const state = batch.reads.states.get(ad_id);
  for (const disputed of detail.fields) {
    disputed.verified_hash = answers.get(disputed.field)?.hash;
    const field = state?.fields.get(disputed.field);
    if (!field?.contention || next?.fields.some((again) => again.field === disputed.field)) continue;
    field.contention = disputeClosed(field.contention, detail.round >= MAX_DISPUTE_ROUNDS, batch.now);
  }
  if (state) batch.changedStates.set(ad_id, state);

  const unmatched = detail.fields.some(
    ({ claims, verified_hash: hash }) => hash && !claims.some((claim) => claim.hash === hash),
  );
  const [answer] = answers.values();
  const closing = {
    closed_at: batch.now,
    outcome: unmatched ? 'third_value' : outcome,
    verifier: answer?.device_id ?? null,
  };
  batch.changedDisputes.push({ ...record, ...closing });
  resetTask(task, null);
  batch.changedTasks.add(task);
  return next;
}

/** Takes a verifier's Observation as the answer to its dispute, and returns whether that closed it. */
export function answerDispute(
  batch: Batch,
  admitted: Admitted,
  record: DisputeRecord,
  { answers }: Comparison,
): boolean {
  const { task, parsed } = admitted;
  if (!task) return false;
  if (answers?.size) {
    const next = closeDispute(batch, task, record, 'settled', answers);
    if (next) openDispute(batch, admitted, next);
    return true;
  }
  if (isClosure(parsed) || batch.reads.states.get(record.ad_id)?.superseded_by) {
    closeDispute(batch, task, record, 'ad_closed');
    return true;
  }
  failTask(task, NO_ANSWER, batch.now, backoffMs(task.attempts + 1));
  batch.woken.add(task);
  return false;
}
