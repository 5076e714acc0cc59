import {
  type Database,
  encodeAdState,
  isoTime,
  keyRange,
  type Queries,
  ROLE_KEYS,
  type Row,
  selectAdState,
  sql,
  updateRows,
} from '@jobcache/database';
import { lockDevices, saveTrust } from '@jobcache/devices';
import type { ObjectStore } from '@jobcache/object-store';
import { MAX_EXCERPT_LENGTH, parseOrRefuse, textSchema } from '@jobcache/observation-schema';
import { announceChanges, SUPPORT_TABLES } from '@jobcache/submit';
import { resetTask, saveTasks } from '@jobcache/tasks';
import { applyTrustEvent, emptyAdState } from '@jobcache/trust';
import * as v from 'valibot';
import { digestOfAd, disputesOfAd, findTakedown, getAdRow, tasksOfAd } from '../queries/ad-records.js';

export const takedownRequestSchema = v.object({ reason: textSchema(MAX_EXCERPT_LENGTH) });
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

/** Nobody can settle the open ones any more, so what they cost is given back. */
async function dropDisputes(tx: Queries, adId: string, now: number): Promise<void> {
  const open = (await disputesOfAd(tx, adId)).filter((dispute) => dispute.closed_at === null);
  const penalties = open.flatMap(({ detail }) => detail.penalty ?? []);
  const devices = await lockDevices(
    tx,
    penalties.map(({ device_id }) => device_id),
  );
  for (const { device_id, amount } of penalties) {
    const device = devices.find((row) => row.device_id === device_id);
    if (device) Object.assign(device, applyTrustEvent(device, { kind: 'refund', refund: amount }, now));
  }
  await saveTrust(tx, devices);
  await tx.kysely
    .deleteFrom('disputes')
    .where(keyRange('dispute_id', digestOfAd(adId)))
    .where('ad_id', '=', adId)
    .execute();
}

async function dropRoleCells({ kysely }: Queries, { ad_id, role_id }: Row<'ads'>, now: number): Promise<void> {
  const cells = ROLE_KEYS.flatMap((key) =>
    [key, `${key}_ad_id`].map((column) => [
      column,
      sql`case when ${sql.ref(`${key}_ad_id`)} = ${ad_id} then null else ${sql.ref(column)} end`,
    ]),
  );
  await kysely
    .updateTable('role_payloads')
    .set({ ...Object.fromEntries(cells), updated_at: now })
    .where('role_id', '=', role_id)
    .execute();
}

/** Removes all that the database holds of the ad, and leaves the mark that keeps it out. */
async function eraseAd(tx: Queries, adId: string, reason: string, now: number): Promise<Row<'takedowns'>> {
  const tasks = await tasksOfAd(tx, adId, true);
  await tx.seam.lock(selectAdState(tx, [adId]), 'ad_state').execute();
  const earlier = await findTakedown(tx, adId);
  if (earlier) return earlier;
  const ad = await getAdRow(tx, adId);
  const objects = await tx.kysely.selectFrom('object_refs').select('sha256').where('ad_id', '=', adId).execute();

  for (const task of tasks) resetTask(task, null);
  await saveTasks(tx, tasks);
  const mark = encodeAdState(adId, { ...emptyAdState(), taken_down: true });
  await updateRows(tx, 'ad_state', [mark], ['hashes', 'provenance', 'taken_down']);
  await dropDisputes(tx, adId, now);
  await dropRoleCells(tx, ad, now);
  for (const table of ['ads', ...SUPPORT_TABLES] as const) {
    await tx.kysely.deleteFrom(table).where('ad_id', '=', adId).execute();
  }
  await announceChanges(tx, [adId], now);

  const objects_left = JSON.stringify([...new Set(objects.map(({ sha256 }) => sha256))]);
  const takedown = { digest: digestOfAd(adId), ad_id: adId, url: ad.url, reason, taken_down_at: now, objects_left };
  await tx.kysely.insertInto('takedowns').values(takedown).execute();
  return takedown;
}

/** The store is outside the transaction, so the takedown lists its objects until they are gone. */
async function deleteObjects(
  { kysely }: Database,
  store: ObjectStore | undefined,
  { digest, ad_id, objects_left }: Row<'takedowns'>,
): Promise<Pick<Takedown, 'objects_deleted' | 'objects_kept'>> {
  const counts = { objects_deleted: 0, objects_kept: 0 };
  const hashes: string[] = JSON.parse(objects_left ?? '[]');
  if (!store && hashes.length > 0) return counts;
  for (const hash of hashes) {
    const cited = await kysely.selectFrom('object_refs').select('ad_id').where('sha256', '=', hash).limit(1).execute();
    if (cited.length === 0) await store?.delete(hash);
    counts[cited.length === 0 ? 'objects_deleted' : 'objects_kept'] += 1;
  }
  await kysely
    .updateTable('takedowns')
    .set({ objects_left: null })
    .where('digest', '=', digest)
    .where('ad_id', '=', ad_id)
    .execute();
  return counts;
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
  const row = await database.transaction((tx) => eraseAd(tx, adId, given.reason, database.now()));
  const { ad_id, url, reason, taken_down_at } = row;
  return {
    ad_id,
    url,
    reason,
    taken_down_at: isoTime(taken_down_at),
    ...(await deleteObjects(database, objects, row)),
  };
}
