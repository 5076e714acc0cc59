import { type Cost, PRICE_LIST, type Tokens } from '@jobcache/native-logs';
import textTable from 'text-table';

const BARS = '▁▂▃▄▅▆▇█';
const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;

/** What is not known is never shown as zero. */
export const UNKNOWN = '?';
export const TOKEN_HEADINGS: readonly string[] = ['input', 'output', 'cache read', 'cache write'];

/** Labels come from logs and owners, and must not be able to steer the terminal. */
export const plain = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

export const figure = (value: number | null | undefined): string =>
  typeof value === 'number' ? String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',') : UNKNOWN;

export const tokenCells = (tokens: Tokens | null): string[] =>
  [tokens?.input, tokens?.output, tokens?.cache_read, tokens?.cache_write].map(figure);

/** A plus sign says that some tokens have no price. What is more than nothing never shows as nothing. */
export function dollars({ cost_usd, unpriced_tokens }: Cost): string {
  if (cost_usd === null) return UNKNOWN;
  const [whole, cents] = cost_usd.toFixed(2).split('.');
  const amount = cost_usd > 0 && cost_usd < 0.005 ? '<$0.01' : `$${figure(Number(whole))}.${cents}`;
  return unpriced_tokens > 0 ? `${amount}+` : amount;
}

export const PRICE_NOTE = `Costs are list prices in US dollars as of ${PRICE_LIST.as_of}, not a bill. ${UNKNOWN} and + mark tokens with no known price.`;

export function duration(seconds: number | null | undefined): string {
  if (typeof seconds !== 'number') return UNKNOWN;
  const [unit, size] = UNITS.find(([, span]) => seconds >= span) ?? ['s', 1];
  return `${Number((seconds / size).toFixed(unit === 'h' || unit === 'd' ? 1 : 0))}${unit}`;
}

export function moment(at: number): string {
  const iso = new Date(at * 1000).toJSON() as string | null;
  return iso ? `${iso.slice(0, -':SS.sssZ'.length).replace('T', ' ')} UTC` : UNKNOWN;
}

/** The first `labels` columns are aligned left, and the figures after them right. */
export function table(rows: (readonly string[])[], labels: number): string {
  const align = (rows[0] ?? []).map((_, column) => (column < labels ? 'l' : 'r'));
  return textTable(
    rows.map((row) => row.map(plain)),
    { align },
  );
}

/** One bar for each value, and a blank where it is unknown. */
export function sparkline(values: (number | undefined)[]): string {
  const highest = Math.max(...values.map((value) => value ?? 0), 1);
  return values
    .map((value) => (value === undefined ? ' ' : BARS[Math.round((value / highest) * (BARS.length - 1))]))
    .join('');
}

export const paragraphs = (...parts: (string | false)[]): string => parts.filter(Boolean).join('\n\n');
