/* What is stored about one ad. Each read is by its key, or by the key range of its URL's digest. */

import { columnsOf, type DisputeRecord, decodeDispute, keyRange, type Queries, type Row } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { adapterKey, DEFAULT_ADAPTER, RefusedError } from '@jobcache/observation-schema';
import { isRefresh, mayRead, type TaskRow, type TaskSpec, tasksOfRoles } from '@jobcache/tasks/internal';

export function unknownAd(): RefusedError {
  return new RefusedError('unknown_ad', 'No ad has this id', 'ad_id');
}

export function digestOfAd(adId: string): string {
  const parsed = parseAdId(adId);
  if (!parsed) throw unknownAd();
  return parsed.digest;
}

export async function getAdRow({ kysely }: Queries, adId: string): Promise<Row<'ads'>> {
  const row = await kysely.selectFrom('ads').select(columnsOf('ads')).where('ad_id', '=', adId).executeTakeFirst();
  if (!row) throw unknownAd();
  return row;
}

export function findTakedown({ kysely }: Queries, adId: string): Promise<Row<'takedowns'> | undefined> {
  return kysely
    .selectFrom('takedowns')
    .select(columnsOf('takedowns'))
    .where('digest', '=', digestOfAd(adId))
    .where('ad_id', '=', adId)
    .executeTakeFirst();
}

/** The tasks that may read the ad, in the order of their ids. */
export async function tasksOfAd(queries: Queries, adId: string): Promise<TaskRow[]> {
  return (await tasksOfRoles(queries, [digestOfAd(adId)])).filter((task) => mayRead(task, adId));
}

/** Where and how a device reads the ad: as its refreshes do, or else at its own page. */
export async function placeOfAd(queries: Queries, ad: Row<'ads'>): Promise<Omit<TaskSpec, 'kind'>> {
  const refreshes = (await tasksOfAd(queries, ad.ad_id)).filter(isRefresh);
  const task = refreshes.find(({ ad_id }) => ad_id !== null) ?? refreshes[0];
  const place = task ?? { adapter: adapterKey(DEFAULT_ADAPTER), url: ad.url };
  return { ...place, digest: digestOfAd(ad.ad_id), language: ad.language };
}

/** Newest first. */
export async function disputesOfAd({ kysely }: Queries, adId: string): Promise<DisputeRecord[]> {
  const rows = await kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where(keyRange('dispute_id', digestOfAd(adId)))
    .where('ad_id', '=', adId)
    .execute();
  return rows.map(decodeDispute).sort((a, b) => b.opened_at - a.opened_at);
}

export async function getDispute({ kysely }: Queries, disputeId: string): Promise<DisputeRecord> {
  const row = await kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where('dispute_id', '=', disputeId)
    .executeTakeFirst();
  if (!row) throw new RefusedError('unknown_dispute', 'No dispute has this id', 'dispute_id');
  return decodeDispute(row);
}
