import { canonicalValue } from '@jobcache/payload-vocabulary';
import { readLine } from './text.js';
import { fold } from './words.js';

const MONTH_NAMES = [
  'january januar janner janvier gennaio enero januari stycznia',
  'february februar fevrier febbraio febrero februari lutego',
  'march marz maerz mrz mars marzo maart mrt marca',
  'april avril aprile abril kwietnia',
  'may mai maggio mayo mei maja',
  'june juni juin giugno junio czerwca',
  'july juli juillet luglio julio lipca',
  'august aout agosto augustus sierpnia',
  'september septembre settembre septiembre wrzesnia',
  'october oktober octobre ottobre octubre pazdziernika',
  'november novembre noviembre listopada',
  'december dezember decembre dicembre diciembre grudnia',
].map((names) => names.split(' '));

const WEEKDAY = '(?:[a-z]{2,12}\\.?,? (?:den |le )?)?';
const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th|er|°|º)?';
const NAMED_MONTH = '(?<month>[a-z]{3,12})\\.?';
const YEAR = '(?<year>\\d{4})(?!\\d)';
const WRITTEN = [
  `${YEAR}[-.](?<month>\\d\\d?)[-.](?<day>\\d\\d?)(?!\\d)`,
  '(?<year>20\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)(?:$|t\\d)',
  `${WEEKDAY}${DAY}\\. ?(?<month>\\d\\d?)\\. ?${YEAR}`,
  `${WEEKDAY}${DAY}(?:\\. ?|-| (?:de |of )?)${NAMED_MONTH}(?:-|,? (?:de )?)${YEAR}`,
  `${WEEKDAY}${NAMED_MONTH} ${DAY}(?:, ?| )(?:\\d\\d:\\d\\d:\\d\\d (?:\\S+ )?)?${YEAR}`,
  // With dashes either may come first, unless one is too large for a month.
  `(?<day>1[3-9]|[23]\\d)-(?<month>\\d\\d?)-${YEAR}`,
  `(?<month>\\d\\d?)-(?<day>1[3-9]|[23]\\d)-${YEAR}`,
].map((form) => new RegExp(`^${form}`));
const EPOCH = /^(?:(?<seconds>\d{9,10})|\d{12,13})(?:\.\d+)?$/;
const MAX_DATE_LENGTH = 100;

/** A name may be cut short, as long as it fits one month only. */
function monthOf(written: string): number | undefined {
  if (/^\d/.test(written)) return Number(written);
  const fitting = MONTH_NAMES.flatMap((names, index) => (names.some((name) => name.startsWith(written)) ? index : []));
  return fitting.length === 1 ? Number(fitting[0]) + 1 : undefined;
}

function dayOf(text: string): string | undefined {
  const epoch = EPOCH.exec(text);
  if (epoch) return new Date(Number(text) * (epoch.groups?.seconds ? 1000 : 1)).toISOString().slice(0, 10);
  const { year, month, day } = WRITTEN.find((form) => form.test(text))?.exec(text)?.groups ?? {};
  if (!month || !day) return undefined;
  return `${year}-${String(monthOf(month)).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** The calendar day as written, with no shift of zone. A date with slashes has two readings, and so gets none. */
export function readDate(value: unknown): string | undefined {
  const text = readLine(value);
  return text && canonicalValue('date_posted', dayOf(fold(text.slice(0, MAX_DATE_LENGTH))));
}
