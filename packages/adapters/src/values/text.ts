import { canonicalLine } from '@jobcache/payload-vocabulary';
import { decodeHTMLAttribute } from 'entities';
import { scanMarkup } from '../markup/scan.js';

/** Marks a line's end through decoding, since no entity gives it. */
export const LINE_END = '\0';

const MAX_DECODING_ROUNDS = 8;
const PLACEHOLDER = /^(?:-|n\/a|null|unavailable|anywhere)$/i;
/** No script piles up so many, and putting a pile into NFC takes quadratic time. */
const PILE_OF_MARKS = /(?=\p{M})[\p{M}\u00ad\u200b\ufeff]{32,1024}/gu;
const MAY_HOLD_PILE = /[\u00ad\u02ff-\uffff]{32}/;
const TAG = /<[a-z/]/i;
const ESCAPED_TAG = /&(?:(?:amp|#0*38|#x0*26);){0,8}(?:lt|#0*60|#x0*3c);[a-z/]/i;
const NEWLINE = /[\n\r\u0085\u2028\u2029]/g;
const BLOCKS = `address article aside blockquote br caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre search section summary table tr ul`;
const SEPARATORS = new Map<string, string>([
  ...BLOCKS.split(/\s+/).map((name) => [name, LINE_END] as const),
  ['td', ' '],
  ['th', ' '],
]);

/** What the start or end of an element puts between the texts around it. */
export function separatorOf(element: string): string {
  return SEPARATORS.get(element) ?? '';
}

/** Decodes until stable. An entity with no semicolon stays before a letter or `=`, which keeps `?a=1&region=2` whole. */
export function decodeEntities(text: string): string {
  let decoded = text;
  for (let round = 0; round < MAX_DECODING_ROUNDS && decoded.includes('&'); round++) {
    const next = decodeHTMLAttribute(decoded.replace(/&(?:amp;){2,1024}/g, '&amp;'));
    if (next === decoded) break;
    decoded = next;
  }
  return MAY_HOLD_PILE.test(decoded) ? decoded.replace(PILE_OF_MARKS, '') : decoded;
}

function stringOf(value: unknown): string {
  if (typeof value === 'string') return value.replaceAll('\0', '').toWellFormed();
  return typeof value === 'number' && Number.isFinite(value) ? String(value) : '';
}

function unlessPlaceholder(text: string): string | undefined {
  return text === '' || PLACEHOLDER.test(text) ? undefined : text;
}

/** A one-line value from a string or number. Undefined for anything else, a blank or a placeholder. */
export function readLine(value: unknown): string | undefined {
  return unlessPlaceholder(canonicalLine(decodeEntities(stringOf(value))));
}

function withoutTags(html: string): string {
  let text = '';
  let inCode = false;
  scanMarkup(html, {
    open(name) {
      inCode = name === 'script' || name === 'style';
      text += separatorOf(name);
    },
    close(name) {
      inCode = false;
      text += separatorOf(name);
    },
    text(start, end) {
      if (!inCode) text += html.slice(start, end);
    },
  });
  return text;
}

/** Canonical lines from HTML, escaped HTML or plain text. */
export function readText(value: unknown): string | undefined {
  let source = stringOf(value).replace(/(?:\\r)?\\n/g, '\n');
  for (let round = 0; round < MAX_DECODING_ROUNDS && !TAG.test(source) && ESCAPED_TAG.test(source); round++) {
    source = decodeHTMLAttribute(source);
  }
  const marked = TAG.test(source) ? withoutTags(source) : source.replace(NEWLINE, LINE_END);
  const lines = decodeEntities(marked).split(LINE_END).map(canonicalLine);
  return unlessPlaceholder(lines.filter(Boolean).join('\n'));
}
