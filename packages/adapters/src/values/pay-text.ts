import { takeSigns } from './currency.js';
import {
  ASIDE,
  FILLERS,
  JOINS_RANGE,
  MULTIPLIERS,
  NOT_PAY,
  type Period,
  SAYS_FROM,
  SAYS_NOTHING,
  SAYS_OR_MORE,
  SAYS_UP_TO,
  takePeriods,
} from './pay-words.js';
import { readLine } from './text.js';
import { fold } from './words.js';

/** A number as written, and what its multiplier stands for. */
export interface Amount {
  digits: number;
  factor?: number;
}

export interface PayText {
  min?: Amount;
  max?: Amount;
  signs: string[];
  periods: Period[];
}

const MAX_PAY_TEXT_LENGTH = 1_000;
const NUMBER = /(\d+(?:[' .,]\d{3}(?!\d)|,\d\d(?=,\d))*)(?:[.,](\d\d?|\d{4,})(?!\d))?/g;
const JOINED_MULTIPLIER = /(?<!\p{L})([kt])(eur|chf|usd|gbp|fr|kr|\$)(?!\p{L})/giu;

/** Parts a multiplier from its currency, as in "TEUR", and spells out India's "lakh per annum". */
export function spelledOut(text: string): string {
  return text.replace(JOINED_MULTIPLIER, '$1 $2').replace(/(?<!\p{L})LPA\b/iu, ' lakh INR annum');
}

/** The multiplier that a folded text starts with, and the text after it. */
export function takeMultiplier(text: string): { factor?: number; rest: string } {
  const found = MULTIPLIERS.find(({ words }) => words.test(text));
  return found ? { factor: found.factor, rest: text.replace(found.words, '') } : { rest: text };
}

/** The words that say how an amount is meant. */
function qualifiers(text: string): string {
  return text
    .replace(FILLERS, ' ')
    .replace(/[\s.,:;/()*]+/g, ' ')
    .trim();
}

function boundsOf(
  [first, second]: Amount[],
  [before = '', between = '', after = '']: string[],
): Partial<PayText> | null {
  if (second) {
    const opens = SAYS_NOTHING.test(before) || SAYS_FROM.test(before);
    const joins = JOINS_RANGE.test(between.replace(/^a (?=.)/, ''));
    return opens && joins && (SAYS_NOTHING.test(after) || after === '+') ? { min: first, max: second } : null;
  }
  if (SAYS_NOTHING.test(before)) {
    if (SAYS_NOTHING.test(between)) return { min: first, max: first };
    if (SAYS_OR_MORE.test(between)) return { min: first };
    return /^max(?:imum)?$/.test(between) ? { max: first } : null;
  }
  if (!SAYS_NOTHING.test(between)) return null;
  if (SAYS_FROM.test(before)) return { min: first };
  return SAYS_UP_TO.test(before) ? { max: first } : null;
}

/** One amount or one range. Null if the text has a number or a word that is not understood. */
export function readPayText(value: unknown): PayText | null {
  // A JSON number is taken as it is: its 22.125 has no group of thousands.
  if (typeof value === 'number') return { min: { digits: value }, max: { digits: value }, signs: [], periods: [] };
  const line = readLine(value) ?? '';
  if (!line) return { signs: [], periods: [] };
  if (line.length > MAX_PAY_TEXT_LENGTH) return null;
  const { signs, rest } = takeSigns(spelledOut(line));
  const plain = fold(rest)
    .replace(/(?<=\d)[.,][-–—]{1,2}(?!\d)/g, '')
    .replace(NOT_PAY, ' ');
  const numbers = [...plain.matchAll(NUMBER)];
  if (numbers.length > 2) return null;

  const [lead = '', ...tails] = plain.replace(NUMBER, '\n').split('\n');
  const scaled = tails.map((tail) => takeMultiplier(tail.trimStart()));
  const amounts = numbers.map(([, whole = '', decimals = '0'], index) => ({
    digits: Number(`${whole.replace(/\D/g, '')}.${decimals}`),
    factor: scaled[index]?.factor,
  }));
  const texts = [lead, ...scaled.map((tail) => tail.rest)];
  const parts = texts.map((text, index) => takePeriods(index === numbers.length ? text.replace(ASIDE, '') : text));
  const periods = parts.flatMap((part) => part.periods);
  if (numbers.length === 0) return { signs, periods };
  const bounds = boundsOf(
    amounts,
    parts.map((part) => qualifiers(part.rest)),
  );
  return bounds && { signs, periods, ...bounds };
}
