import type { Database } from '@jobcache/database';
import { decodeCursor, encodeCursor } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { canonicalJson, spellingsOf } from '@jobcache/payload-vocabulary';
import { filterOf, findAds, LIVE_STATUSES } from '@jobcache/search';
import { hitOf } from './hits.js';
import { type SearchQuery, searchQuerySchema } from './queries.js';
import type { SearchReply } from './replies.js';
import { identityOf } from './views.js';

/** Finds the ads that hold every word of `q` and pass the filters. It sees every write that committed before it. */
export async function searchAds(database: Database, query: SearchQuery = {}): Promise<SearchReply> {
  const { cursor, limit, ...asked } = parseOrRefuse(searchQuerySchema, query);
  const scope = canonicalJson(asked);
  const [tier = 0, doc_id = Number.POSITIVE_INFINITY] = cursor ? decodeCursor(scope, cursor) : [];
  const now = database.now();
  const filter = filterOf(asked, LIVE_STATUSES, now);
  const words = spellingsOf(asked.q);
  if (words.length === 0 && asked.q.trim()) return { results: [], next: null, behind: false };

  const { found, last, behind } = await findAds(database, {
    words,
    filter,
    fold: asked.fold,
    after: { tier, doc_id },
    limit,
  });
  const spellings = new Set(words.flat());
  return {
    results: found.slice(0, limit).map(([best, ...others]) => ({
      ...hitOf(best.ad, spellings, now),
      folded: others.map(({ ad }) => identityOf(ad)),
    })),
    next: last ? encodeCursor(scope, [last.tier, last.doc_id]) : null,
    behind,
  };
}
