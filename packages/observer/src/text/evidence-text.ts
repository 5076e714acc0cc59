import { tokenSumOf } from '@jobcache/native-logs';
import { HOUR_SECONDS, type Metrics } from '@jobcache/observer-store';
import { hourOf, type Spend, tokensOf } from '../metrics.js';
import type { Evidence } from '../reading/evidence.js';
import {
  dollars,
  duration,
  figure,
  moment,
  PRICE_NOTE,
  paragraphs,
  plain,
  sparkline,
  TOKEN_HEADINGS,
  table,
  tokenCells,
  UNKNOWN,
} from './format.js';
import { rateLimitText } from './quota-text.js';
import { retentionText } from './status-text.js';

const TREND_HOURS = 24;
const HEADINGS = ['working', 'idle', 'blocked', ...TOKEN_HEADINGS, 'tool calls', 'cost'];

/** A counter that is absent is zero only where its source was being read. */
function cellsOf({ metrics, ...spend }: Spend & { metrics: Metrics }): string[] {
  const { tokens } = spend;
  const seconds = (state: string): string =>
    duration(metrics[`${state}_seconds`] ?? (metrics.sample_seconds ? 0 : null));
  return [
    ...['working', 'idle', 'blocked'].map(seconds),
    ...tokenCells(tokens),
    figure(metrics.tool_calls ?? (tokens && 0)),
    dollars(spend),
  ];
}

function trendsOf({ by_hour, as_of, bucket_start }: Evidence): string | false {
  const starts = Array.from(
    { length: TREND_HOURS },
    (_, index) => hourOf(as_of) - (TREND_HOURS - 1 - index) * HOUR_SECONDS,
  );
  const hours = starts.filter((start) => start >= bucket_start).map((start) => by_hour[start]);
  if (hours.filter(Boolean).length < 2) return false;
  const spend = hours
    .map((metrics) => metrics && tokensOf(metrics))
    .map((tokens) => (tokens ? tokenSumOf(tokens) : undefined));
  const work = hours.map((metrics) => (metrics?.sample_seconds ? (metrics.working_seconds ?? 0) : undefined));
  return table(
    [
      ['tokens an hour', `|${sparkline(spend)}|`],
      ['work an hour', `|${sparkline(work)}|`],
    ],
    2,
  );
}

function gapsOf({ current, log_coverage, cost_gaps, outages }: Evidence): string[] {
  const ofLogs = log_coverage.flatMap(({ key, name, provider, gaps }) =>
    gaps.flatMap((entry) => entry.gaps.map((gap) => `${name ?? key} (${provider}): ${gap}`)),
  );
  const ofPrices = cost_gaps.map(({ gap, agents }) => `${agents.join(', ')}: ${gap}`);
  const ofOutages = outages.map(
    ({ gap, from, until, sessions_recovered: found, sessions_unattributed: left }) =>
      `${gap}, ${moment(from)} to ${moment(until)}; unseen sessions: ${found} charged, ${left} not attributed`,
  );
  const ofFleet = (current.coverage ?? []).filter((gap) => gap !== outages[0]?.gap);
  return [...new Set([...ofFleet, ...ofOutages, ...ofLogs, ...ofPrices])];
}

function notesOf(evidence: Evidence): string {
  const { total_metrics: totals, current, omitted, retention, scope, pauses } = evidence;
  const mean = evidence.cost_usd_per_merged_closure;
  const unpriced_tokens = evidence.merged_closures.reduce((sum, row) => sum + row.unpriced_tokens, 0);
  const outcomes = `${totals.merged_task_closures ?? 0} merged, ${totals.abandoned_task_closures ?? 0} abandoned, ${totals.closure_outcome_unknown ?? 0} unknown`;
  const notes = [
    ['closures', totals.recorded_task_closures ? outcomes : ''],
    ['a merged closure', mean === null ? '' : `${dollars({ cost_usd: mean, unpriced_tokens })} on average`],
    ['stalled since', current.stall_since ? moment(current.stall_since) : ''],
    [
      'not listed',
      omitted.agents + omitted.profiles > 0 ? `${omitted.agents} agents, ${omitted.profiles} profiles` : '',
    ],
    ['retention', scope.kind === 'fleet' ? retentionText(retention) : ''],
    ...pauses.map(({ from, until }) => ['stopped', `${moment(from)} to ${moment(until)}`]),
    ...gapsOf(evidence).map((gap) => ['gap', gap]),
  ];
  return table(
    notes.filter(([, note]) => note),
    2,
  );
}

export function evidenceText(evidence: Evidence): string {
  const { scope, profiles, by_task, merged_closures, total_metrics: metrics } = evidence;
  // Closures are no agent's work, and have a line of their own.
  const isWork = (row: { metrics: Metrics }): boolean => !row.metrics.recorded_task_closures;
  const by_agent = evidence.by_agent.filter(isWork);
  const by_role = evidence.by_role.filter(isWork);
  const subject =
    scope.kind === 'fleet' ? 'The fleet' : `Agent ${plain(scope.name)}${scope.matched ? '' : ' (never seen)'}`;
  const agents = [
    ...by_agent.map((row) => [row.name, ...cellsOf(row)]),
    ['total', ...cellsOf({ ...evidence, metrics })],
  ];
  const models = profiles.map((row) => [
    row.model ?? UNKNOWN,
    row.role,
    row.task ?? '',
    ...tokenCells(row.tokens),
    dollars(row),
  ]);
  const merged = merged_closures.map((row) => [row.task ?? UNKNOWN, moment(row.at), dollars(row)]);
  const quota = (evidence.current.quota ?? []).map(({ profile, measured_at, headroom_pct }) => [
    String(profile),
    String(measured_at ?? UNKNOWN),
    typeof headroom_pct === 'number' ? `${headroom_pct}%` : UNKNOWN,
  ]);
  return paragraphs(
    `${subject}, ${moment(evidence.bucket_start)} to ${moment(evidence.as_of)}. ${UNKNOWN} is unknown.`,
    table([['agent', ...HEADINGS], ...agents], 1),
    by_role.length > 0 && table([['role', ...HEADINGS], ...by_role.map((row) => [row.role, ...cellsOf(row)])], 1),
    by_task.length > 0 && table([['task', ...HEADINGS], ...by_task.map((row) => [row.task, ...cellsOf(row)])], 1),
    merged.length > 0 && table([['merged task', 'in the hour from', 'whole cost'], ...merged], 2),
    models.length > 0 && table([['model', 'role', 'task', ...TOKEN_HEADINGS, 'cost'], ...models], 3),
    trendsOf(evidence),
    quota.length > 0 && table([['profile', 'measured', 'headroom'], ...quota], 2),
    rateLimitText(
      Object.entries(evidence.native_quota).map(([limitId, { windows }]) => [limitId, windows]),
      evidence.as_of,
    ),
    notesOf(evidence),
    evidence.tokens !== null && PRICE_NOTE,
  );
}
