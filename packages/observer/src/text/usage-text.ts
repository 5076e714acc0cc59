import {
  type Cost,
  type Counts,
  periodNamer,
  RUNTIMES,
  type Tokens,
  tokenSumOf,
  type Usage,
} from '@jobcache/native-logs';
import {
  dollars,
  figure,
  PRICE_NOTE,
  paragraphs,
  sparkline,
  TOKEN_HEADINGS,
  table,
  tokenCells,
  UNKNOWN,
} from './format.js';
import { rateLimitText } from './quota-text.js';

const TREND_DAYS = 60;
const DAY_MS = 86_400_000;

const cellsOf = (tokens: Tokens, counts: Counts, cost: Cost): string[] => [
  ...tokenCells(tokens),
  ...[counts.responses, counts.tool_calls, counts.tool_errors].map(figure),
  dollars(cost),
];

function trendOf({ by, groups }: Usage): string | false {
  const days = new Map<number, number>();
  for (const { key, tokens } of by === 'day' ? groups : []) {
    const day = Date.parse(key) / DAY_MS;
    if (!Number.isNaN(day)) days.set(day, (days.get(day) ?? 0) + tokenSumOf(tokens));
  }
  if (days.size < 2) return false;
  const last = Math.max(...days.keys());
  const length = Math.min(last - Math.min(...days.keys()) + 1, TREND_DAYS);
  return `tokens a day  ${sparkline(Array.from({ length }, (_, index) => days.get(last - length + 1 + index)))}`;
}

function spendTable(usage: Usage): string {
  const { by, groups } = usage;
  const dayOf = periodNamer('day');
  const labels = by === 'session' ? ['runtime', 'project', 'first', 'last'] : ['runtime'];
  const labelled = (key: string, ...own: string[]): string[] => [key, ...labels.map((_, index) => own[index] ?? '')];
  const rows = groups.map((group) => {
    const days = [group.first_at, group.last_at].map((at) => dayOf(Date.parse(at ?? '') / 1000) ?? UNKNOWN);
    const { key, runtime, project, tokens, counts } = group;
    return [...labelled(key, runtime, project ?? UNKNOWN, ...days), ...cellsOf(tokens, counts, group)];
  });
  const totals = RUNTIMES.flatMap((runtime) => {
    const own = groups.filter((group) => group.runtime === runtime);
    const [total, counts] = [usage.totals[runtime], usage.counts[runtime]];
    if (own.length === 0 || !total || !counts) return [];
    const unpriced_tokens = own.reduce((sum, group) => sum + group.unpriced_tokens, 0);
    return [[...labelled('total', runtime), ...cellsOf(total, counts, { ...total, unpriced_tokens })]];
  });
  const headings = [by, ...labels, ...TOKEN_HEADINGS, 'responses', 'tool calls', 'tool errors', 'cost'];
  const all = [...labelled('total', 'all'), ...headings.slice(labels.length + 2).map(() => ''), dollars(usage)];
  return table([headings, ...rows, ...totals, ...(totals.length > 1 ? [all] : [])], labels.length + 1);
}

export function usageText(usage: Usage, now: number): string {
  const { groups, files, files_skipped, since, until } = usage;
  const gaps = Object.entries(usage.gaps).map(([gap, times]) => [gap, figure(times)]);
  const nothing = `No spend found in ${files + files_skipped} log files${since || until ? ' for that time' : ''}.`;
  return paragraphs(
    groups.length > 0 ? spendTable(usage) : nothing,
    trendOf(usage),
    rateLimitText(Object.entries(usage.quota), now),
    gaps.length > 0 && table([['not counted exactly', 'times'], ...gaps], 1),
    groups.length > 0 && PRICE_NOTE,
  );
}
