import type { Database } from '@jobcache/database';
import { InvalidUrlError, languageOfUrl, parseAdId, roleIdFromUrl } from '@jobcache/identity';
import { adIdsOfRoles, type LoadedAd, loadAds } from '@jobcache/indexer/internal';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { type LookupRequest, lookupRequestSchema, type UrlQuery, urlQuerySchema } from './queries.js';
import type { AdView, LookupReply } from './replies.js';
import { viewOf } from './views.js';

export const UNKNOWN_AD = { code: 'unknown_ad', message: 'No ad has this id or URL' };

const isAdId = (text: string | undefined): text is string => parseAdId(text ?? '') !== undefined;

/** The ad that a superseded one's page gives now. Successors are of one role, and never form a circle. */
async function latestOf(database: Database, ad: LoadedAd | undefined): Promise<LoadedAd | undefined> {
  const successor = ad?.row.superseded_by;
  return successor ? latestOf(database, (await loadAds(database, [successor], 'superseded too')).get(successor)) : ad;
}

/**
 * An ad with what it inherits from its role, and each cell's level, provenance and freshness. A superseded ad answers
 * with its successor.
 */
export async function readAd(database: Database, adId: string): Promise<AdView | undefined> {
  const ad = isAdId(adId)
    ? await latestOf(database, (await loadAds(database, [adId], 'superseded too')).get(adId))
    : undefined;
  return ad && viewOf(ad, database.now());
}

/** Best first: by the languages asked for, by what the URL says, then open ads, known languages and fuller ads. */
export function byPreference(ads: readonly LoadedAd[], languages: readonly string[] = [], url = ''): LoadedAd[] {
  if (ads.length < 2) return [...ads];
  const named = languageOfUrl(url);
  const ranksOf = ({ row, payload }: LoadedAd): number[] => [
    languages.includes(row.language) ? languages.indexOf(row.language) : languages.length,
    Number(row.language !== named),
    Number(row.superseded_by !== null),
    Number(row.url !== url),
    Number(payload.listing_status === 'closed'),
    Number(row.language === 'und'),
    Number(payload.description === undefined),
  ];
  return ads
    .map((ad) => ({ ad, ranks: ranksOf(ad) }))
    .sort(
      (a, b) =>
        a.ranks.map((rank, index) => rank - (b.ranks[index] ?? 0)).find(Boolean) ??
        (a.ad.row.ad_id < b.ad.row.ad_id ? -1 : 1),
    )
    .map(({ ad }) => ad);
}

function roleOfUrl(url: string): string | InvalidUrlError {
  try {
    return roleIdFromUrl(url);
  } catch (error) {
    if (error instanceof InvalidUrlError) return error;
    throw error;
  }
}

/** One result for each item, in order. An item that finds nothing says why, and does not fail the others. */
export async function lookUpAds(database: Database, request: LookupRequest): Promise<LookupReply> {
  const { items, language } = parseOrRefuse(lookupRequestSchema, request);
  const roles = items.map(({ url }) => (url === undefined ? undefined : roleOfUrl(url)));
  const siblings = await adIdsOfRoles(
    database,
    roles.filter((role) => typeof role === 'string'),
  );
  const candidates = items.map(({ ad_id }, index) => {
    const role = roles[index];
    return typeof role === 'string' ? (siblings.get(role) ?? []) : [ad_id].filter(isAdId);
  });
  const ads = await loadAds(database, candidates.flat(), 'superseded too');
  const now = database.now();
  const results = items.map(async (item, index) => {
    const role = roles[index];
    if (role instanceof Error) return { ad: null, error: { code: 'invalid_url', message: role.message, path: 'url' } };
    const found = candidates[index]?.flatMap((adId) => ads.get(adId) ?? []) ?? [];
    const best = await latestOf(
      database,
      byPreference(found, [...(item.language ?? []), ...(language ?? [])], item.url)[0],
    );
    return best ? { ad: viewOf(best, now) } : { ad: null, error: UNKNOWN_AD };
  });
  return { results: await Promise.all(results) };
}

/** The ad at any spelling of a URL, in the best of the languages that the cache has. */
export async function readAdByUrl(database: Database, query: UrlQuery): Promise<AdView | undefined> {
  const [result] = (await lookUpAds(database, { items: [parseOrRefuse(urlQuerySchema, query)] })).results;
  if (result?.error?.code === 'invalid_url') throw new RefusedError('invalid_url', result.error.message, 'url');
  return result?.ad ?? undefined;
}
