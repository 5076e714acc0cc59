import { MAX_ROWS, PRESSURE_PAGES, RETENTION_SECONDS } from './limits.js';
import type { Store } from './store.js';

const PRESSURE_BATCH_ROWS = 64;

export interface Eviction {
  bins: number;
  sources: number;
  /** The time of the newest log record whose key was lost, or 0. */
  chargedThrough: number;
}

/** Losing a source raises the floor to now, or further if a log's clock ran ahead of ours. */
export function recordEviction(store: Store, now: number, { bins, sources, chargedThrough }: Eviction): void {
  const before = store.get('retention');
  const floor = before?.telemetry_floor ?? 0;
  store.merge('retention', {
    bins_evicted: (before?.bins_evicted ?? 0) + bins,
    sources_evicted: (before?.sources_evicted ?? 0) + sources,
    telemetry_floor: Math.max(floor, chargedThrough, sources > 0 ? now : 0),
    charged_through: Math.max(before?.charged_through ?? floor, chargedThrough),
    at: now,
  });
}

/**
 * Evicts by count, age and byte pressure in a commit of its own, so that it holds even if the next sample fails.
 * Jobs and schedules are never touched, and report receipts go by count alone.
 */
export function evict(store: Store, now: number): Eviction {
  const overdue = (table: 'bins' | 'sources'): number =>
    Math.max(store.count(table) - MAX_ROWS[table], store.count(table, now - RETENTION_SECONDS));

  return store.write(() => {
    store.deleteOldest('reports', store.count('reports') - MAX_ROWS.reports);
    let bins = store.deleteOldest('bins', overdue('bins')).length;
    const sources = store.deleteOldest('sources', overdue('sources'));
    while (store.usedPages() > PRESSURE_PAGES) {
      if (store.count('bins') > 0) bins += store.deleteOldest('bins', PRESSURE_BATCH_ROWS).length;
      else if (store.count('sources') > 0) sources.push(...store.deleteOldest('sources', PRESSURE_BATCH_ROWS));
      else break;
    }
    const chargedThrough = sources.reduce(
      (newest, source) => Math.max(newest, (source.kind ? 0 : source.watermark) ?? 0),
      0,
    );
    const eviction = { bins, sources: sources.length, chargedThrough };
    if (bins + sources.length > 0) recordEviction(store, now, eviction);
    store.vacuumSome();
    return eviction;
  });
}
