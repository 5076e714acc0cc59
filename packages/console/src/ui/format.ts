import type { Figure } from '@jobcache/monitoring';
import { DAY, HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';
import { decodeCell, type Location, type PayloadKey, type PayloadValues } from '@jobcache/payload-vocabulary';

const plain = new Intl.NumberFormat('en', { maximumFractionDigits: 20 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });
const share = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 });
const list = new Intl.ListFormat('en-GB');
const relative = new Intl.RelativeTimeFormat('en');

export const formatNumber = (value: number): string => plain.format(value);
export const formatCompact = (value: number): string => compact.format(value);
export const formatShare = (value: number | null): string => (value === null ? '–' : share.format(value));
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatFigure({ value, precision }: Figure): string {
  return precision === 'estimate'
    ? `≈ ${formatCompact(value)}`
    : formatNumber(value) + (precision === 'exact' ? '' : '+');
}

export const formatTime = (at: number): string => `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export function formatRelative(at: number, now: number): string {
  const distance = Math.abs(at - now);
  if (distance < MINUTE) return at > now ? 'in a moment' : 'just now';
  const [unit, ms] =
    distance < HOUR
      ? (['minute', MINUTE] as const)
      : distance < 2 * DAY
        ? (['hour', HOUR] as const)
        : (['day', DAY] as const);
  return relative.format(Math.sign(at - now) * Math.round(distance / ms), unit);
}

/** A setting, so it is exact: in the largest unit that it is a whole number of. */
export function formatDuration(ms: number): string {
  if (ms > 0 && ms % HOUR === 0) return `${formatNumber(ms / HOUR)} h`;
  return ms > 0 && ms % MINUTE === 0 ? `${formatNumber(ms / MINUTE)} min` : `${formatNumber(ms / SECOND)} s`;
}

export const formatBytes = (bytes: number): string =>
  bytes < 1024 ? `${bytes} B` : `${formatNumber(Math.round(bytes / 1024))} KiB`;

/** `valid_through` as "Valid through". */
export const labelOf = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');

/** A field as it is named within a sentence. */
export const nounOf = (field: PayloadKey): string =>
  field === 'valid_through' ? 'valid-through date' : labelOf(field).toLowerCase();

const MAX_QUOTED_LENGTH = 80;

/** Somebody's text as the subject of a sentence. */
export function quote(text: string): string {
  const letters = [...text];
  return `“${letters.length > MAX_QUOTED_LENGTH ? `${letters.slice(0, MAX_QUOTED_LENGTH).join('')}…` : text}”`;
}

export const formatList = (items: readonly string[]): string => list.format(items);

export const shortUrl = (url: string): string => url.replace(/^https?:\/\/(www\.)?/i, '');

function formatLocation({ text, postal_code, city, region, country }: Location): string {
  return text ?? [[postal_code, city].filter(Boolean).join(' '), region, country].filter(Boolean).join(', ');
}

function formatSalary({ currency, min, max, period }: PayloadValues['salary']): string {
  const amounts = [min, max].flatMap((amount) => (amount === undefined ? [] : formatNumber(amount)));
  const bound = min === undefined ? 'up to ' : max === undefined ? 'from ' : '';
  return `${bound}${currency} ${[...new Set(amounts)].join(' – ')}${period ? ` per ${period}` : ''}`;
}

const FORMATS: { [Key in PayloadKey]?: (value: PayloadValues[Key]) => string } = {
  locations: (places) => places.map(formatLocation).join('\n'),
  workplace: labelOf,
  employment_types: (types) => types.map(labelOf).join(', '),
  workload: ({ min, max }) => (min === max ? `${min}%` : `${min} – ${max}%`),
  salary: formatSalary,
  listing_status: labelOf,
};

export function formatValue<Key extends PayloadKey>(key: Key, value: PayloadValues[Key]): string {
  return FORMATS[key]?.(value) ?? String(value);
}

/** A cell as stored. Undefined if it is cleared. */
export function formatCell(key: PayloadKey, json: string): string | undefined {
  const cell = decodeCell(json);
  return 'value' in cell ? formatValue(key, cell.value) : undefined;
}
