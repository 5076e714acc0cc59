import {
  type Database,
  decodeAdState,
  encodeLightState,
  insertRows,
  randomId,
  selectAdState,
  updateRows,
} from '@jobcache/database';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { newTask, wakeQueues } from '@jobcache/tasks';
import { type Claim, type Dispute, type FieldState, partiesOf, REPLAY, standingClaim } from '@jobcache/trust';
import * as v from 'valibot';
import { getAdRow, getDispute, placeOfAd, unknownAd } from '../queries/ad-records.js';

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
  const { task_id: dispute_id, source_id, url } = task;

  await database.transaction(async (tx) => {
    const [row] = await tx.seam.lock(selectAdState(tx, [adId]), 'ad_state').execute();
    if (!row) throw unknownAd();
    // A commit whose reply was lost has opened it already.
    if (await tx.kysely.selectFrom('disputes').select('ad_id').where('dispute_id', '=', dispute_id).executeTakeFirst())
      return;
    const ad = await getAdRow(tx, adId);
    const state = decodeAdState(row);
    const stated = [...state.fields].filter(([key]) => asked.includes(key));
    const free = stated.filter(([, field]) => !field.contention?.open);
    if (stated.length === 0)
      throw new RefusedError('nothing_to_verify', 'The ad has no such value of its own', 'fields');
    if (free.length === 0) throw new RefusedError('verification_open', 'That is being verified already', 'fields');

    const fields = free.map(([key, field]) => ({ field: key, claims: [claimOf(field, ad[key], now)] }));
    const detail: Dispute = { round: 1, fields, penalty: null };
    // Asking is no conflict, so it does not count towards a cooldown.
    for (const [, field] of free) field.contention = { opened: [], cooldown_until: 0, ...field.contention, open: true };
    task.avoid = partiesOf(detail).join(' ') || null;
    await tx.inOrder(
      (tx) => insertRows(tx, 'tasks', [task]).execute(),
      (tx) => updateRows(tx, 'ad_state', [encodeLightState(adId, state)], ['provenance']),
      (tx) =>
        tx.kysely
          .insertInto('disputes')
          .values({ dispute_id, ad_id: adId, source_id, url, detail: JSON.stringify(detail), opened_at: now })
          .execute(),
    );
    await wakeQueues(tx, [task]);
  });
  const { detail } = await getDispute(database, dispute_id);
  return { dispute_id, fields: detail.fields.map(({ field }): PayloadKey => field) };
}
