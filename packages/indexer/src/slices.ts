import { type Queries, sql } from '@jobcache/database';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';

/** A step of ordinary ads fits. One of the longest would take hundreds of megabytes at once. */
export const BYTES_TO_INDEX = 2 * 2 ** 20;
/** Many reads are under way together, and each takes ten times its slice while it writes it out. */
const BYTES_TO_READ = 2 ** 19;
/** So few ads, as on a page of search, are not worth a statement to weigh them. */
const FEW_ADS = 20;

const PAYLOAD_BYTES = sql.raw(PAYLOAD_KEYS.map((key) => `coalesce(octet_length(${key}), 0)`).join(' + '));

/** Each slice ends with the item that fills it, so none is empty. */
export function splitByBytes<Item>(
  items: readonly Item[],
  bytesOf: (item: Item) => number,
  maxBytes: number,
): Item[][] {
  const slices: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    if (bytes >= maxBytes) {
      slices.push([]);
      bytes = 0;
    }
    slices.at(-1)?.push(item);
    bytes += bytesOf(item);
  }
  return slices;
}

/** Splits the items, in their order, by the size of their ads' values, which it does not read. */
export async function slicesOf<Item>(
  { select, seam }: Queries,
  items: readonly Item[],
  adIdsOf: (item: Item) => readonly string[],
  maxBytes: number = BYTES_TO_READ,
): Promise<Item[][]> {
  const adIds = items.flatMap(adIdsOf);
  const rows =
    adIds.length <= FEW_ADS
      ? []
      : await select(sql<{ ad_id: string; bytes: number }>`select ad_id, ${PAYLOAD_BYTES} as bytes
          from ads where ${seam.anyKey('ad_id', [...new Set(adIds)])}`);
  const sizes = new Map(rows.map((row) => [row.ad_id, row.bytes]));
  return splitByBytes(items, (item) => adIdsOf(item).reduce((sum, adId) => sum + (sizes.get(adId) ?? 0), 0), maxBytes);
}
