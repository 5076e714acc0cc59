import { Catalog, type Listing } from './catalog.js';
import { type Cost, costOf, loadPrices, PRICE_LIST, priceGapOf, type Tokens, tokenSumOf } from './cost.js';
import { keepNewest, newContext, type RateLimit, SPEND_COUNTERS, type SpendCounter, sumOf } from './facts.js';
import { Ledger } from './ledger.js';
import { type Period, periodNamer } from './periods.js';
import type { Prices } from './prices.js';
import type { LogRoots } from './roots.js';
import { RUNTIMES, type Runtime } from './runtime.js';
import { forEachFact, type Scan, type ScannedFact } from './scan.js';
import { Scanner } from './scanner.js';
import { type Source, sourcesOf } from './usage-sources.js';

const UNKNOWN = 'unknown';
/** These have totals even where they have no logs. */
const ALWAYS_LISTED: readonly Runtime[] = ['claude', 'codex'];

export type Grouping = Period | 'model' | 'project' | 'session';
export type Counts = Record<SpendCounter, number>;
type ByRuntime<Value> = Record<'claude' | 'codex', Value> & Partial<Record<Runtime, Value>>;

export interface UsageGroup extends Cost {
  key: string;
  runtime: Runtime;
  tokens: Tokens;
  counts: Counts;
  /** A session's working directory, and the ISO times of its first and last spend. */
  project?: string | null;
  first_at?: string | null;
  last_at?: string | null;
}

export interface Usage extends Cost {
  totals: ByRuntime<Tokens & Pick<Cost, 'cost_usd'>>;
  counts: ByRuntime<Counts>;
  prices: typeof PRICE_LIST;
  /** The newest Codex rate-limit windows, by limit id. */
  quota: Record<string, RateLimit['windows']>;
  by: Grouping;
  /** ISO times. `until` is the first moment that is left out. */
  since: string | null;
  until: string | null;
  groups: UsageGroup[];
  /** How often each thing kept spend from being read or priced. With any, the totals are uncertain. */
  gaps: Record<string, number>;
  files: number;
  bytes: number;
  /** Files last written before `since`, which were not read. */
  files_skipped: number;
}

export interface UsageOptions {
  by?: Grouping;
  /** Unix seconds: spend from `since` on, and before `until`. */
  since?: number;
  until?: number;
  onProgress?: (bytesRead: number, bytes: number) => void;
  /** A program that calls `serveScans`, to read on other cores too. */
  threadEntry?: URL;
}

const isoOf = (at: number | undefined): string | null => new Date((at ?? NaN) * 1000).toJSON();
const isPeriod = (by: Grouping): by is Period => by === 'day' || by === 'week' || by === 'month';

/** The spend under one key, or of several together. */
class Sum {
  readonly tokens: Tokens = { input: 0, output: 0, cache_read: 0, cache_write: 0 };
  readonly counts = Object.fromEntries(SPEND_COUNTERS.map((counter) => [counter, 0])) as Counts;
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  private dollars = 0;
  private unpriced = 0;

  static of(parts: Iterable<Sum>): Sum {
    const sum = new Sum();
    for (const { tokens, counts, dollars, unpriced } of parts) {
      for (const name of Object.keys(tokens) as (keyof Tokens)[]) sum.tokens[name] += tokens[name];
      for (const name of SPEND_COUNTERS) sum.counts[name] += counts[name];
      sum.dollars += dollars;
      sum.unpriced += unpriced;
    }
    return sum;
  }

  get cost(): Cost {
    return costOf(this.dollars, tokenSumOf(this.tokens), this.unpriced);
  }

  add({ counter, amount, figures, at }: ScannedFact, dollars: number | undefined): void {
    const { tokens } = this;
    this.counts[counter as SpendCounter] += amount;
    if (at < this.first) this.first = at;
    if (at > this.last) this.last = at;
    if (!figures) return;
    tokens.input += figures[0];
    tokens.output += figures[1];
    tokens.cache_read += figures[2];
    tokens.cache_write += figures[3];
    if (dollars === undefined) this.unpriced += sumOf(figures);
    else this.dollars += dollars;
  }
}

/** Charges one runtime's scans, each fact once, and sums those in the window. */
class Account {
  readonly sums = new Map<string, Sum>();
  private readonly ledger = new Ledger();
  private readonly periodOf: ((at: number) => string | undefined) | undefined;

  constructor(
    readonly runtime: Runtime,
    private readonly listing: Listing,
    private readonly options: UsageOptions & { by: Grouping },
    private readonly gap: (gap: string) => void,
  ) {
    this.periodOf = isPeriod(options.by) ? periodNamer(options.by) : undefined;
  }

