import { decodeFields, type Queries, type Row, sql } from '@jobcache/database';
import {
  decodeCell,
  PAYLOAD_KEYS,
  type Payload,
  type PayloadKey,
  type PayloadValues,
  resolvePayload,
} from '@jobcache/payload-vocabulary';
import type { AdState } from '@jobcache/trust';
import { isStanding, SHARED_KEYS, type SharedKey } from './roles/reduce-cells.js';

/** In order of precedence. A role row of any other origin is ignored. */
export const ROLE_ORIGINS = ['reducer', 'ad_propagation'] as const;
type Origin = (typeof ROLE_ORIGINS)[number];

/** An ad with its state and its role's rows, from one statement and so from one moment. */
export type AdRow = Row<'ads'> &
  Pick<Row<'ad_state'>, 'hashes' | 'provenance' | 'last_observed_at' | 'superseded_by'> &
  Record<`${Origin}_${SharedKey}${'' | '_ad_id'}`, string | null> & {
    propagated_at: number | null;
    /** Set by `fieldsOf`. */
    fields?: AdState['fields'];
  };

export interface RoleCell {
  key: SharedKey;
  json: string;
  origin: Origin;
  source: AdRow;
}

export interface LoadedAd {
  row: AdRow;
  payload: Partial<PayloadValues>;
  inherited: RoleCell[];
}

const IDS_PER_STATEMENT = 500;

const COLUMNS = sql.raw(
  [
    ...['ad_id', 'role_id', 'url', 'language', 'created_at', 'updated_at', ...PAYLOAD_KEYS]
      .filter((name) => name !== 'description')
      .map((name) => `ads.${name}`),
    'provenance',
    'last_observed_at',
    'superseded_by',
    'ad_propagation.updated_at as propagated_at',
    ...ROLE_ORIGINS.flatMap((origin) =>
      SHARED_KEYS.flatMap((key) => [key, `${key}_ad_id`]).map((name) => `${origin}.${name} as ${origin}_${name}`),
    ),
  ].join(', '),
);
const ROLE_JOINS = sql.raw(
  ROLE_ORIGINS.map(
    (origin) =>
      `left join role_payloads as ${origin} on ${origin}.role_id = ads.role_id and ${origin}.origin = '${origin}'`,
  ).join(' '),
);

async function selectAds({ select, seam }: Queries, adIds: readonly string[], as: 'ad' | 'source'): Promise<AdRow[]> {
  // No description is inherited, and a source's may be long where the ad's is short.
  const description = sql.raw(as === 'ad' ? 'ads.description' : 'null');
  const rows: AdRow[] = [];
  for (let start = 0; start < adIds.length; start += IDS_PER_STATEMENT) {
    const wanted = seam.anyKey('ads.ad_id', adIds.slice(start, start + IDS_PER_STATEMENT));
    const found = await select(sql<AdRow>`select ${COLUMNS}, ${description} as description,
        ${seam.hex('hashes')} as hashes
      from ads join ad_state on ad_state.ad_id = ads.ad_id ${ROLE_JOINS}
      where ${wanted} and taken_down = 0`);
    rows.push(...found);
  }
  return rows;
}

type Siblings = ReadonlyMap<string, AdRow>;

/** A role's cell counts only while the sibling that it came from still holds that value, and still stands. */
function currentCell(row: AdRow, key: SharedKey, origin: Origin, ads: Siblings): RoleCell | undefined {
  const json = row[`${origin}_${key}`];
  if (json === null) return undefined;
  const source = ads.get(row[`${origin}_${key}_ad_id`] ?? '');
  return source?.role_id === row.role_id && source[key] === json && isStanding(source)
    ? { key, json, origin, source }
    : undefined;
}

/** The reducer's cell wins. It would never pass over the last write of an open ad, though, so then it is just behind. */
export function roleCells(row: AdRow, keys: readonly SharedKey[], ads: Siblings): RoleCell[] {
  return keys.flatMap((key) => {
    const reduced = currentCell(row, key, 'reducer', ads);
    const propagated = currentCell(row, key, 'ad_propagation', ads);
    const overtaken = propagated && propagated.json !== reduced?.json;
    return (overtaken ? propagated : (reduced ?? propagated)) ?? [];
  });
}

export function payloadOf(role: readonly RoleCell[], row?: AdRow): Partial<PayloadValues> {
  const ad: Partial<Record<PayloadKey, unknown>> = {};
  for (const key of PAYLOAD_KEYS) if (row?.[key]) ad[key] = decodeCell(row[key]);
  const cells = Object.fromEntries(role.map(({ key, json }) => [key, decodeCell(json)]));
  return resolvePayload({ role: cells, ad: ad as Payload }).payload;
}

const lackedKeys = (row: AdRow): SharedKey[] => SHARED_KEYS.filter((key) => row[key] === null);

/** The ads that are served, by id, each with what it inherits. Every read resolves its ads here. */
export async function loadAds(
  queries: Queries,
  adIds: Iterable<string>,
  superseded?: 'superseded too',
): Promise<Map<string, LoadedAd>> {
  const rows = (await selectAds(queries, [...new Set(adIds)], 'ad')).filter(
    (row) => superseded || row.superseded_by === null,
  );
  const known = new Map(rows.map((row) => [row.ad_id, row]));
  const sources = new Set<string>();
  for (const row of rows) {
    for (const key of lackedKeys(row)) {
      for (const origin of ROLE_ORIGINS) {
        const source = row[`${origin}_${key}_ad_id`];
        if (source && !known.has(source)) sources.add(source);
      }
    }
  }
  for (const row of await selectAds(queries, [...sources], 'source')) known.set(row.ad_id, row);
  return new Map(
    rows.map((row) => {
      const inherited = roleCells(row, lackedKeys(row), known);
      return [row.ad_id, { row, inherited, payload: payloadOf(inherited, row) }];
    }),
  );
}

/** The hash and provenance of each of an ad's own cells. Decoded on demand, as search and export need none. */
export function fieldsOf(row: AdRow): AdState['fields'] {
  row.fields ??= decodeFields(row);
  return row.fields;
}
