import { LISTING_STATUSES, type PayloadValues } from '@jobcache/payload-vocabulary';

export const AD_STATUSES = [...LISTING_STATUSES, 'expired'] as const;
export type AdStatus = (typeof AD_STATUSES)[number];

/** When the clock alone makes an ad expired. An ad holds through the whole of its last day, in UTC. */
export function expiresAt({ listing_status, valid_through }: Partial<PayloadValues>): number {
  return valid_through && listing_status !== 'closed'
    ? Date.parse(`${valid_through}T24:00:00Z`)
    : Number.POSITIVE_INFINITY;
}

export function statusOf(payload: Partial<PayloadValues>, now: number): AdStatus {
  return expiresAt(payload) <= now ? 'expired' : (payload.listing_status ?? 'open');
}
