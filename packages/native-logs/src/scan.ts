import { type Listing, type LogFile, measure } from './catalog.js';
import {
  type Fact,
  newContext,
  type Place,
  type RateLimit,
  type Sink,
  SPEND_COUNTERS,
  type SpendCounter,
} from './facts.js';
import { LogReader } from './reader.js';

/** Where each part of a fact lies among its packed numbers. A first figure of -1 means that it has none. */
const [KEY, COUNTER, AMOUNT, GROWS, MODEL, AT, COPIED, FIGURES, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7, 11];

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

  let growing = 0;

  const sink: Sink = {
    fact({ key, counter, amount, grows, figures, model = state.context.model }, { at, copied }) {
      if (listing) keys.add(key);
      if (grows && packed[growing] === key) {
        // Another row of the same response. Merging it here spares the one thread that settles everything.
        for (const [index, figure] of (figures ?? []).entries()) {
          packed[growing + FIGURES + index] = Math.max(figure, packed[growing + FIGURES + index] ?? 0);
        }
        return;
      }
      if (grows) growing = packed.length;
      if (!models.has(model)) models.set(model, models.size);
      packed.push(key, SPEND_COUNTERS.indexOf(counter as SpendCounter), amount, grows ? 1 : 0, models.get(model) ?? 0);
      packed.push(at, copied ? 1 : 0, figures?.[0] ?? -1, figures?.[1] ?? 0, figures?.[2] ?? 0, figures?.[3] ?? 0);
    },
    gap: (gap) => gaps.push(gap),
    rateLimit: (limitId, limit) => keepNewest(rateLimits, limitId, limit),
  };
  const progress = reader.read(file, state, sink, { listing, known: (key) => keys.has(key) });
  if (file.unnamed ? measure(file.path).bytes > 0 : progress?.unfinished) gaps.push('unfinished_native_log_line');
  return { index, facts: new Float64Array(packed), models: [...models.keys()], gaps, rateLimits };
}

/** Unpacks the facts of rows that were, or were not, copied from another session. */
export function forEachFact(
  { facts, models }: ScannedFile,
  copied: Place['copied'],
  visit: (fact: Fact, at: number) => void,
): void {
  const field = (index: number): number => facts[index] as number;
  for (let base = 0; base < facts.length; base += FIELDS) {
    if ((facts[base + COPIED] === 1) !== copied) continue;
    const first = base + FIGURES;
    const fact: Fact = {
      key: field(base + KEY),
      counter: SPEND_COUNTERS[field(base + COUNTER)] as SpendCounter,
      amount: field(base + AMOUNT),
      grows: facts[base + GROWS] === 1,
      model: models[field(base + MODEL)],
      figures: field(first) < 0 ? undefined : [field(first), field(first + 1), field(first + 2), field(first + 3)],
    };
    visit(fact, field(base + AT));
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
