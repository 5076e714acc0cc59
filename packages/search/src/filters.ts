import type { TermQuery } from '@jobcache/database';
import {
  AD_STATUSES,
  type AdStatus,
  isExpired,
  type LoadedAd,
  payStep,
  placeText,
  placeWords,
  reach,
  statusOf,
  term,
  topPay,
} from '@jobcache/indexer/internal';
import { RefusedError } from '@jobcache/observation-schema';
import { type Location, spellingsOf } from '@jobcache/payload-vocabulary';

// A filter works in two steps. Its terms narrow the ads down in the index, and `accepts` then decides on the ad as it
// is now. Words hold no underscore, so they cannot collide with these terms.

export const LIVE_STATUSES: readonly AdStatus[] = ['open', 'stale'];

export interface Filters {
  language?: readonly string[];
  place?: readonly string[];
  workplace?: readonly string[];
  employment_type?: readonly string[];
  workload_min?: number;
  workload_max?: number;
  pay_min?: number;
  pay_currency?: string;
  pay_period?: string;
  status?: readonly (AdStatus | 'any')[];
}

function isAt(location: Location, place: string): boolean {
  // DE is a country or a region, and not the middle of La Chaux-de-Fonds.
  if (/^[A-Z]{2}$/.test(place)) return new RegExp(`\\b${place}\\b`).test(placeText(location));
  const words = placeWords(location);
  return spellingsOf(place).every((spellings) => spellings.some((word) => words.has(word)));
}

export interface Filter {
  terms: TermQuery['all'];
  /** Whether an index row alone rules its ad out, which saves reading the ad. */
  rulesOut(validThrough: string | null): boolean;
  accepts(ad: LoadedAd): boolean;
}

/** An ad that lacks a filtered field is left out. */
export function filterOf(filters: Filters, defaultStatuses: readonly AdStatus[], now: number): Filter {
  const { language = [], place = [], workplace = [], employment_type = [], status = [] } = filters;
  const { workload_min, workload_max, pay_min, pay_currency } = filters;
  if ((workload_min ?? 0) > (workload_max ?? 100))
    throw new RefusedError('invalid_request', 'workload_min is above workload_max', 'workload_min');
  if (pay_min !== undefined && !pay_currency)
    throw new RefusedError('invalid_request', 'pay_min needs pay_currency, as pay is never converted', 'pay_currency');
  const pay_period = filters.pay_period ?? (pay_min === undefined ? undefined : 'year');
  const statuses: readonly string[] = status.includes('any')
    ? AD_STATUSES
    : status.length > 0
      ? status
      : defaultStatuses;

  const terms: string[][] = [];
  const checks: ((ad: LoadedAd) => boolean | undefined)[] = [];
  const add = (facet: string, values: readonly (string | number)[], check: (typeof checks)[number]): void => {
    if (values.length === 0) return;
    terms.push(values.map((value) => term(facet, value)));
    checks.push(check);
  };
  add('status', statuses, ({ payload }) => statuses.includes(statusOf(payload, now)));
  add('language', language, ({ row }) => language.includes(row.language));
  add('workplace', workplace, ({ payload }) => payload.workplace && workplace.includes(payload.workplace));
  add('type', employment_type, ({ payload }) =>
    payload.employment_types?.some((type) => employment_type.includes(type)),
  );
  add('place', place.flatMap(longestWord), ({ payload }) =>
    payload.locations?.some((location) => place.some((name) => isAt(location, name))),
  );
  if (workload_min !== undefined)
    add('more', [reach(workload_min)], ({ payload: { workload } }) => workload && workload.max >= workload_min);
  if (workload_max !== undefined)
    add('less', [reach(100 - workload_max)], ({ payload: { workload } }) => workload && workload.min <= workload_max);
  if (pay_currency) add('currency', [pay_currency], ({ payload }) => payload.salary?.currency === pay_currency);
  if (pay_period) add('period', [pay_period], ({ payload }) => payload.salary?.period === pay_period);
  if (pay_min !== undefined)
    add('pay', [payStep(pay_min)], ({ payload: { salary } }) => salary && topPay(salary) >= pay_min);
  // Each word of a lone place narrows further. Of several places, one word each has to do.
  if (place.length === 1) for (const spellings of place.flatMap(spellingsOf)) add('place', spellings, () => true);

  return {
    terms,
    rulesOut: (validThrough) =>
      !statuses.includes('closed') &&
      (isExpired(validThrough, now) ? !statuses.includes('expired') : !LIVE_STATUSES.some((s) => statuses.includes(s))),
    accepts: (ad) => checks.every((check) => check(ad)),
  };
}

function longestWord(place: string): string[] {
  return spellingsOf(place).sort(([a = ''], [b = '']) => b.length - a.length)[0] ?? [''];
}
