/*
 * The vocabulary checks only the form of a code or an amount, since it has to take all that is stored and all that
 * sites publish. What an operator types is held to more, to catch a slip of the hand.
 */
import { RefusedError } from '@jobcache/observation-schema';
import { canonicalValue, type PayloadKey } from '@jobcache/payload-vocabulary';

/** Above a year's pay in the weakest currency. */
const MAX_AMOUNT = 1e12;

const isKnown = (type: 'currency' | 'region', code: string): boolean =>
  new Intl.DisplayNames('en', { type, fallback: 'none' }).of(code) !== undefined;

function refuse(part: string, fault: string): never {
  throw new RefusedError('invalid_value', `cell.value.${part} ${fault}`, `cell.value.${part}`);
}

export function checkPlausible(field: PayloadKey, value: unknown): void {
  const salary = field === 'salary' ? canonicalValue(field, value) : undefined;
  if (salary && !isKnown('currency', salary.currency))
    refuse('currency', `${salary.currency} is not an ISO 4217 code, such as CHF`);
  for (const bound of ['min', 'max'] as const) {
    if ((salary?.[bound] ?? 0) > MAX_AMOUNT) refuse(bound, `is above ${MAX_AMOUNT.toLocaleString('en')}`);
  }
  const places = field === 'locations' && Array.isArray(value) ? value : [];
  for (const [index, { country }] of places.entries()) {
    if (!country) continue;
    // Intl also knows codes that are only in common use, such as UK, by which no search would find the ad.
    const { region } = new Intl.Locale('und', { region: country });
    if (region !== country.toUpperCase() || !isKnown('region', country))
      refuse(`${index}.country`, `${country} is not an ISO 3166 code, such as ${region === country ? 'CH' : region}`);
  }
}
