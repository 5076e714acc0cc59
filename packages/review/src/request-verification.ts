import { type Database, randomId } from '@jobcache/database';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { amendRoles, queueDispute } from '@jobcache/submit/internal';
import { newTask } from '@jobcache/tasks/internal';
import { type Claim, type FieldState, REPLAY, standingClaim } from '@jobcache/trust';
import * as v from 'valibot';
import { getAdRow, getDispute, placeOfAd, unknownAd } from './ad-records.js';

export const verificationRequestSchema = v.object({
  /** Every field of the ad if left out. */
  fields: v.optional(v.pipe(v.array(v.picklist(PAYLOAD_KEYS)), v.nonEmpty('is empty'))),
});
export const verificationReplySchema = v.object({ dispute_id: v.string(), fields: v.array(v.picklist(PAYLOAD_KEYS)) });

const NOBODY = { id: '', adapter: '' };

function claimOf(field: FieldState, cell: string | null, now: number): Claim {
  const claim = { ...standingClaim(field, NOBODY, now), cell: cell ?? undefined };
  // Replays and corrections are never scored.
  return field.provenance.adapter === REPLAY ? { ...claim, device_id: null } : claim;
}

/**
 * Has a device other than the writer read these fields again, as a dispute with one claim. A field that is in an
 * open dispute already is left to that one.
 */
export async function requestVerification(
  database: Database,
  adId: string,
  request: v.InferInput<typeof verificationRequestSchema> = {},
): Promise<v.InferOutput<typeof verificationReplySchema>> {
  const { fields: asked = PAYLOAD_KEYS } = parseOrRefuse(verificationRequestSchema, request);
  const place = await placeOfAd(database, await getAdRow(database, adId));
  const now = database.now();
  const task = newTask({ ...place, kind: 'verify-observation', occasion: randomId('asked ', 8) }, now);
  const dispute_id = task.task_id;

  await amendRoles(database, { adIds: [adId] }, async (batch, tx) => {
    const state = batch.reads.states.get(adId);
    if (!state) throw unknownAd();
    // A commit whose reply was lost has opened it already.
    if (batch.reads.disputes.has(dispute_id)) return;
    const ad = await getAdRow(tx, adId);
    const stated = [...state.fields].filter(([key]) => asked.includes(key));
    const free = stated.filter(([, field]) => !field.contention?.open);
    if (stated.length === 0)
      throw new RefusedError('nothing_to_verify', 'The ad has no such value of its own', 'fields');
    if (free.length === 0) throw new RefusedError('verification_open', 'That is being verified already', 'fields');

    const fields = free.map(([key, field]) => ({ field: key, claims: [claimOf(field, ad[key], now)] }));
    // Asking is no conflict, so it does not count towards a cooldown.
    for (const [, field] of free) field.contention = { opened: [], cooldown_until: 0, ...field.contention, open: true };
    batch.changedStates.set(adId, state);
    queueDispute(batch, adId, task, { round: 1, fields, penalty: null });
  });
  const { detail } = await getDispute(database, dispute_id);
  return { dispute_id, fields: detail.fields.map(({ field }): PayloadKey => field) };
}
