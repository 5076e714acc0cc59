import { LISTING_STATUSES, type PayloadValues } from '@jobcache/payload-vocabulary';

export const AD_STATUSES = [...LISTING_STATUSES, 'expired'] as const;
export type AdStatus = (typeof AD_STATUSES)[number];

/** An ad holds through the whole of its last day, in UTC. */
export function isExpired(validThrough: string | null | undefined, now: number): boolean {
  return Boolean(validThrough) && Date.parse(`${validThrough}T24:00:00Z`) <= now;
}

export function statusOf({ listing_status = 'open', valid_through }: Partial<PayloadValues>, now: number): AdStatus {
  return listing_status !== 'closed' && isExpired(valid_through, now) ? 'expired' : listing_status;
}