  /** Settles the facts that were, or were not, copied from another session. */
  settle(scan: Scan, session: string, copied: boolean, prices: Prices): void {
    const { by, since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = this.options;
    const hasWindow = Number.isFinite(since) || Number.isFinite(until);
    const owner = by === 'project' ? this.listing.originOf(session).project : session;
    forEachFact(scan, (fact) => {
      const fresh = fact.copied === copied && this.ledger.settle(fact);
      if (!fresh || (fresh.amount === 0 && !fresh.figures)) return;
      const { at, model, figures } = fresh;
      if (hasWindow && Number.isNaN(at)) return this.gap('undated_native_log_record');
      if (at < since || at >= until) return;
      const dollars = figures && prices.costOf(fresh);
      if (dollars === undefined && figures?.some(Boolean) && !fresh.before) this.gap(priceGapOf(model));
      this.sumFor((this.periodOf ? this.periodOf(at) : by === 'model' ? model : owner) ?? UNKNOWN).add(fresh, dollars);
    });
  }

  groups(): UsageGroup[] {
    return Array.from(this.sums, ([key, { tokens, counts, cost, first, last }]) => ({
      key,
      runtime: this.runtime,
      tokens,
      counts,
      ...cost,
      ...(this.options.by === 'session' && {
        project: this.listing.originOf(key).project ?? null,
        first_at: isoOf(first),
        last_at: isoOf(last),
      }),
    }));
  }

  private sumFor(key: string): Sum {
    if (!this.sums.has(key)) this.sums.set(key, new Sum());
    return this.sums.get(key) as Sum;
  }
}

/** Periods in their order, and anything else by its size. */
function sortGroups(groups: UsageGroup[], by: Grouping): UsageGroup[] {
  const sizeOf = ({ tokens }: UsageGroup): number => (isPeriod(by) ? 0 : tokenSumOf(tokens));
  return groups.sort((a, b) => sizeOf(b) - sizeOf(a) || Number(a.key > b.key) - Number(a.key < b.key));
}

/** Reads every native log once, and charges and prices each response once. Needs no Herdr and no store. */
export async function readUsage(roots: LogRoots, options: UsageOptions = {}): Promise<Usage> {
  const { by = 'day', since, until, onProgress, threadEntry } = options;
  const gaps = new Map<string, number>();
  const gap = (name: string): void => void gaps.set(name, (gaps.get(name) ?? 0) + 1);
  const catalog = new Catalog(roots);
  const scanner = new Scanner({ activity: false, threadEntry });
  const accounts: Account[] = [];
  const sources: (Source & { account: Account })[] = [];
  let [files_skipped, bytesFound] = [0, 0];
  // Threads start while the rest is being listed.
  const onFound = (source: Source): void => {
    bytesFound += source.bytes;
    scanner.resizeFor(bytesFound);
  };

  for (const runtime of RUNTIMES) {
    const listing = catalog.list(runtime);
    const found = sourcesOf(runtime, listing, since ?? Number.NEGATIVE_INFINITY, onFound);
    const account = new Account(runtime, listing, { ...options, by }, gap);
    if (ALWAYS_LISTED.includes(runtime) || found.sources.length + found.skipped > 0) accounts.push(account);
    for (const source of found.sources) sources.push({ ...source, account });
    files_skipped += found.skipped;
    for (const name of listing.gaps) gap(name);
    if (listing.rootMissing) gap(`native_log_root_missing:${runtime}`);
  }
  for (const runtime of catalog.unread()) gap(`native_log_unsupported:${runtime}`);
  // A database is one file for all of its sessions.
  const sizes = new Map(sources.map((source) => [source.file.path, source.bytes]));
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);

  const limits = new Map<string, RateLimit>();
  const copies: (() => void)[] = [];
  let [index, bytesRead] = [0, 0];
  try {
    const jobs = sources.map(({ file }) => ({ file, state: { context: newContext() }, since }));
    for await (const scan of scanner.scan(jobs)) {
      const prices = await loadPrices();
      const { account, session } = sources[index++] as (typeof sources)[number];
      account.settle(scan, session, false, prices);
      if (scan.hasCopies) copies.push(() => account.settle(scan, session, true, prices));
      for (const name of scan.gaps) gap(name);
      if (scan.unfinished) gap('unfinished_native_log_line');
      for (const [limitId, limit] of scan.rateLimits) keepNewest(limits, limitId, limit);
      bytesRead += scan.progress?.bytesRead ?? 0;
      onProgress?.(Math.min(bytesRead, bytes), bytes);
    }
  } finally {
    scanner.close();
  }
  for (const settle of copies) settle();

  const totals = accounts.map(({ runtime, sums }) => [runtime, Sum.of(sums.values())] as const);
  const byRuntime = <Value>(partOf: (sum: Sum) => Value): ByRuntime<Value> =>
    Object.fromEntries(totals.map(([runtime, sum]) => [runtime, partOf(sum)])) as ByRuntime<Value>;
  return {
    totals: byRuntime(({ tokens, cost }) => ({ ...tokens, cost_usd: cost.cost_usd })),
    counts: byRuntime(({ counts }) => counts),
    ...Sum.of(totals.map(([, sum]) => sum)).cost,
    prices: PRICE_LIST,
    quota: Object.fromEntries([...limits].map(([limitId, { windows }]) => [limitId, windows])),
    by,
    since: isoOf(since),
    until: isoOf(until),
    groups: sortGroups(
      accounts.flatMap((account) => account.groups()),
      by,
    ),
    gaps: Object.fromEntries(gaps),
    files: sizes.size,
    bytes,
    files_skipped,
  };
}
