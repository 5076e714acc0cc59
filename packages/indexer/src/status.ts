import { LISTING_STATUSES } from '@jobcache/payload-vocabulary';
import { hasLapsed } from '@jobcache/trust';
import type { LoadedAd } from './load-ads.js';

export const AD_STATUSES = [...LISTING_STATUSES, 'expired'] as const;
export type AdStatus = (typeof AD_STATUSES)[number];

/** When the ad's own `valid_through` makes it expired: an inherited one does not. It holds through its last day, in UTC. */
export function expiresAt({ row, payload: { listing_status, valid_through } }: LoadedAd): number {
  return valid_through && row.valid_through !== null && listing_status !== 'closed'
    ? Date.parse(`${valid_through}T24:00:00Z`)
    : Number.POSITIVE_INFINITY;
}

export function statusOf(ad: LoadedAd, now: number): AdStatus {
  const status = ad.payload.listing_status ?? 'open';
  return status !== 'closed' && (expiresAt(ad) <= now || hasLapsed(ad.row.last_observed_at, now)) ? 'expired' : status;
}
