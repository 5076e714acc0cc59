import type { Database } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { loadAds } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { filterOf, findSimilar, LIVE_STATUSES } from '@jobcache/search';
import { hitOf } from './hits.js';
import { type SimilarQuery, similarQuerySchema } from './queries.js';
import type { SimilarReply } from './replies.js';

/** Other jobs by the cosine of their embeddings, the nearest first. Undefined if there is no such ad. */
export async function similarAds(
  database: Database,
  adId: string,
  query: SimilarQuery = {},
): Promise<SimilarReply | undefined> {
  const { model: wanted, limit, ...filters } = parseOrRefuse(similarQuerySchema, query);
  const now = database.now();
  const filter = filterOf(filters, LIVE_STATUSES, now);
  if (!parseAdId(adId) || (await loadAds(database, [adId])).size === 0) return undefined;
  const found = await findSimilar(database, adId, { wanted, filter, limit });
  return {
    ...found,
    results: found.results.map(({ ad, similarity }) => ({ ...hitOf(ad, new Set(), now), similarity })),
  };
}
