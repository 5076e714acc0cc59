import { canonicalValue, type PayloadValues } from '@jobcache/payload-vocabulary';
import { currencyOf, takeSigns } from './currency.js';
import { type Amount, readPayText, spelledOut, takeMultiplier } from './pay-text.js';
import { periodOfUnit } from './pay-words.js';
import { readLine } from './text.js';
import { fold } from './words.js';

/** A source's pay fields as written. Amounts are in major units. */
export interface Pay {
  min?: unknown;
  max?: unknown;
  /** One amount, or free text such as "CHF 80'000 – 95'000 pro Jahr". Used if there is neither min nor max. */
  amount?: unknown;
  currency?: unknown;
  period?: unknown;
}

const MAX_LABEL_LENGTH = 200;
/** A text whose ends are this far apart leaves something unsaid, as "48 - 54.000" does. */
const MAX_SPREAD = 200;

const labelOf = (value: unknown): string => readLine(value)?.slice(0, MAX_LABEL_LENGTH) ?? '';
const positive = (amount: Amount | undefined): Amount | undefined => (amount && amount.digits > 0 ? amount : undefined);

/** A multiplier written once counts for both ends, unless the other end is written out: "42k - 48000". */
function scale(amount: Amount | undefined, other: Amount | undefined, unit = 1): number | undefined {
  if (!amount) return undefined;
  const shared = other?.factor && amount.digits < other.digits * Math.sqrt(other.factor) ? other.factor : unit;
  const factor = amount.factor ?? shared;
  return factor === 1 ? amount.digits : Math.round(amount.digits * factor * 100) / 100;
}

/**
 * Undefined without both an amount and a currency, or if any of it is in doubt. Nothing is converted.
 * The ad's countries settle `$` and `kr`.
 */
export function readSalary(pay: Pay, countries: readonly string[] = []): PayloadValues['salary'] | undefined {
  if (!(pay.min || pay.max || pay.amount)) return undefined;
  const [lower, upper, free] = [pay.min, pay.max, pay.amount].map(readPayText);
  if (!lower || !upper) return undefined;
  const bounds = [positive(lower.min ?? lower.max), positive(upper.max ?? upper.min)];
  const isBounded = bounds.some(Boolean);
  const [from, to] = isBounded ? bounds : [positive(free?.min), positive(free?.max)];

  const stated = takeSigns(spelledOut(labelOf(pay.currency)).toUpperCase());
  const unit = takeMultiplier(fold(stated.rest).trim()).factor;
  const [first, second] = [scale(from, to, unit), scale(to, from, unit)];
  const [min, max] = first && second && first > second ? [second, first] : [first, second];
  if (!(min || max) || (!isBounded && min && max && max > min * MAX_SPREAD)) return undefined;

  const texts = free ? [lower, upper, free] : [lower, upper];
  const periods = new Set(texts.flatMap((text) => text.periods));
  if (periods.size > 1) return undefined;
  const salary = Object.entries({
    currency: currencyOf([...stated.signs, ...texts.flatMap((text) => text.signs)], countries),
    max,
    min,
    period: periodOfUnit(labelOf(pay.period)) ?? [...periods][0],
  });
  return canonicalValue('salary', Object.fromEntries(salary.filter(([, part]) => part)));
}
