import type { Queries, Row } from '@jobcache/database';
import { fieldsOf, type LoadedAd } from '@jobcache/indexer/internal';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { decodeVector, meanDirection } from './vectors.js';

/** One ad may have megabytes of embeddings. */
const ADS_PER_READ = 25;
const MAX_MODELS = 16;

type Ads = ReadonlyMap<string, LoadedAd>;
type Basis = Pick<Row<'search_chunks'>, 'ad_id' | 'field' | 'value_hash'>;

const BASIS = ['ad_id', 'field', 'value_hash'] as const;

/** A record that came without its field's value names no hash, and so cannot go out of date. */
function currentByAd<Item extends Basis>(ads: Ads, records: readonly Item[]): Map<string, Item[]> {
  const byAd = new Map<string, Item[]>();
  for (const record of records) {
    const { ad_id, field, value_hash } = record;
    const ad = ads.get(ad_id);
    if (!ad || (value_hash && fieldsOf(ad.row).get(field as PayloadKey)?.hash !== value_hash)) continue;
    if (!byAd.get(ad_id)?.push(record)) byAd.set(ad_id, [record]);
  }
  return byAd;
}

/** The search chunks that still describe each ad. */
export async function readChunks({ kysely, seam }: Queries, ads: Ads): Promise<Map<string, { text: string }[]>> {
  const chunks = kysely.selectFrom('search_chunks').select([...BASIS, 'text']);
  return currentByAd(ads, await chunks.where(seam.anyOf('ad_id', [...ads.keys()])).execute());
}

/** The embeddings come newest first. If one model's vectors differ in length, the newest sets it. */
function directionsOf(embeddings: readonly { model: string; vector: string }[]): Map<string, Float32Array> {
  const directions = new Map<string, Float32Array>();
  for (const name of [...new Set(embeddings.map(({ model }) => model))].slice(0, MAX_MODELS)) {
    const vectors = embeddings.filter(({ model }) => model === name).map(({ vector }) => decodeVector(vector));
    const direction = meanDirection(vectors.filter(({ length }) => length === vectors[0]?.length));
    if (direction) directions.set(name, direction);
  }
  return directions;
}

/** For each ad and model, the mean direction of the embeddings that still describe the ad. */
export async function readDirections(
  { kysely, seam }: Queries,
  ads: Ads,
): Promise<Map<string, Map<string, Float32Array>>> {
  const from = kysely.selectFrom('embeddings');
  const embedded = await from
    .select('ad_id')
    .distinct()
    .where(seam.anyOf('ad_id', [...ads.keys()]))
    .execute();
  const adIds = embedded.map((row) => row.ad_id);
  const directions = new Map<string, Map<string, Float32Array>>();
  while (adIds.length > 0) {
    const embeddings = await from
      .select([...BASIS, 'model', seam.hex('vector').as('vector')])
      .where(seam.anyOf('ad_id', adIds.splice(0, ADS_PER_READ)))
      .orderBy('created_at', 'desc')
      .orderBy('record_key')
      .execute();
    for (const [adId, current] of currentByAd(ads, embeddings)) directions.set(adId, directionsOf(current));
  }
  return directions;
}
