import { insertRows, type Queries, type Row, type TermDocument, termIndex } from '@jobcache/database';
import type { LoadedAd } from '../load-ads.js';
import { readChunks, readDirections } from './search-records.js';
import { termsOf } from './terms.js';
import { bandTerms, encodeVector, spaceTerm } from './vectors.js';

const VECTORS_PER_STATEMENT = 200;

export async function writeSearchIndex(
  tx: Queries,
  rows: readonly Row<'ad_index'>[],
  replaced: readonly Row<'ad_index'>[],
  ads: ReadonlyMap<string, LoadedAd>,
): Promise<void> {
  const [chunks, directions] = await Promise.all([readChunks(tx, ads), readDirections(tx, ads)]);
  const documents: TermDocument[] = [];
  const vectors: Row<'ad_vectors'>[] = [];
  for (const { ad_id, doc_id } of rows) {
    const ad = ads.get(ad_id);
    if (!ad) continue;
    const terms: string[] = [];
    for (const [model, vector] of directions.get(ad_id) ?? []) {
      terms.push(spaceTerm(model, vector), ...bandTerms(model, vector));
      vectors.push({ ad_id, model, vector: encodeVector(vector) });
    }
    const texts = chunks.get(ad_id)?.map((chunk) => chunk.text);
    documents.push({ doc_id, terms: terms.concat(termsOf(ad.row.language, ad.payload, texts)) });
  }
  if (replaced.length > 0) {
    const adIds = replaced.map((row) => row.ad_id);
    await tx.kysely.deleteFrom('ad_vectors').where(tx.seam.anyOf('ad_id', adIds)).execute();
  }
  const gone = replaced.filter((row) => !ads.has(row.ad_id)).map((row) => row.doc_id);
  if (gone.length > 0) await termIndex(tx).remove(gone);
  await termIndex(tx).put(documents);
  while (vectors.length > 0) await insertRows(tx, 'ad_vectors', vectors.splice(0, VECTORS_PER_STATEMENT)).execute();
}
