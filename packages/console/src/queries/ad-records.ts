import type { Database, Queries, Row } from '@jobcache/database';
import { CLEARED_JSON } from '@jobcache/payload-vocabulary';
import { type AdView, readAd } from '@jobcache/reads';
import { unknownAd } from '@jobcache/review/internal';

export const UNTITLED = 'Untitled ad';

/** The ad as readers see it, with what it inherits. */
export async function getAd(database: Database, adId: string): Promise<AdView> {
  const ad = await readAd(database, adId);
  if (!ad) throw unknownAd();
  return ad;
}

export async function titlesOf({ kysely, seam }: Queries, adIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await kysely.selectFrom('ads').select(['ad_id', 'title']).where(seam.anyOf('ad_id', adIds)).execute();
  return new Map(rows.map((row) => [row.ad_id, titleOf(row)]));
}

export const titleOf = ({ title }: Pick<Row<'ads'>, 'title'>): string =>
  title === null || title === CLEARED_JSON ? UNTITLED : JSON.parse(title);
