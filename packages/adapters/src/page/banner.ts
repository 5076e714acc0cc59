import { canonicalLine } from '@jobcache/payload-vocabulary';
import { decodeEntities, LINE_END, readText } from '../values/text.js';

const PHRASES = [
  'no longer accepting applications',
  'no longer available',
  'position has been filled',
  'role is closed',
  'job expired',
  'nicht mehr verfügbar',
  'nicht mehr aktiv',
  'bereits besetzt',
  "n'est plus disponible",
  'a été pourvu',
  'offre a expiré',
];
/** Tolerates what the line rule would tidy, so that only the lines that match need tidying. */
const BANNER = new RegExp(PHRASES.join('|').replaceAll(' ', '[\\s\\u0085]+').replace("'", "['’‘ʼ`´]"), 'iu');
const INVISIBLE = /[\u00ad\u200b\ufeff]/g;

/** A page may break its description's lines elsewhere than its markup does. A shorter overlap is chance. */
const MIN_OVERLAP = 30;
/** Overlaps take a search each, so beyond this many lines only equal ones are excused. */
const MAX_OVERLAP_SEARCHES = 32;

function linesWithPhrase(text: string, lineEnd: string): string[] {
  if (!BANNER.test(text)) return [];
  return [
    ...new Set(
      text
        .split(lineEnd)
        .filter((line) => BANNER.test(line))
        .map(canonicalLine),
    ),
  ];
}

function comparable(line: string): string {
  return line.toLowerCase().replace(/[’‘ʼ`´]/g, "'");
}

function overlaps(seen: string, described: string[]): boolean {
  if (seen.length >= MIN_OVERLAP && described.some((line) => line.includes(seen))) return true;
  const rest = described.reduce((text, line) => (line.length >= MIN_OVERLAP ? text.replaceAll(line, '') : text), seen);
  return !BANNER.test(rest);
}

/** The visible line that says the ad is closed. A line of a description is the ad speaking of something else. */
export function findBanner(visibleText: string, descriptions: () => unknown[]): string | undefined {
  const seen = linesWithPhrase(decodeEntities(visibleText).replace(INVISIBLE, '').normalize('NFC'), LINE_END);
  if (seen.length === 0) return undefined;
  const described = new Set(linesWithPhrase(descriptions().map(readText).join('\n'), '\n').map(comparable));
  const searched = [...described].slice(0, MAX_OVERLAP_SEARCHES);
  return seen
    .filter((line) => !described.has(comparable(line)))
    .find((line, index) => index >= MAX_OVERLAP_SEARCHES || !overlaps(comparable(line), searched));
}
