import type { Database } from '@jobcache/database';
import { decodeCursor, encodeCursor } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { canonicalJson } from '@jobcache/payload-vocabulary';
import { findAds, LIVE_STATUSES, wordFinder } from '@jobcache/search';
import { readFilter } from './filters.js';
import { hitOf, shownAds } from './hits.js';
import { type SearchQuery, searchQuerySchema } from './queries.js';
import type { SearchReply, SearchResult } from './replies.js';
import { identityOf } from './views.js';

/** Finds the ads that meet `q` and pass the filters. It sees every write that committed before it. */
export async function searchAds(database: Database, query: SearchQuery = {}): Promise<SearchReply> {
  const { cursor, limit, facets = [], ...asked } = parseOrRefuse(searchQuerySchema, query);
  const scope = canonicalJson(asked);
  const [tier = 0, order = Number.POSITIVE_INFINITY] = cursor ? decodeCursor(scope, cursor) : [];
  const filter = await readFilter(database, asked, LIVE_STATUSES);
  const { jobs, next, words, ...found } = await findAds(database, {
    ...asked,
    filter,
    facets,
    after: [tier, order],
    limit,
  });
  const [findWord, now] = [wordFinder(words), database.now()];
  const jobOf = new Map(jobs.flatMap((adIds) => adIds.map((adId) => [adId, adIds])));
  const results = new Map<string[] | undefined, SearchResult>();
  for await (const ad of shownAds(database, jobs.flat(), filter)) {
    const job = jobOf.get(ad.row.ad_id);
    const result = results.get(job);
    if (result) result.folded.push(identityOf(ad));
    else results.set(job, Object.assign(hitOf(ad, findWord, now), { folded: [] }));
  }
  return { results: [...results.values()], next: next ? encodeCursor(scope, next) : null, ...found };
}
