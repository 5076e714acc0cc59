/** What `usage` counts. */
export const SPEND_COUNTERS = ['responses', 'tool_calls', 'tool_errors', 'api_errors', 'compactions'] as const;
export const COUNTERS = [
  ...SPEND_COUNTERS,
  'turns',
  'tool_output_bytes',
  'assistant_bytes',
  'token_counter_resets',
] as const;
export type SpendCounter = (typeof SPEND_COUNTERS)[number];
export type Counter = (typeof COUNTERS)[number];

/** Disjoint: input is uncached, and output includes reasoning. */
export type Figures = [input: number, output: number, cacheRead: number, cacheWrite: number];

/** Always a list of floats. One that began with small integers would have V8 compile its readers twice. */
export function newFigures(input: number, output: number, cacheRead: number, cacheWrite: number): Figures {
  const figures: Figures = [NaN, NaN, NaN, NaN];
  figures[0] = input;
  figures[1] = output;
  figures[2] = cacheRead;
  figures[3] = cacheWrite;
  return figures;
}

export const promptOf = (figures: Figures): number => figures[0] + figures[2] + figures[3];
export const sumOf = (figures: Figures): number => promptOf(figures) + figures[1];

/** One thing that a log says happened. The same thing has the same key in every file that repeats it. */
export interface Fact {
  key: number;
  counter: Counter;
  amount: number;
  figures?: Figures;
  /** Later rows may raise the figures of this key. */
  grows?: boolean;
  /** Set by the ledger on such a rise: the figures that had been charged. */
  before?: Figures;
  /** The part of the cache write that is kept for an hour, which costs more. */
  longWrite?: number;
  /** The size of one request, where the figures sum several. It decides a long-context price. */
  prompt?: number;
  /** Set where it differs from the model in force. */
  model?: string | null;
  /** The native id of a response or tool call. */
  id?: string;
  /** A tool call's name and input, to be hashed and dropped. */
  tool?: [name: unknown, input: unknown];
}

export interface RateLimit {
  at: number;
  windows: { used_percent: number; window_minutes: number | null; resets_at: number | null }[];
}

/** Keeps the newest reading of each limit. It is a gauge of the whole account, and is never summed. */
export function keepNewest(limits: Map<string, RateLimit>, limitId: string, limit: RateLimit): void {
  if (limit.at >= (limits.get(limitId)?.at ?? 0)) limits.set(limitId, limit);
}

/** What must be remembered between one line of a file and the next. */
export type FileContext = {
  model: string | null;
  effort: string | null;
  /** Who serves the model, for a runtime that has a choice. */
  vendor?: string | null;
  /** The tokens in the newest request. */
  size?: number;
  /** Codex: the newest cumulative usage, as input, cached, cache write, output and reasoning. */
  total: number[] | null;
  /** Codex: nothing has been spent in this file yet, so its lines may be an ancestor's. */
  replaying: boolean;
  /** Codex: usage records have begun, and token counts charge nothing from here on. */
  has_records: boolean;
  /** Codex: the id of the turn under way. */
  turn?: string | null;
  /** Codex: the error keys of the calls that have no output yet, scripts last. */
  open_calls?: number[];
};

/** Declared whole, so that it keeps one shape. */
export const newContext = (): FileContext => ({
  model: null,
  effort: null,
  vendor: undefined,
  size: undefined,
  total: null,
  replaying: true,
  has_records: false,
  turn: undefined,
  open_calls: undefined,
});

export type LogGap =
  | 'malformed_native_log_record'
  | 'oversized_native_log_line'
  | 'native_log_unreadable'
  | 'native_log_rotated_or_truncated'
  | 'native_log_ancestor_missing'
  | 'native_log_usage_incomplete';

/** Where a fact stands. One object is reused for a whole file. */
export interface Place {
  /** Unix seconds, or NaN if the row has no zoned timestamp. */
  at: number;
  start: number;
  end: number;
  /** The row shows that it was copied from another session. */
  copied: boolean;
}

export interface Sink {
  fact(fact: Fact, place: Place): void;
  gap(gap: LogGap): void;
  rateLimit?(limitId: string, limit: RateLimit): void;
}
