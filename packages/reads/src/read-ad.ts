import type { Queries } from '@jobcache/database';
import { decodeCell, PAYLOAD_KEYS, type PayloadValues, resolvePayload } from '@jobcache/payload-vocabulary';

export interface AdView {
  ad_id: string;
  role_id: string;
  url: string;
  language: string;
  payload: Partial<PayloadValues>;
}

export async function readAd({ kysely }: Queries, adId: string): Promise<AdView | undefined> {
  const row = await kysely
    .selectFrom('ads')
    .select(['ad_id', 'role_id', 'url', 'language', ...PAYLOAD_KEYS])
    .where('ad_id', '=', adId)
    .executeTakeFirst();
  if (!row) return undefined;
  const ad = Object.fromEntries(
    PAYLOAD_KEYS.flatMap((key) => (row[key] === null ? [] : [[key, decodeCell(row[key])]])),
  );
  return {
    ad_id: row.ad_id,
    role_id: row.role_id,
    url: row.url,
    language: row.language,
    payload: resolvePayload({ ad }).payload,
  };
}
