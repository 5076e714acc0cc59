import type { Database } from '@jobcache/database';
import { decodeCursor, encodeCursor } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { canonicalJson } from '@jobcache/payload-vocabulary';
import { findAds, LIVE_STATUSES, wordFinder } from '@jobcache/search';
import { readFilter } from './filters.js';
import { hitOf } from './hits.js';
import { type SearchQuery, searchQuerySchema } from './queries.js';
import type { SearchReply } from './replies.js';
import { identityOf } from './views.js';

/** Finds the ads that meet `q` and pass the filters. It sees every write that committed before it. */
export async function searchAds(database: Database, query: SearchQuery = {}): Promise<SearchReply> {
  const { cursor, limit, facets = [], ...asked } = parseOrRefuse(searchQuerySchema, query);
  const scope = canonicalJson(asked);
  const [tier = 0, order = Number.POSITIVE_INFINITY] = cursor ? decodeCursor(scope, cursor) : [];
  const filter = await readFilter(database, asked, LIVE_STATUSES);
  const { results, next, words, ...found } = await findAds(database, {
    ...asked,
    filter,
    facets,
    after: [tier, order],
    limit,
  });
  const [findWord, now] = [wordFinder(words), database.now()];
  return {
    results: results.map(([best, ...others]) => ({ ...hitOf(best, findWord, now), folded: others.map(identityOf) })),
    next: next ? encodeCursor(scope, next) : null,
    ...found,
  };
}
