import { PRICE_LIST, type RateLimit } from '@jobcache/native-logs';
import {
  type Current,
  type Cursor,
  HOUR_SECONDS,
  type MetaRecords,
  type Metrics,
  type Outage,
  type Pause,
  type QuotaRecord,
  type Store,
} from '@jobcache/observer-store';
import { addMetrics, hourOf, type Spend, spendOf } from '../metrics.js';
import { OUTAGE_GAP } from '../sampling/outages.js';
import { nativeQuotaOf } from '../sampling/quota.js';
import { type CostGap, costGapsOf, type MergedClosure, meanCostOf, mergedClosuresOf } from './costs.js';
import { type Diagnostic, diagnosticsOf } from './diagnostics.js';
import { type Rollup, rollUp } from './rollup.js';

export const EVIDENCE_HOURS: readonly number[] = [1, 24, 168, 336];
const DEFAULT_HOURS = 168;
const MAX_ROWS = 32;
/** Twice a full fleet. Cursors hold most of a large store's bytes, and older ones are only counted. */
const MAX_CURSORS_READ = 256;
const NO_LIMIT = -1;
const MAX_HOURS_LISTED = 24;
const MAX_QUOTA_OBSERVATIONS = 8;
/** Each period's start and end, in hours before now. */
const PERIODS = {
  recent_day: [24, 0],
  previous_day: [48, 24],
  recent_week: [168, 0],
  previous_week: [336, 168],
} as const;

const INTERPRETATION = [
  'This is last-seen evidence. It gives no authority to dispatch, stop or instruct any agent.',
  'A missing metric is unknown, not zero. Read coverage, log_coverage, cost_gaps, outages, pauses and retention before comparing.',
  "Metrics keep each runtime's own meanings: Codex input_tokens includes its cache. Use tokens, whose figures are disjoint.",
  `Tokens are a lower bound. cost_usd is their list price as of ${PRICE_LIST.as_of}, not a bill, and leaves out unpriced_tokens.`,
  'Quota is what was last measured, and profiles in one window group share it.',
  'Idle time is not waste in itself, a repeated tool call is not always a loop, and a closure is only what was recorded.',
  'Buckets are whole UTC hours, so the first one may begin before the window.',
];

export interface EvidenceQuery {
  hours?: number;
  agent?: string;
}

/** Its tokens and cost are null until some log in scope has been read. */
export interface Evidence extends Spend {
  schema_version: 1;
  as_of: number;
  bucket_start: number;
  bucket_seconds: number;
  scope: { kind: 'fleet' } | { kind: 'agent'; name: string; matched: boolean };
  total_metrics: Metrics;
  prices: typeof PRICE_LIST;
  cost_gaps: CostGap[];
  earliest_retained_bucket: number | null;
  retention: Partial<MetaRecords['retention']>;
  by_role: Rollup['roles'];
  by_provider: Rollup['providers'];
  by_agent: Rollup['agents'];
  by_task: Rollup['tasks'];
  merged_closures: MergedClosure[];
  cost_usd_per_merged_closure: number | null;
  by_hour: Record<string, Metrics>;
  comparisons: Record<string, Metrics>;
  comparison_omitted: Record<string, string>;
  profiles: Rollup['profiles'];
  source_locators: Rollup['locators'];
  log_coverage: {
    key: string;
    name: string | null;
    provider: string;
    gaps: Cursor['gap_history'];
    backlog_bytes: number | null;
  }[];
  /** When Herdr was not watched though observation was on, and when it was stopped. */
  outages: (Outage & { gap: string })[];
  pauses: Pause[];
  quota_history: (Pick<QuotaRecord, 'profile' | 'provider' | 'window_group'> & {
    observations: QuotaRecord['history'];
    earlier_observations_omitted: number;
  })[];
  /** The newest rate limits in Codex's own logs, by limit id. */
  native_quota: Record<string, RateLimit>;
  current: Partial<Current>;
  coverage_diagnostics?: Diagnostic[];
  omitted: Record<
    | 'agents'
    | 'tasks'
    | 'merged_closures'
    | 'cost_gaps'
    | 'profiles'
    | 'locators'
    | 'log_coverage'
    | 'quota_history'
    | 'quota',
    number
  > & {
    shared_fleet_context: boolean;
  };
  interpretation: string[];
}

const overflowOf = (rows: unknown[]): number => Math.max(rows.length - MAX_ROWS, 0);

function sumOf(hours: Rollup['hours'], from: number, until: number = Number.POSITIVE_INFINITY): Metrics {
  const sum: Metrics = {};
  for (const [hour, metrics] of hours) if (hour >= from && hour < until) addMetrics(sum, metrics);
  return sum;
}

function comparisonsOf(
  rollup: Rollup,
  hours: number,
  now: number,
): Pick<Evidence, 'comparisons' | 'comparison_omitted'> {
  const ago = (span: number): number => hourOf(now - span * HOUR_SECONDS);
  const comparisons: Evidence['comparisons'] = {};
  const comparison_omitted: Evidence['comparison_omitted'] = {};
  for (const [name, [from, until]] of Object.entries(PERIODS)) {
    if (from > hours) comparison_omitted[name] = 'outside_requested_window';
    else comparisons[name] = sumOf(rollup.hours, ago(from), until > 0 ? ago(until) : undefined);
  }
  return { comparisons, comparison_omitted };
}

