import type { Progress } from './blocks.js';
import {
  COUNTERS,
  type Counter,
  type Fact,
  type FileContext,
  keepNewest,
  newContext,
  newFigures,
  type Place,
  type RateLimit,
  type Sink,
} from './facts.js';
import { keyOfValue } from './keys.js';
import type { FileState, LogReader } from './reader.js';
import type { LogFile } from './runtime.js';
import { LOGS } from './runtimes/index.js';
import { measure } from './walk.js';

/** Where each part of a fact lies among its packed numbers. A first figure of -1 means that it has none. */
const [KEY, COUNTER, AMOUNT, GROWS, PROFILE, AT, START, END, COPIED, ID, TOOL, LONG_WRITE, PROMPT, FIGURES, FIELDS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 17,
];
const HOUR_SECONDS = 3600;

/** A file to read on from `state`, as far as the limits allow. */
export interface ScanJob {
  file: LogFile;
  state: FileState;
  since?: number;
  limits?: { bytes: number; facts: number; hours: number };
}

type Profile = Record<'model' | 'effort' | 'vendor', string | null>;

/** What a job gave, packed so that it crosses between threads cheaply and a long history fits in memory. */
export interface Scan {
  packed: Float64Array;
  facts: number;
  /** How often the hour changes from one fact to the next. */
  hours: number;
  hasCopies: boolean;
  profiles: Profile[];
  ids: string[];
  gaps: string[];
  rateLimits: Map<string, RateLimit>;
  state: FileState;
  /** Absent if the file could not be read. */
  progress: Omit<Progress, 'position'> | undefined;
  /** The last line has no newline yet. */
  unfinished: boolean;
}

/** Of a tool call's name and input, only a hash is left. */
export type ScannedFact = Omit<Fact, 'tool' | 'model'> & Profile & Place & { toolKey?: number };

/** Reused from file to file, and grown as need be. Its pages cost nothing until they are reached. */
let scratch = new Float64Array(2 ** 16 * FIELDS);
const profiles: Profile[] = [];
const ids: string[] = [];

class Packer implements Sink {
  length = 0;
  hours = 0;
  hasCopies = false;
  readonly gaps: string[] = [];
  readonly rateLimits = new Map<string, RateLimit>();
  private hour = NaN;
  private growing = -1;

  constructor(
    private readonly context: FileContext,
    private readonly activity: boolean,
    private readonly keys: Set<number> | undefined,
  ) {}

  fact(fact: Fact, place: Place): void {
    const { key, figures } = fact;
    this.keys?.add(key);
    // Another row of the same response. The collector keeps it apart, since a floor may lie between the two.
    const merges = fact.grows === true && !this.activity && this.growing >= 0 && scratch[this.growing + KEY] === key;
    const base = merges ? this.growing : this.open(fact, place);
    scratch[base + PROFILE] = this.profileOf(fact.model);
    if (!figures) return;
    for (let index = 0; index < figures.length; index++) this.raise(base + FIGURES + index, figures[index] as number);
    this.raise(base + LONG_WRITE, fact.longWrite ?? 0);
    this.raise(base + PROMPT, fact.prompt ?? 0);
    if (fact.grows) this.growing = base;
  }

  gap(gap: string): void {
    this.gaps.push(gap);
  }

  rateLimit(limitId: string, limit: RateLimit): void {
    keepNewest(this.rateLimits, limitId, limit);
  }

  private raise(index: number, value: number): void {
    if (value > (scratch[index] as number)) scratch[index] = value;
  }

