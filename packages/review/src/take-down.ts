import { type Database, insertRows, isoTime, keyRange, type Queries, type Row } from '@jobcache/database';
import { adIdOf } from '@jobcache/identity';
import type { ObjectStore } from '@jobcache/object-store';
import { MAX_EXCERPT_LENGTH, parseOrRefuse, textSchema } from '@jobcache/observation-schema';
import { amendRoles, type Batch, closeDispute } from '@jobcache/submit/internal';
import { mayRead, resetTask } from '@jobcache/tasks/internal';
import { emptyAdState } from '@jobcache/trust';
import * as v from 'valibot';
import { digestOfAd, findTakedown, getAdRow } from './ad-records.js';

export const takedownRequestSchema = v.object({
  reason: v.pipe(
    textSchema(MAX_EXCERPT_LENGTH),
    v.check((text) => /[\p{L}\p{N}]/u.test(text), 'must hold a letter or a digit'),
    v.trim(),
  ),
});
export const takedownSchema = v.object({
  ad_id: v.string(),
  url: v.string(),
  reason: v.string(),
  taken_down_at: v.string(),
  objects_deleted: v.number(),
  /** Those that another ad cites too. */
  objects_kept: v.number(),
});
type Takedown = v.InferOutput<typeof takedownSchema>;

/** Ends the ad's tasks, and leaves of it only the mark that keeps it out. */
function markTakenDown(batch: Batch, adId: string): void {
  for (const task of batch.reads.tasks.values()) {
    if (!mayRead(task, adId)) continue;
    const dispute = batch.reads.disputes.get(task.task_id);
    // Nobody can settle it any more, so what it cost is given back.
    if (dispute?.closed_at === null) closeDispute(batch, task, dispute, 'ad_closed');
    resetTask(task, null);
    batch.changedTasks.add(task);
  }
  batch.changedStates.set(adId, { ...emptyAdState(), taken_down: true });
  batch.erased.add(adId);
}

/** The ids of the ads at a URL. */
async function adsAt({ kysely }: Queries, digest: string): Promise<string[]> {
  const rows = await kysely
    .selectFrom('ads')
    .select('ad_id')
    .where(keyRange('ad_id', adIdOf(digest, '')))
    .execute();
  return rows.map((row) => row.ad_id);
}

/** The ad, the URL's ad without a language, and the ads that the same page was before or has become since. */
function coveredBy({ reads: { states } }: Batch, adId: string): string[] {
  const covered = new Set([adId]);
  // A set takes additions while it is walked.
  for (const id of covered) {
    for (const [other, { superseded_by }] of states) {
      if (superseded_by === id || states.get(id)?.superseded_by === other) covered.add(other);
    }
  }
  covered.add(adIdOf(digestOfAd(adId), 'und'));
  return [...covered].filter((id) => states.get(id)?.taken_down === false);
}

async function eraseAd(batch: Batch, tx: Queries, adId: string, reason: string): Promise<Row<'takedowns'>> {
  const earlier = await findTakedown(tx, adId);
  if (earlier) return earlier;
  const { url } = await getAdRow(tx, adId);
  const covered = coveredBy(batch, adId);
  const objects = await tx.kysely
    .selectFrom('object_refs')
    .select('sha256')
    .where(tx.seam.anyOf('ad_id', covered))
    .execute();
  for (const id of covered) markTakenDown(batch, id);

  const mark = {
    digest: digestOfAd(adId),
    url,
    reason,
    taken_down_at: batch.now,
    objects_left: null,
    objects_kept: null,
  };
  const takedown = {
    ...mark,
    ad_id: adId,
    objects_left: JSON.stringify([...new Set(objects.map(({ sha256 }) => sha256))]),
  };
  await insertRows(
    tx,
    'takedowns',
    covered.map((ad_id) => (ad_id === adId ? takedown : { ...mark, ad_id })),
  ).execute();
  return takedown;
}

/** The store is outside the transaction, so the takedown lists its objects until they are gone. */
async function deleteObjects(
  { kysely }: Database,
  store: ObjectStore | undefined,
  { digest, ad_id, objects_left }: Row<'takedowns'>,
): Promise<Pick<Takedown, 'objects_deleted' | 'objects_kept'>> {
  const hashes: string[] = JSON.parse(objects_left ?? '[]');
  if (!store && hashes.length > 0) return { objects_deleted: 0, objects_kept: 0 };
  const kept: string[] = [];
  for (const hash of hashes) {
    const cited = await kysely.selectFrom('object_refs').select('ad_id').where('sha256', '=', hash).limit(1).execute();
    if (cited.length === 0) await store?.delete(hash);
    else kept.push(hash);
  }
  await kysely
    .updateTable('takedowns')
    .set({ objects_left: null, ...(kept.length > 0 && { objects_kept: JSON.stringify(kept) }) })
    .where('digest', '=', digest)
    .where('ad_id', '=', ad_id)
    .execute();
  return { objects_deleted: hashes.length - kept.length, objects_kept: kept.length };
}

/**
 * Deletes an ad with its evidence for good, and keeps it from being crawled or submitted again. Calling it a second
 * time deletes the objects that the first could not.
 */
export async function takeDownAd(
  { database, objects }: { database: Database; objects?: ObjectStore },
  adId: string,
  request: v.InferInput<typeof takedownRequestSchema>,
): Promise<Takedown> {
  const given = parseOrRefuse(takedownRequestSchema, request);
  const row = await amendRoles(database, { adIds: [adId, ...(await adsAt(database, digestOfAd(adId)))] }, (batch, tx) =>
    eraseAd(batch, tx, adId, given.reason),
  );
  const { ad_id, url, reason, taken_down_at } = row;
  return {
    ad_id,
    url,
    reason,
    taken_down_at: isoTime(taken_down_at),
    ...(await deleteObjects(database, objects, row)),
  };
}
