import { Catalog, type Listing, type LogFile, measure } from './catalog.js';
import type { LogRoots } from './directories.js';
import { type Fact, type RateLimit, RUNTIMES, type Runtime, SPEND_COUNTERS, type SpendCounter } from './facts.js';
import { Ledger } from './ledger.js';
import { LogReader } from './reader.js';
import { forEachFact, keepNewest, type ScannedFile, type ScanShare, scanFile, scanShare } from './scan.js';

/** A thread takes about as long to start as this takes to scan. */
const BYTES_PER_THREAD = 32 * 2 ** 20;
/** Every time zone's offset is a multiple of this. */
const QUARTER_HOUR_SECONDS = 900;
const UNKNOWN = 'unknown';

export type Grouping = 'day' | 'model' | 'session';
export type Tokens = Record<'input' | 'output' | 'cache_read' | 'cache_write', number>;
export type Counts = Record<SpendCounter, number>;

export interface UsageGroup {
  key: string;
  runtime: Runtime;
  tokens: Tokens;
  counts: Counts;
}

export interface Usage {
  totals: Record<Runtime, Tokens>;
  counts: Record<Runtime, Counts>;
  /** The newest Codex rate-limit windows, by limit id. */
  quota: Record<string, RateLimit['windows']>;
  by: Grouping;
  groups: UsageGroup[];
  /** How often each thing kept spend from being read. With any, the totals are uncertain. */
  gaps: Record<string, number>;
  files: number;
  bytes: number;
}

export interface UsageOptions {
  by?: Grouping;
  onProgress?: (bytesRead: number, bytes: number) => void;
  /** Starts up to `wanted` other threads, each of which runs `scanShare`. */
  startThreads?: (share: ScanShare, wanted: number) => Promise<ScannedFile[]>[];
}

interface Source {
  file: LogFile;
  session: string;
  bytes: number;
}

/** Older sessions come first, so that history which a fork repeats is credited to where it was spent. */
function sourcesOf(listing: Listing): Source[] {
  const sessions = listing
    .sessionIds()
    .map((session) => listing.filesOf(session).map((file) => ({ file, session, ...measure(file.path) })));
  return sessions.sort((a, b) => (a[0]?.born ?? 0) - (b[0]?.born ?? 0)).flat();
}

const sizeOf = (sources: Source[]): number => sources.reduce((sum, { bytes }) => sum + bytes, 0);
const noTokens = (): Tokens => ({ input: 0, output: 0, cache_read: 0, cache_write: 0 });
const noCounts = (): Counts => Object.fromEntries(SPEND_COUNTERS.map((counter) => [counter, 0])) as Counts;
export const tokenSumOf = (tokens: Tokens): number =>
  tokens.input + tokens.output + tokens.cache_read + tokens.cache_write;

function addAll<Name extends string>(sum: Record<Name, number>, part: Record<Name, number>): void {
  for (const name in part) sum[name] += part[name];
}

function add({ tokens, counts }: UsageGroup, { counter, amount, figures }: Fact): void {
  counts[counter as SpendCounter] += amount;
  if (!figures) return;
  tokens.input += figures[0];
  tokens.output += figures[1];
  tokens.cache_read += figures[2];
  tokens.cache_write += figures[3];
}

/** Names the local day of a time. */
function dayNamer(): (at: number) => string {
  const days = new Map<number, string>([[NaN, UNKNOWN]]);
  return (at) => {
    const quarter = Math.floor(at / QUARTER_HOUR_SECONDS);
    let day = days.get(quarter);
    if (!day) {
      const offsetSeconds = new Date(at * 1000).getTimezoneOffset() * 60;
      day = new Date((at - offsetSeconds) * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);
      days.set(quarter, day);
    }
    return day;
  };
}

/** Charges one runtime's files in order, rows that say they are copies last. */
function settle(usage: Usage, runtime: Runtime, sources: Source[], scanned: ScannedFile[]): void {
  const ledger = new Ledger();
  const groups = new Map<string, UsageGroup>();
  const dayOf = dayNamer();
  let group: UsageGroup | undefined;
  scanned.sort((a, b) => a.index - b.index);

  for (const copied of [false, true]) {
    for (const file of scanned) {
      const session = sources[file.index]?.session;
      forEachFact(file, copied, (fact, at) => {
        const fresh = ledger.settle(fact);
        if (!fresh || (fresh.amount === 0 && !fresh.figures)) return;
        const key = (usage.by === 'day' ? dayOf(at) : usage.by === 'model' ? fact.model : session) ?? UNKNOWN;
        if (group?.key !== key) {
          group = groups.get(key) ?? { key, runtime, tokens: noTokens(), counts: noCounts() };
          groups.set(key, group);
        }
        add(group, fresh);
      });
    }
  }
  for (const settled of groups.values()) {
    addAll(usage.totals[runtime], settled.tokens);
    addAll(usage.counts[runtime], settled.counts);
    usage.groups.push(settled);
  }
}

/** Reads every native log once, and charges each response once. Needs no Herdr and no store. */
export async function readUsage(roots: LogRoots, options: UsageOptions = {}): Promise<Usage> {
  const { by = 'day', onProgress, startThreads } = options;
  const catalog = new Catalog(roots);
  const listings = { claude: catalog.list('claude'), codex: catalog.list('codex') };
  const sources = { claude: sourcesOf(listings.claude), codex: sourcesOf(listings.codex) };
  const inOrder = [...sources.codex, ...sources.claude];
  const bytes = sizeOf(inOrder);

  let finished = 0;
  let bytesRead = 0;
  const advanceTo = (count: number): void => {
    bytesRead += sizeOf(inOrder.slice(finished, count));
    finished = count;
    onProgress?.(bytesRead, bytes);
  };

  // Claude files stand alone and can go to any thread. Codex files look up their ancestors, and stay in this one.
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const share = { files: sources.claude.map(({ file }) => file), next };
  const threads = startThreads?.(share, Math.floor(sizeOf(sources.claude) / BYTES_PER_THREAD)) ?? [];
  const reader = new LogReader(false);
  const codex = sources.codex.map(({ file }, index) => {
    advanceTo(index);
    return scanFile(reader, file, index, listings.codex);
  });
  const ours = scanShare(share, (index) => advanceTo(codex.length + index + 1));
  const scanned = { codex, claude: [ours, ...(await Promise.all(threads))].flat() };

  const usage: Usage = {
    totals: { claude: noTokens(), codex: noTokens() },
    counts: { claude: noCounts(), codex: noCounts() },
    quota: {},
    by,
    groups: [],
    gaps: {},
    files: inOrder.length,
    bytes,
  };
  for (const runtime of RUNTIMES) {
    settle(usage, runtime, sources[runtime], scanned[runtime]);
    const gaps = [...listings[runtime].gaps, ...scanned[runtime].flatMap((file) => file.gaps)];
    for (const gap of gaps) usage.gaps[gap] = (usage.gaps[gap] ?? 0) + 1;
  }
  usage.groups.sort(
    (a, b) =>
      (by === 'day' ? 0 : tokenSumOf(b.tokens) - tokenSumOf(a.tokens)) || Number(a.key > b.key) - Number(a.key < b.key),
  );

  const limits = new Map<string, RateLimit>();
  for (const file of codex) for (const [limitId, limit] of file.rateLimits) keepNewest(limits, limitId, limit);
  usage.quota = Object.fromEntries([...limits].map(([limitId, { windows }]) => [limitId, windows]));
  return usage;
}
