import { canonicalValue } from '@jobcache/payload-vocabulary';
import { readLine } from './text.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WRITTEN = [
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)(?!\d)/,
  /^(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})(?!\d)/,
  /^[a-z]{3} (?<month>[a-z]{3}) (?<day>\d\d?) \d\d:\d\d:\d\d \S+ (?<year>\d{4})$/,
];
const EPOCH = /^(?:(?<seconds>\d{9,10})|\d{12,13})(?:\.\d+)?$/;

function dayOf(text: string): string | undefined {
  const epoch = EPOCH.exec(text);
  if (epoch) return new Date(Number(text) * (epoch.groups?.seconds ? 1000 : 1)).toISOString().slice(0, 10);
  const { year, month, day } = WRITTEN.map((form) => form.exec(text)).find(Boolean)?.groups ?? {};
  if (!month || !day) return undefined;
  return `${year}-${String(MONTHS.indexOf(month) + 1 || month).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** The calendar day as written, with no shift of zone. A date with slashes has two readings, and so gets none. */
export function readDate(value: unknown): string | undefined {
  const text = readLine(value);
  return text && canonicalValue('date_posted', dayOf(text.toLowerCase()));
}
