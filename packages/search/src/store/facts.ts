import { type AdStatus, expiresAt, type LoadedAd, statusOf } from '@jobcache/indexer/internal';
import { DAY } from '@jobcache/observation-schema';
import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { LRUCache } from 'lru-cache';
import { saysRemote } from '../places/place-filters.js';
import { type Site, sitesOf } from '../places/sites.js';

export type PayPeriod = NonNullable<PayloadValues['salary']['period']>;

/** A full-time year of 52 weeks of 5 days of 8 hours. */
export const PERIODS_A_YEAR: Record<PayPeriod, number> = { hour: 2_080, day: 260, week: 52, month: 12, year: 1 };
const NEVER = 2 ** 31 - 1;
const KNOWN_LOCATIONS = 10_000;

/** Values that many ads share, and which the index therefore holds once. */
export interface Labels {
  traits: {
    status: AdStatus;
    language: string;
    workplaces: string[];
    employment_types: readonly string[];
    workload?: PayloadValues['workload'];
    pay_currency?: string;
    pay_period?: PayPeriod;
  };
  company: string | null;
  places: Site[];
  source: string | null;
}

/** All that a filter asks of an ad. Days count from 1970, in UTC. */
export interface Facts extends Labels {
  posted: number;
  /** The first day on which it is expired. */
  expires: number;
  /** The top of its pay, for a year. NaN if unknown. */
  pay: number;
}

export const dayOf = (time: number): number => Math.floor(time / DAY);

/** A site under .ch most likely means the Swiss Baden. Some countries' domains are sold to everybody. */
function countryOfHost(url: string): string | undefined {
  const domain = /^[^/]*\/\/[^/?]*\.(?!ai|co|io|me|tv)([a-z]{2})(?:[:/?]|$)/.exec(url)?.[1];
  return domain === 'uk' ? 'GB' : domain?.toUpperCase();
}

const known = new LRUCache<string, { sites: Site[]; remote: boolean }>({ max: KNOWN_LOCATIONS });

function placesOf({ row, payload: { locations = [] } }: LoadedAd): { sites: Site[]; remote: boolean } {
  const likelyCountry = countryOfHost(row.url);
  const key = JSON.stringify([locations, likelyCountry]);
  let places = known.get(key);
  if (!places) {
    const each = locations.map((location) => sitesOf(location, likelyCountry));
    places = { sites: each.flat(), remote: each.some(saysRemote) };
    known.set(key, places);
  }
  return places;
}

export function factsOf(ad: LoadedAd, source: string | null, now: number): Facts {
  const { company = null, workplace, employment_types = [], workload, salary, date_posted } = ad.payload;
  const { sites, remote } = placesOf(ad);
  const workplaces: string[] = workplace ? [workplace] : [];
  if (remote && workplace !== 'remote') workplaces.push('remote');
  return {
    traits: {
      status: statusOf(ad, now),
      language: ad.row.language,
      workplaces,
      employment_types,
      workload,
      pay_currency: salary?.currency,
      pay_period: salary?.period,
    },
    company,
    places: sites,
    source,
    posted: dayOf(date_posted ? Date.parse(date_posted) : ad.row.created_at),
    expires: Math.min(dayOf(expiresAt(ad)), NEVER),
    pay: salary?.period ? (salary.max ?? salary.min ?? 0) * PERIODS_A_YEAR[salary.period] : Number.NaN,
  };
}
