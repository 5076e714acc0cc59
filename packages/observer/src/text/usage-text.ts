import { type Counts, RUNTIMES, type Tokens, tokenSumOf, type Usage } from '@jobcache/native-logs';
import { figure, paragraphs, sparkline, TOKEN_HEADINGS, table, tokenCells } from './format.js';
import { rateLimitText } from './quota-text.js';

const TREND_DAYS = 60;
const DAY_MS = 86_400_000;

const cellsOf = (tokens: Tokens, counts: Counts): string[] => [
  ...tokenCells(tokens),
  ...[counts.responses, counts.tool_calls, counts.tool_errors].map(figure),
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

export function usageText(usage: Usage, now: number): string {
  const { by, groups, totals, counts } = usage;
  const runtimes = RUNTIMES.filter((runtime) => groups.some((group) => group.runtime === runtime));
  const rows = [
    [by, 'runtime', ...TOKEN_HEADINGS, 'responses', 'tool calls', 'tool errors'],
    ...groups.map((group) => [group.key, group.runtime, ...cellsOf(group.tokens, group.counts)]),
    ...runtimes.map((runtime) => ['total', runtime, ...cellsOf(totals[runtime], counts[runtime])]),
  ];
  const gaps = Object.entries(usage.gaps).map(([gap, times]) => [gap, figure(times)]);
  return paragraphs(
    groups.length > 0 ? table(rows, 2) : `No spend found in ${usage.files} Claude Code and Codex log files.`,
    trendOf(usage),
    rateLimitText(Object.entries(usage.quota), now),
    gaps.length > 0 && table([['not counted exactly', 'times'], ...gaps], 1),
  );
}
