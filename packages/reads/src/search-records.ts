import type { Queries, Row } from '@jobcache/database';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { fieldsOf, type LoadedAd } from './load-ads.js';
import { decodeVector, meanDirection } from './vectors.js';

/** What devices sent for search to use, as far as it still describes the ad. */
export interface SearchRecords {
  chunks: string[];
  /** One unit vector for each model. */
  vectors: Map<string, Float32Array>;
}

type Basis = Pick<Row<'search_chunks'>, 'ad_id' | 'field' | 'value_hash'>;

export async function readSearchRecords(
  { kysely, seam }: Queries,
  ads: ReadonlyMap<string, LoadedAd>,
): Promise<Map<string, SearchRecords>> {
  const ofAds = seam.anyOf('ad_id', [...ads.keys()]);
  const basis = ['ad_id', 'field', 'value_hash'] as const;
  const [chunks, embeddings] = await Promise.all([
    kysely
      .selectFrom('search_chunks')
      .select([...basis, 'text'])
      .where(ofAds)
      .execute(),
    kysely
      .selectFrom('embeddings')
      .select([...basis, 'model', seam.hex('vector').as('vector')])
      .where(ofAds)
      .orderBy('created_at', 'desc')
      .orderBy('record_key')
      .execute(),
  ]);
  // A record that came without its field's value names no hash, and so cannot go out of date.
  const isCurrent = ({ ad_id, field, value_hash }: Basis): boolean => {
    const ad = ads.get(ad_id);
    return ad !== undefined && (!value_hash || fieldsOf(ad.row).get(field as PayloadKey)?.hash === value_hash);
  };

  const records = new Map<string, SearchRecords>();
  const recordsOf = (adId: string): SearchRecords => {
    const found = records.get(adId) ?? { chunks: [], vectors: new Map() };
    records.set(adId, found);
    return found;
  };
  for (const { ad_id, text } of chunks.filter(isCurrent)) recordsOf(ad_id).chunks.push(text);

  const groups = new Map<string, { ad_id: string; model: string; vectors: Float32Array[] }>();
  for (const { ad_id, model, vector: hex } of embeddings.filter(isCurrent)) {
    const vector = decodeVector(hex);
    const group = groups.get(`${ad_id} ${model}`);
    if (!group) groups.set(`${ad_id} ${model}`, { ad_id, model, vectors: [vector] });
    // If one model's vectors differ in length, the newest sets it.
    else if (group.vectors[0]?.length === vector.length) group.vectors.push(vector);
  }
  for (const { ad_id, model, vectors } of groups.values()) {
    const direction = meanDirection(vectors);
    if (direction) recordsOf(ad_id).vectors.set(model, direction);
  }
  return records;
}
