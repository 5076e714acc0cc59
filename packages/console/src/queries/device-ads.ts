/*
 * The ads that hold a device's values. An index by device would have to be written by every new ad, so a page
 * looks through a stretch of the ads instead, and says where the next one starts.
 */
import { type Database, decodeFields, sql } from '@jobcache/database';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { PAGE_LENGTH, type Page } from './lists.js';

export const ADS_SEARCHED = 50_000;

export interface WrittenAd {
  ad_id: string;
  fields: PayloadKey[];
  written_at: number;
}

export async function listAdsOfDevice(
  { kysely, seam }: Database,
  deviceId: string,
  after = '',
): Promise<Page<WrittenAd>> {
  const onward = kysely.selectFrom('ad_state').where('ad_id', '>', after).orderBy('ad_id');
  const end = await onward
    .select('ad_id')
    .limit(1)
    .offset(ADS_SEARCHED - 1)
    .executeTakeFirst();
  const rows = await onward
    .select(['ad_id', seam.hex('hashes').as('hashes'), 'provenance'])
    .where('ad_id', '<=', end?.ad_id ?? '~')
    // A writer is followed by its adapter, and a confirmer by a number.
    .where(sql<boolean>`provenance like ${`%"${deviceId}","%`}`)
    .limit(PAGE_LENGTH + 1)
    .execute();
  const items = rows.slice(0, PAGE_LENGTH).map((row) => {
    const own = [...decodeFields(row)].filter(([, { provenance }]) => provenance.writer === deviceId);
    const written_at = Math.max(...own.map(([, { provenance }]) => provenance.written_at));
    return { ad_id: row.ad_id, fields: own.map(([field]) => field), written_at };
  });
  return { items, next: rows.length > PAGE_LENGTH ? items.at(-1)?.ad_id : end?.ad_id };
}
