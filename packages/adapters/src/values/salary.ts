import { canonicalValue, type PayloadValues } from '@jobcache/payload-vocabulary';
import { currencyIn, isCurrency, periodIn, periodOfUnit } from './pay-words.js';
import { readLine } from './text.js';

/** A source's pay fields as written. Amounts are in major units. */
export interface Pay {
  min?: unknown;
  max?: unknown;
  /** One amount, or free text such as "CHF 80'000 – 95'000 pro Jahr". Used if there is neither min nor max. */
  amount?: unknown;
  currency?: unknown;
  period?: unknown;
}

interface Range {
  min?: number;
  max?: number;
}

interface Amount {
  value: number;
  inThousands: boolean;
  /** The text since the amount before, and up to the next. */
  before: string;
  after: string;
}

const MAX_PAY_TEXT_LENGTH = 1_000;
/** In prose, a smaller number with no currency beside it is more likely a pay grade. */
const LEAST_BARE_AMOUNT = 1_000;
const AMOUNT = /(\d+(?:[' .,]\d{3}(?!\d)|,\d\d(?=,\d))*)(?:[.,](\d+))?( ?k(?!\p{L}))?/giu;
/** Numbers that pay texts hold beside the pay: a workload, weekly hours, the count of monthly salaries. */
const NOT_PAY =
  /(?<![\d'.,])(?:(?:\d{1,3} ?%? ?[-–] ?)?\d{1,3}(?:[.,]\d+)? ?%|\d\d?(?:[.,]\d+)?[ -]?(?:stunden|std\.?|hours|heures|h)[ -]?(?:\/|pro|per|par|a)? ?(?:woche|week|semaine)|1[2-4](?:\.? (?:monats|gehält|mois|month)\p{L}*| ?[x×](?!\p{L})))|(?<!\p{L})[x×] ?1[2-4](?!\d)/giu;
const JOINS_RANGE = /^(?:[-‐-―−]|bis(?: zu| max)?|à|to|und|and|et|jusqu'à|max)$/i;
const SAYS_FROM = /(?<!\p{L})(?:ab|dès|from|min|mind|mindestens|minimum|à partir de|starting at)$/iu;
const SAYS_UP_TO = /(?<!\p{L})(?:bis(?: zu)?|jusqu'à|up to|max|maximal|maximum)$/iu;
const WORD = /[\p{L}']+\$?|[^\s.,:]/gu;

/** The words that say how an amount is meant: all but its currency and period. */
function qualifiers(text: string): string {
  const words = text.match(WORD) ?? [];
  return words
    .filter((word) => !isCurrency(word) && !/^(?:\/|pro|per|par|brutto|brut)$/i.test(word) && !periodIn(word))
    .join(' ');
}

function amountsIn(text: string): Amount[] {
  const matches = [...text.matchAll(AMOUNT)];
  const between = text.replace(AMOUNT, '\n').split('\n');
  return matches.map(([, whole = '', decimals = '0', thousands], index) => ({
    value: Number(`${whole.replace(/\D/g, '')}.${decimals}${thousands ? 'e3' : ''}`),
    inThousands: thousands !== undefined,
    before: between[index] ?? '',
    after: between[index + 1] ?? '',
  }));
}

function touchesCurrency({ before, after }: Amount): boolean {
  return isCurrency(before.match(WORD)?.at(-1) ?? '') || isCurrency(/^ ?([\p{L}\p{Sc}]+)/u.exec(after)?.[1] ?? '');
}

function loneRange({ value, before, after }: Amount): Range {
  const words = [qualifiers(before), qualifiers(after).match(/^(?:min|max)(?:imum)?$/i)?.[0] ?? ''];
  if (words.some((word) => SAYS_FROM.test(word))) return { min: value };
  return words.some((word) => SAYS_UP_TO.test(word)) ? { max: value } : { min: value, max: value };
}

/** The first amount or range that has a currency beside it, else the first that can be pay. */
function rangeIn(text: string): Range {
  const amounts = amountsIn(text);
  let bare: Range | undefined;
  for (const [index, first] of amounts.entries()) {
    const second = JOINS_RANGE.test(qualifiers(first.after)) ? amounts[index + 1] : undefined;
    // "80-100k" gives its unit once.
    const scale = second?.inThousands && !first.inThousands && first.value * 1000 <= second.value ? 1000 : 1;
    const range = second ? { min: first.value * scale, max: second.value } : loneRange(first);
    if (touchesCurrency(second ?? first) || touchesCurrency(first)) return range;
    const lead = qualifiers(first.before).replace(SAYS_FROM, '').replace(SAYS_UP_TO, '');
    if ((second ?? first).value >= LEAST_BARE_AMOUNT || (index === 0 && !lead)) bare ??= range;
  }
  return bare ?? {};
}

function payText(value: unknown): string {
  const text = typeof value === 'string' ? (readLine(value) ?? '') : '';
  if (text.length > MAX_PAY_TEXT_LENGTH || /^-\d/.test(text)) return '';
  return text
    .replace(/[’‘ʼ`´]/g, "'")
    .replace(/(?<=\d)[.,][-–—]{1,2}(?!\d)/g, '')
    .replace(NOT_PAY, ' ');
}

function positive(amount: number | undefined): number | undefined {
  return amount !== undefined && amount > 0 ? amount : undefined;
}

/** A JSON number is taken as it is: its 22.125 has no group of thousands. */
function rangeOf(value: unknown): Range {
  const { min, max } = typeof value === 'number' ? { min: value, max: value } : rangeIn(payText(value));
  return { min: positive(min), max: positive(max) };
}

/** Undefined without both an amount and a currency. Nothing is converted. */
export function readSalary(pay: Pay): PayloadValues['salary'] | undefined {
  const [lower, upper] = [rangeOf(pay.min), rangeOf(pay.max)];
  const bounds = { min: lower.min ?? lower.max, max: upper.max ?? upper.min };
  const { min, max } = (bounds.min ?? bounds.max) ? bounds : rangeOf(pay.amount);
  if (!min && !max) return undefined;
  const words = [pay.amount, pay.min, pay.max].map(payText).join(' ');
  const reversed = min && max && min > max;
  const salary = Object.entries({
    currency: currencyIn(payText(pay.currency).toUpperCase()) ?? currencyIn(words),
    max: reversed ? min : max,
    min: reversed ? max : min,
    period: periodOfUnit(payText(pay.period)) ?? periodIn(words),
  });
  return canonicalValue('salary', Object.fromEntries(salary.filter(([, part]) => part)));
}
