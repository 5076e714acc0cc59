import { isoTime } from '@jobcache/database';
import { type AdRow, fieldsOf, type LoadedAd, type RoleCell, statusOf } from '@jobcache/indexer/internal';
import { CLEARED_JSON, PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { isFresh, type Provenance } from '@jobcache/trust';
import type { AdIdentity, AdRecord, AdView, CellView } from './replies.js';

export function identityOf({ row: { ad_id, role_id, url, language } }: LoadedAd): AdIdentity {
  return { ad_id, role_id, url, language };
}

export function recordOf(ad: LoadedAd, now: number): AdRecord {
  const { row, payload } = ad;
  return Object.assign(identityOf(ad), {
    status: statusOf(ad, now),
    payload,
    created_at: isoTime(row.created_at),
    updated_at: isoTime(row.updated_at),
    last_observed_at: isoTime(row.last_observed_at),
  });
}

export function cellsOf(role: readonly RoleCell[], own: AdRow | undefined, now: number): AdView['cells'] {
  const cells: AdView['cells'] = {};
  // Most of an ad's cells share one provenance, and formatting times is the dearest part of a look-up.
  const times = new Map<Provenance, [string, string]>();
  const add = (key: PayloadKey, source: AdRow, origin: CellView['origin']): void => {
    const field = fieldsOf(source).get(key);
    if (!field) return;
    const { provenance } = field;
    const formatted = times.get(provenance) ?? [isoTime(provenance.written_at), isoTime(provenance.confirmed_at)];
    times.set(provenance, formatted);
    cells[key] = {
      level: origin ? 'role' : 'ad',
      origin,
      source_ad_id: source.ad_id,
      cleared: source[key] === CLEARED_JSON,
      value_hash: field.hash,
      writer: provenance.writer,
      adapter: provenance.adapter,
      written_at: formatted[0],
      confirmer: provenance.confirmer,
      confirmed_at: formatted[1],
      corroborated: provenance.corroborated,
      disputed: field.contention?.open ?? false,
      fresh: isFresh(key, provenance.confirmed_at, now),
    };
  };
  if (own) for (const key of PAYLOAD_KEYS) add(key, own, null);
  for (const { key, source, origin } of role) add(key, source, origin);
  return cells;
}

export function viewOf(ad: LoadedAd, now: number): AdView {
  return Object.assign(recordOf(ad, now), {
    superseded_by: ad.row.superseded_by ?? undefined,
    cells: cellsOf(ad.inherited, ad.row, now),
  });
}
