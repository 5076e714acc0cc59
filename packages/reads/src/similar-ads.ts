import { type Database, termIndex } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { filterOf, LIVE_STATUSES } from './filters.js';
import { catchUp } from './follower.js';
import { hitOf, readEntries } from './hits.js';
import { readHead } from './index-ads.js';
import { loadAds } from './load-ads.js';
import { type SimilarQuery, similarQuerySchema } from './queries.js';
import type { SimilarReply } from './replies.js';
import { bandTerms, decodeVector, dot, spaceTerm } from './vectors.js';

/** The most ads that one request compares. Up to this many ads with the model, the answer is exact. */
export const SIMILAR_CANDIDATES = 2_000;

async function readVectors(
  { kysely, seam }: Database,
  adIds: readonly string[],
  model: string | undefined,
): Promise<{ ad_id: string; model: string; vector: Float32Array }[]> {
  const rows = await kysely
    .selectFrom('ad_vectors')
    .select(['ad_id', 'model', seam.hex('vector').as('vector')])
    .where(seam.anyKey('ad_id', adIds))
    .$if(model !== undefined, (select) => select.where('model', '=', model ?? ''))
    .orderBy('model')
    .execute();
  return rows.map((row) => ({ ...row, vector: decodeVector(row.vector) }));
}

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
  const behind = await catchUp(database);
  const [own] = await readVectors(database, [adId], wanted);
  if (!own) return { model: null, results: [], candidates: 0, behind };
  const { model, vector } = own;

  // First the ads that hash near this one, and then the newest.
  const top = (await readHead(database)).last_doc_id + 1;
  const docIds = new Set<number>();
  for (const terms of [bandTerms(model, vector), [spaceTerm(model, vector)]]) {
    if (docIds.size === SIMILAR_CANDIDATES) break;
    const newest = await termIndex(database).newest({ all: [terms, ...filter.terms] }, top, SIMILAR_CANDIDATES);
    for (const docId of newest) if (docIds.size < SIMILAR_CANDIDATES) docIds.add(docId);
  }
  const entries = (await readEntries(database, [...docIds])).filter((entry) => !filter.rulesOut(entry.valid_through));
  const jobOf = new Map(entries.map((entry) => [entry.ad_id, entry.job_id]));
  jobOf.delete(adId);
  const ranked = (await readVectors(database, [...jobOf.keys()], model))
    .map((other) => ({ ad_id: other.ad_id, similarity: dot(vector, other.vector) }))
    .sort((a, b) => b.similarity - a.similarity || (a.ad_id < b.ad_id ? -1 : 1));

  const self = await database.kysely
    .selectFrom('ad_index')
    .select('job_id')
    .where('ad_id', '=', adId)
    .executeTakeFirst();
  const shown = new Set([self?.job_id]);
  const results: SimilarReply['results'] = [];
  for (let start = 0; start < ranked.length && results.length < limit; start += 2 * limit) {
    const nearest = ranked.slice(start, start + 2 * limit);
    const ads = await loadAds(
      database,
      nearest.map((other) => other.ad_id),
    );
    for (const { ad_id, similarity } of nearest) {
      const ad = ads.get(ad_id);
      if (!ad || !filter.accepts(ad) || shown.has(jobOf.get(ad_id))) continue;
      shown.add(jobOf.get(ad_id));
      results.push({ ...hitOf(ad, new Set(), now), similarity: Number(similarity.toFixed(6)) });
    }
  }
  return { model, results: results.slice(0, limit), candidates: ranked.length, behind };
}
