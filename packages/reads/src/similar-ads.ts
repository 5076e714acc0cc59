import type { Database } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { loadAds } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { findSimilar, LIVE_STATUSES } from '@jobcache/search';
import { readFilter } from './filters.js';
import { hitOf, shownAds } from './hits.js';
import { type SimilarQuery, similarQuerySchema } from './queries.js';
import type { SimilarReply } from './replies.js';

/** Other jobs by their embeddings or else their words, the nearest first. Undefined if there is no such ad. */
export async function similarAds(
  database: Database,
  adId: string,
  query: SimilarQuery = {},
): Promise<SimilarReply | undefined> {
  const { model, limit, ...filters } = parseOrRefuse(similarQuerySchema, query);
  const filter = await readFilter(database, filters, LIVE_STATUSES);
  const own = parseAdId(adId) && (await loadAds(database, [adId])).get(adId);
  if (!own) return undefined;
  const { nearest, ...found } = await findSimilar(database, own, { model, filter, limit });
  const now = database.now();
  const results: SimilarReply['results'] = [];
  for await (const ad of shownAds(database, [...nearest.keys()], filter))
    results.push(
      Object.assign(
        hitOf(ad, () => -1, now),
        { similarity: nearest.get(ad.row.ad_id) ?? 0 },
      ),
    );
  return { ...found, results };
}