  private open({ key, counter, amount, grows, id, tool }: Fact, { at, start, end, copied }: Place): number {
    const base = this.length;
    if (base === scratch.length) {
      const larger = new Float64Array(2 * base);
      larger.set(scratch);
      scratch = larger;
    }
    this.length += FIELDS;
    this.hasCopies ||= copied;
    const hour = Math.floor(at / HOUR_SECONDS);
    if (hour >= 0 && hour !== this.hour) this.hours++;
    this.hour = hour;

    scratch[base + KEY] = key;
    scratch[base + COUNTER] = COUNTERS.indexOf(counter);
    scratch[base + AMOUNT] = amount;
    scratch[base + GROWS] = grows ? 1 : 0;
    scratch[base + AT] = at;
    scratch[base + START] = start;
    scratch[base + END] = end;
    scratch[base + COPIED] = copied ? 1 : 0;
    scratch[base + ID] = this.activity && id ? ids.push(id) - 1 : -1;
    scratch[base + TOOL] = this.activity && tool ? keyOfValue(tool) : -1;
    for (let field = LONG_WRITE; field < FIELDS; field++) scratch[base + field] = -1;
    return base;
  }

  private profileOf(own: Fact['model']): number {
    const { effort, vendor = null } = this.context;
    const model = own === undefined ? this.context.model : own;
    const last = profiles.at(-1);
    if (last?.model !== model || last.effort !== effort || last.vendor !== vendor) {
      profiles.push({ model, effort, vendor });
    }
    return profiles.length - 1;
  }
}

/** Reads one job. `known` says what has been charged before it. */
export function scanFile(
  reader: LogReader,
  { file, state: from, since, limits }: ScanJob,
  known?: (key: number) => boolean,
): Scan {
  const state = { position: from.position, context: Object.assign(newContext(), from.context) };
  const keys = LOGS[file.runtime].asksLedger ? new Set<number>() : undefined;
  const packer = new Packer(state.context, reader.activity, keys);
  const progress = reader.read(file, state, packer, {
    since,
    known: (key) => Boolean(keys?.has(key) || known?.(key)),
    isSpent:
      limits &&
      ((bytes) => bytes >= limits.bytes || packer.length >= limits.facts * FIELDS || packer.hours >= limits.hours),
  });
  const { length, hours, hasCopies, gaps, rateLimits } = packer;
  return {
    packed: scratch.slice(0, length),
    facts: length / FIELDS,
    hours,
    hasCopies,
    profiles: profiles.splice(0),
    ids: ids.splice(0),
    gaps,
    rateLimits,
    state,
    progress,
    unfinished: file.unnamed ? measure(file.path).bytes > 0 : (progress?.unfinished ?? false),
  };
}

/** Declared whole, so that it keeps one shape. */
const shown: ScannedFact = {
  key: NaN,
  counter: 'responses',
  amount: NaN,
  grows: false,
  figures: undefined,
  before: undefined,
  longWrite: NaN,
  prompt: undefined,
  model: null,
  effort: null,
  vendor: null,
  at: NaN,
  start: NaN,
  end: NaN,
  copied: false,
  id: undefined,
  toolKey: undefined,
};

/** Shows each fact in turn. One object is reused for them all, but not its figures. */
export function forEachFact({ packed, profiles, ids }: Scan, visit: (fact: ScannedFact) => void): void {
  const field = (index: number): number => packed[index] as number;
  for (let base = 0; base < packed.length; base += FIELDS) {
    const { model, effort, vendor } = profiles[field(base + PROFILE)] as Profile;
    const first = base + FIGURES;
    shown.key = field(base + KEY);
    shown.counter = COUNTERS[field(base + COUNTER)] as Counter;
    shown.amount = field(base + AMOUNT);
    shown.grows = field(base + GROWS) === 1;
    shown.figures =
      field(first) < 0 ? undefined : newFigures(field(first), field(first + 1), field(first + 2), field(first + 3));
    shown.before = undefined;
    shown.longWrite = field(base + LONG_WRITE);
    shown.prompt = field(base + PROMPT) > 0 ? field(base + PROMPT) : undefined;
    shown.model = model;
    shown.effort = effort;
    shown.vendor = vendor;
    shown.at = field(base + AT);
    shown.start = field(base + START);
    shown.end = field(base + END);
    shown.copied = field(base + COPIED) === 1;
    shown.id = field(base + ID) < 0 ? undefined : ids[field(base + ID)];
    shown.toolKey = field(base + TOOL) < 0 ? undefined : field(base + TOOL);
    visit(shown);
  }
}
