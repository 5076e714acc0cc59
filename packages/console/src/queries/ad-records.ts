import { columnsOf, type Database, type Queries, type Row } from '@jobcache/database';
import { adIdsOfRoles } from '@jobcache/indexer/internal';
import { CLEARED_JSON } from '@jobcache/payload-vocabulary';
import { type AdView, lookUpAds, readAd } from '@jobcache/reads';
import { unknownAd } from '@jobcache/review/internal';

export const UNTITLED = 'Untitled ad';
const MAX_SIBLINGS = 500;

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

export function takedownsAt({ kysely }: Queries, digest: string): Promise<Row<'takedowns'>[]> {
  return kysely.selectFrom('takedowns').select(columnsOf('takedowns')).where('digest', '=', digest).execute();
}

/** The standing ads of each role that has more than one. */
export async function readSiblings(database: Database, roleIds: readonly string[]): Promise<AdView[]> {
  const ids = [...(await adIdsOfRoles(database, roleIds)).values()].filter((ads) => ads.length > 1).flat();
  const { results } = await lookUpAds(database, { items: ids.slice(0, MAX_SIBLINGS).map((ad_id) => ({ ad_id })) });
  // A superseded ad answers with its successor.
  return results.flatMap(({ ad }, index) => (ad && ad.ad_id === ids[index] ? ad : []));
}

export async function sourceNames(
  { kysely, seam }: Queries,
  ids: readonly (string | null)[],
): Promise<Map<string | null, string>> {
  const wanted = seam.anyKey('source_id', [...new Set(ids.filter((id) => id !== null))]);
  const rows = await kysely.selectFrom('sources').select(['source_id', 'name']).where(wanted).execute();
  return new Map(rows.map(({ source_id, name }) => [source_id, name]));
}
