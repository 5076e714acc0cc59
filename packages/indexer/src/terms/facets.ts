import { type Location, type PayloadValues, wordsOf } from '@jobcache/payload-vocabulary';

const WORKLOAD_STEP = 10;
const PAY_STEPS_PER_DOUBLING = 2;
/** Above any real pay in any currency. */
const TOP_PAY_STEP = 80;
const COUNTRY_LANGUAGES = ['en', 'de', 'fr', 'it'];

export const term = (facet: string, value: string | number = ''): string => `_${facet}_${value}`.toLowerCase();
const stepsUpTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, step) => step);
export const reach = (percent: number): number => Math.floor(percent / WORKLOAD_STEP);
export const payStep = (amount: number): number =>
  Math.min(Math.floor(Math.log2(Math.max(amount, 1)) * PAY_STEPS_PER_DOUBLING), TOP_PAY_STEP);
export const topPay = ({ min, max }: PayloadValues['salary']): number => max ?? min ?? 0;

const countryNames = new Map<string, string>();

function namesOf(country: string): string {
  const names =
    countryNames.get(country) ??
    COUNTRY_LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: 'region' }).of(country)).join(' ');
  countryNames.set(country, names);
  return names;
}

export function placeText({ city, region, postal_code, text, country }: Location): string {
  return [text, postal_code, city, region, country].filter(Boolean).join(' ');
}

export function placeWords(location: Location): Set<string> {
  return wordsOf(`${placeText(location)} ${location.country ? namesOf(location.country) : ''}`);
}

/** The terms by which filters find an ad. A number gives a term for each step that it reaches. */
export function facetTerms(language: string, payload: Partial<PayloadValues>): string[] {
  const { listing_status = 'open', locations = [], workplace, employment_types = [], workload, salary } = payload;
  const terms = [term('language', language), term('status', listing_status)];
  if (listing_status !== 'closed' && payload.valid_through) terms.push(term('status', 'expired'));
  if (workplace) terms.push(term('workplace', workplace));
  for (const type of employment_types) terms.push(term('type', type));
  if (workload) {
    for (const step of stepsUpTo(reach(workload.max))) terms.push(term('more', step));
    for (const step of stepsUpTo(reach(100 - workload.min))) terms.push(term('less', step));
  }
  if (salary) {
    terms.push(term('currency', salary.currency), term('period', salary.period));
    for (const step of stepsUpTo(payStep(topPay(salary)))) terms.push(term('pay', step));
  }
  for (const location of locations) for (const word of placeWords(location)) terms.push(term('place', word));
  return terms;
}
