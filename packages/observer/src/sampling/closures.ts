import { secondsOf } from '@jobcache/native-logs';
import type { MetaRecords } from '@jobcache/observer-store';
import type { BinBatch } from './bins.js';
import { MAX_OWNERS, type Owner } from './owners.js';

const MAX_DEFERRED = 64;
const SUBJECT = { key: 'outcomes', name: 'recorded-task-closures', provider: 'owner', role: 'outcome' };
const OUTCOME_COUNTERS = new Map<string | null, string>([
  ['merged', 'merged_task_closures'],
  ['abandoned', 'abandoned_task_closures'],
]);

type Watermarks = MetaRecords['closures'];

export interface ClosureSample {
  startedAt: number;
  now: number;
  bins: BinBatch;
  coverage: Set<string>;
}

interface Counted {
  watermark: number;
  deferred: number[];
  merged: number;
}

function countOwner({ path, closures = [] }: Owner, before: Watermarks | undefined, sample: ClosureSample): Counted {
  const { startedAt, now, bins, coverage } = sample;
  const watermark = before?.by_owner[path];
  const floor = watermark === undefined ? before?.evicted_through : undefined;
  const counted: Counted = { watermark: watermark ?? 0, deferred: [], merged: 0 };
  const seen = new Set<number>();

  for (const { sequence, at: iso, task, outcome } of closures) {
    if (sequence === null) {
      coverage.add('closure_sequence_unknown');
      continue;
    }
    const isNew = sequence > (watermark ?? -1) || before?.deferred?.[path]?.includes(sequence);
    if (!isNew || seen.has(sequence)) continue;
    seen.add(sequence);
    counted.watermark = Math.max(counted.watermark, sequence);

    const at = secondsOf(iso);
    if (at < startedAt) continue;
    if (!(at <= now)) {
      coverage.add('closure_timestamp_unavailable_or_ahead');
      if (at > now && counted.deferred.length < MAX_DEFERRED) counted.deferred.push(sequence);
    } else if (floor !== undefined && at <= floor) coverage.add('closure_history_before_eviction_floor_excluded');
    else {
      const counter = OUTCOME_COUNTERS.get(outcome) ?? 'closure_outcome_unknown';
      bins.add({ ...SUBJECT, task }, at, { recorded_task_closures: 1, [counter]: 1 });
      if (outcome === 'merged') counted.merged++;
    }
  }
  return counted;
}

/** Counts each closure once, and returns the watermarks to be saved with the bins. */
export function countClosures(
  owners: Owner[],
  before: Watermarks | undefined,
  sample: ClosureSample,
): { watermarks: Watermarks; merged: number } {
  const byOwner = new Map(Object.entries(before?.by_owner ?? {}));
  const deferred = new Map(Object.entries(before?.deferred ?? {}));
  let merged = 0;

  // Every current owner moves to the recent end before any is evicted, even one whose closures cannot be read.
  for (const owner of owners) {
    const counted = owner.closures && countOwner(owner, before, sample);
    const watermark = counted?.watermark ?? byOwner.get(owner.path);
    byOwner.delete(owner.path);
    if (watermark !== undefined) byOwner.set(owner.path, watermark);
    if (counted) deferred.set(owner.path, counted.deferred);
    merged += counted?.merged ?? 0;
  }

  const kept = Object.fromEntries([...byOwner].slice(-MAX_OWNERS));
  const waiting = [...deferred].filter(([path, sequences]) => path in kept && sequences.length > 0);
  const watermarks: Watermarks = {
    ...before,
    by_owner: kept,
    evicted_through:
      byOwner.size > MAX_OWNERS ? Math.max(sample.now, before?.evicted_through ?? 0) : before?.evicted_through,
    deferred: waiting.length > 0 ? Object.fromEntries(waiting) : undefined,
    schema_version: 1,
  };
  return { watermarks, merged };
}