/** The sources seen since `start`, newest first: of the whole fleet, or of these sessions. */
function sourcesOf(
  store: Store,
  start: number,
  sessionKeys: Rollup['sessionKeys'] | undefined,
): { cursors: Cursor[]; cursorCount: number; quota: QuotaRecord[] } {
  // A live cursor that does not change is rewritten only hourly.
  const since = start - HOUR_SECONDS;
  const quota = store.newest('sources', since, NO_LIMIT, 'quota:*').filter((source) => source.kind === 'quota');
  const sources = sessionKeys
    ? [...sessionKeys].reverse().flatMap((key) => store.row('sources', key ?? '')?.value ?? [])
    : store.newest('sources', since, MAX_CURSORS_READ + quota.length);
  const cursors = sources.filter((source): source is Cursor => !source.kind);
  const inWindow = store.count('sources') - store.count('sources', since) - quota.length;
  return { cursors, cursorCount: sessionKeys ? cursors.length : inWindow, quota };
}

function currentOf(current: Current | undefined, name: string | undefined): Evidence['current'] {
  if (!current) return {};
  // These two have fields of their own.
  const { outages, native_quota, ...rest } = current;
  if (name === undefined) return rest;
  const { schema_version, at, healthy, coverage, agents } = current;
  return { schema_version, at, healthy, coverage, agents: agents.filter((agent) => agent.name === name) };
}

function gather(store: Store, now: number, { hours = DEFAULT_HOURS, agent }: EvidenceQuery): Evidence {
  const isFleet = agent === undefined;
  const start = hourOf(now - hours * HOUR_SECONDS);
  const bins = Array.from(store.rows('bins', start), (row) => row.value).filter((bin) => isFleet || bin.name === agent);
  const rollup = rollUp(bins);
  const whole = store.get('current');
  const current = currentOf(whole, agent);
  for (const { session_key } of current.agents ?? []) rollup.sessionKeys.add(session_key);

  const sources = sourcesOf(store, start, isFleet ? undefined : rollup.sessionKeys);
  const quota = isFleet ? sources.quota : [];
  // Those with gaps come first, so that the limit on rows hides as few as it can.
  const cursors = sources.cursors.sort((a, b) => Number(b.gap_history.length > 0) - Number(a.gap_history.length > 0));
  const total_metrics = sumOf(rollup.hours, start);
  const wasRead = cursors.some(({ offset }) => offset);
  const merged = isFleet ? mergedClosuresOf(store, bins, start) : [];
  const costGaps = costGapsOf(bins);
  // A cursor that another collector wrote has no name.
  const names = new Map([...bins, ...(whole?.agents ?? [])].map(({ session_key, name }) => [session_key, name]));

  return {
    schema_version: 1,
    as_of: now,
    bucket_start: start,
    bucket_seconds: HOUR_SECONDS,
    scope: isFleet ? { kind: 'fleet' } : { kind: 'agent', name: agent, matched: rollup.sessionKeys.size > 0 },
    total_metrics,
    ...spendOf(total_metrics, wasRead),
    prices: PRICE_LIST,
    cost_gaps: costGaps.slice(0, MAX_ROWS).map((gap) => ({ ...gap, agents: gap.agents.slice(0, MAX_ROWS) })),
    earliest_retained_bucket: store.earliest('bins'),
    retention: (isFleet && store.get('retention')) || {},
    by_role: rollup.roles.slice(0, MAX_ROWS),
    by_provider: rollup.providers.slice(0, MAX_ROWS),
    by_agent: rollup.agents.slice(0, MAX_ROWS),
    by_task: rollup.tasks.slice(0, MAX_ROWS),
    merged_closures: merged.slice(0, MAX_ROWS),
    cost_usd_per_merged_closure: meanCostOf(merged),
    by_hour: Object.fromEntries([...rollup.hours].slice(-MAX_HOURS_LISTED)),
    ...comparisonsOf(rollup, hours, now),
    profiles: rollup.profiles.slice(0, MAX_ROWS),
    source_locators: rollup.locators.slice(0, MAX_ROWS),
    log_coverage: cursors.slice(0, MAX_ROWS).map(({ key, name, provider, gap_history, backlog_bytes = null }) => ({
      key,
      name: name ?? names.get(key) ?? null,
      provider,
      gaps: gap_history,
      backlog_bytes,
    })),
    outages: (whole?.outages ?? [])
      .filter(({ until }) => until >= start)
      .map((outage) => ({ gap: OUTAGE_GAP, ...outage })),
    pauses: (store.get('config')?.pauses ?? []).filter(({ until }) => until >= start).slice(-MAX_ROWS),
    quota_history: quota.slice(0, MAX_ROWS).map(({ profile, provider, window_group, history }) => ({
      profile,
      provider,
      window_group,
      observations: history.slice(-MAX_QUOTA_OBSERVATIONS),
      earlier_observations_omitted: Math.max(history.length - MAX_QUOTA_OBSERVATIONS, 0),
    })),
    native_quota: (isFleet && nativeQuotaOf(whole, cursors)) || {},
    current,
    coverage_diagnostics: isFleet ? diagnosticsOf(whole?.coverage) : undefined,
    omitted: {
      agents: overflowOf(rollup.agents),
      tasks: overflowOf(rollup.tasks),
      merged_closures: overflowOf(merged),
      cost_gaps: overflowOf(costGaps),
      profiles: overflowOf(rollup.profiles),
      locators: overflowOf(rollup.locators),
      log_coverage: Math.max(sources.cursorCount - MAX_ROWS, 0),
      quota_history: isFleet ? overflowOf(quota) : sources.quota.length,
      quota: (whole?.quota_omitted ?? 0) + (isFleet ? 0 : (whole?.quota?.length ?? 0)),
      shared_fleet_context: !isFleet,
    },
    interpretation: INTERPRETATION,
  };
}

/** What the store has seen in the last hours, of the fleet or of one agent. It asks nothing of Herdr. */
export function evidenceOf(store: Store, now: number, query: EvidenceQuery = {}): Evidence {
  return store.read(() => gather(store, now, query));
}
