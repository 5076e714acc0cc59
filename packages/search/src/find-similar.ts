import { type Database, termIndex } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { bandTerms, decodeVector, dot, type LoadedAd, loadAds, readHead, spaceTerm } from '@jobcache/indexer/internal';
import { readEntries } from './entries.js';
import type { Filter } from './filters.js';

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

interface Similar {
  model: string | null;
  results: { ad: LoadedAd; similarity: number }[];
  candidates: number;
  behind: boolean;
}

export async function findSimilar(
  database: Database,
  adId: string,
  { wanted, filter, limit }: { wanted: string | undefined; filter: Filter; limit: number },
): Promise<Similar> {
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
  const results: Similar['results'] = [];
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
      results.push({ ad, similarity: Number(similarity.toFixed(6)) });
    }
  }
  return { model, results: results.slice(0, limit), candidates: ranked.length, behind };
}
