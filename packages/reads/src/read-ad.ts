import type { Database } from '@jobcache/database';
import { InvalidUrlError, languageOfUrl, parseAdId, roleIdFromUrl } from '@jobcache/identity';
import { adIdsOfRoles, type LoadedAd, loadAds, slicesOf } from '@jobcache/indexer/internal';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import type { InferOutput } from 'valibot';
import { type LookupRequest, lookupRequestSchema, type UrlQuery, urlQuerySchema } from './queries.js';
import type { AdView, LookupReply } from './replies.js';
import { viewOf } from './views.js';

export const UNKNOWN_AD = { code: 'unknown_ad', message: 'No ad has this id or URL' };
export const LOOKUPS_PER_PART = 250;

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

type Item = InferOutput<typeof lookupRequestSchema>['items'][number];

/** An item with the ads that it may mean. */
interface Asked {
  item: Item;
  adIds: string[];
  invalid?: InvalidUrlError;
}

async function candidatesOf(database: Database, items: readonly Item[]): Promise<Asked[]> {
  const roles = items.map(({ url }) => (url === undefined ? undefined : roleOfUrl(url)));
  const siblings = await adIdsOfRoles(
    database,
    roles.filter((role) => typeof role === 'string'),
  );
  return items.map((item, index) => {
    const role = roles[index];
    if (role instanceof Error) return { item, adIds: [], invalid: role };
    return { item, adIds: role === undefined ? [item.ad_id].filter(isAdId) : (siblings.get(role) ?? []) };
  });
}

async function resultsOf(
  database: Database,
  asked: readonly Asked[],
  languages: readonly string[],
): Promise<LookupReply['results']> {
  const ads = await loadAds(
    database,
    asked.flatMap(({ adIds }) => adIds),
    'superseded too',
  );
  const now = database.now();
  const results = asked.map(async ({ item, adIds, invalid }) => {
    if (invalid) return { ad: null, error: { code: 'invalid_url', message: invalid.message, path: 'url' } };
    const found = adIds.flatMap((adId) => ads.get(adId) ?? []);
    const best = await latestOf(database, byPreference(found, [...(item.language ?? []), ...languages], item.url)[0]);
    return best ? { ad: viewOf(best, now) } : { ad: null, error: UNKNOWN_AD };
  });
  return Promise.all(results);
}

/** The results of `lookUpAds`, a few at a time, so that a caller need not hold them all. */
export async function* lookUpInParts(
  database: Database,
  request: LookupRequest,
): AsyncGenerator<LookupReply['results']> {
  const { items, language = [] } = parseOrRefuse(lookupRequestSchema, request);
  for (const slice of await slicesOf(database, await candidatesOf(database, items), ({ adIds }) => adIds)) {
    for (let start = 0; start < slice.length; start += LOOKUPS_PER_PART)
      yield resultsOf(database, slice.slice(start, start + LOOKUPS_PER_PART), language);
  }
}

/** One result for each item, in order. An item that finds nothing says why, and does not fail the others. */
export async function lookUpAds(database: Database, request: LookupRequest): Promise<LookupReply> {
  const results: LookupReply['results'] = [];
  for await (const part of lookUpInParts(database, request)) results.push(...part);
  return { results };
}

/** The ad at any spelling of a URL, in the best of the languages that the cache has. */
export async function readAdByUrl(database: Database, query: UrlQuery): Promise<AdView | undefined> {
  const [result] = (await lookUpAds(database, { items: [parseOrRefuse(urlQuerySchema, query)] })).results;
  if (result?.error?.code === 'invalid_url') throw new RefusedError('invalid_url', result.error.message, 'url');
  return result?.ad ?? undefined;
}
