import type { Listing, LogFile } from './catalog.js';
import {
  type Fact,
  type Figures,
  newContext,
  type Place,
  type RateLimit,
  type Sink,
  SPEND_COUNTERS,
  type SpendCounter,
} from './facts.js';
import { LogReader } from './reader.js';

const FIELDS = 11;

/** One file's spend, packed so that it crosses between threads cheaply and a long history fits in memory. */
export interface ScannedFile {
  index: number;
  facts: Float64Array;
  models: (string | null)[];
  gaps: string[];
  rateLimits: Map<string, RateLimit>;
}

/** Files that several threads take from in turn. `next` lies in shared memory. */
export interface ScanShare {
  files: LogFile[];
  next: Int32Array;
}

/** Keeps the newest reading of each limit. It is a gauge of the whole account, and is never summed. */
export function keepNewest(limits: Map<string, RateLimit>, limitId: string, limit: RateLimit): void {
  if (limit.at >= (limits.get(limitId)?.at ?? 0)) limits.set(limitId, limit);
}

export function scanFile(reader: LogReader, file: LogFile, index: number, listing?: Listing): ScannedFile {
  const state = { context: newContext() };
  const packed: number[] = [];
  const models = new Map<string | null, number>();
  const keys = new Set<number>();
  const gaps: string[] = [];
  const rateLimits = new Map<string, RateLimit>();

  const sink: Sink = {
    fact({ key, counter, amount, grows, figures, model = state.context.model }, { at, copied }) {
      if (listing) keys.add(key);
      if (!models.has(model)) models.set(model, models.size);
      packed.push(key, SPEND_COUNTERS.indexOf(counter as SpendCounter), amount, grows ? 1 : 0, models.get(model) ?? 0);
      packed.push(at, copied ? 1 : 0, figures?.[0] ?? -1, figures?.[1] ?? 0, figures?.[2] ?? 0, figures?.[3] ?? 0);
    },
    gap: (gap) => gaps.push(gap),
    rateLimit: (limitId, limit) => keepNewest(rateLimits, limitId, limit),
  };
  const progress = reader.read(file, state, sink, { listing, known: (key) => keys.has(key) });
  if (progress?.unfinished) gaps.push('unfinished_native_log_line');
  return { index, facts: new Float64Array(packed), models: [...models.keys()], gaps, rateLimits };
}

/** Unpacks the facts of rows that were, or were not, copied from another session. */
export function forEachFact(
  { facts, models }: ScannedFile,
  copied: Place['copied'],
  visit: (fact: Fact, at: number) => void,
): void {
  for (let base = 0; base < facts.length; base += FIELDS) {
    const field = (index: number): number => facts[base + index] ?? 0;
    if ((field(6) === 1) !== copied) continue;
    const figures: Figures | undefined = field(7) < 0 ? undefined : [field(7), field(8), field(9), field(10)];
    const counter = SPEND_COUNTERS[field(1)] ?? 'responses';
    visit(
      { key: field(0), counter, amount: field(2), grows: field(3) === 1, model: models[field(4)], figures },
      field(5),
    );
  }
}

/** Scans Claude files until the share has none left. Run it in as many threads as there are cores. */
export function scanShare({ files, next }: ScanShare, onFile?: (index: number) => void): ScannedFile[] {
  const reader = new LogReader(false);
  const scanned = [];
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const file = files[index];
    if (!file) return scanned;
    scanned.push(scanFile(reader, file, index));
    onFile?.(index);
  }
}
