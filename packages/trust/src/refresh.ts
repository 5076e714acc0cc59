import { DAY } from '@jobcache/observation-schema';
import { type ListingStatus, statusOfHash } from '@jobcache/payload-vocabulary';
import { type AdState, IMPORT } from './field-state.js';

/** Each step halves or doubles the interval: an eighth of the source's for a restless ad, twice for a quiet one. */
const MAX_CHURN = 3;
const MIN_CHURN = -1;
/** A closed ad waits as long as it has been closed, within these multiples. At first that is under two days, in case of an outage. */
const CLOSED_SLOWDOWN = { least: 3.75, most: 16 };
/** A closed ad is watched this long, in case it reopens. */
const CLOSED_WATCH_MS = 30 * DAY;

/** An ad that nobody has observed for this long is no longer believed to be open. */
export const LAPSE_MS = 60 * DAY;
/** The most intervals between two reads of an open ad. */
export const SLOWEST_REFRESHES = 2 ** -MIN_CHURN;

export function hasLapsed(lastObservedAt: number, now: number): boolean {
  return now - lastObservedAt >= LAPSE_MS;
}

export function nextChurn(churn: number, changed: boolean): number {
  return changed ? Math.min(churn + 1, MAX_CHURN) : Math.max(churn - 1, MIN_CHURN);
}

export function listingStatusOf({ fields }: Pick<AdState, 'fields'>): ListingStatus {
  return statusOfHash(fields.get('listing_status')?.hash);
}

/** The one device that says the ad is closed, if nobody else does yet. */
export function loneCloser(state: Pick<AdState, 'fields'>): string | undefined {
  const provenance = state.fields.get('listing_status')?.provenance;
  return listingStatusOf(state) === 'closed' && !provenance?.corroborated ? provenance?.writer : undefined;
}

/** When an ad looked at at `lookedAt` is due again, or null if it is no longer worth a fetch. `alone`: no second device is live. */
export function nextRefreshAt(
  state: Pick<AdState, 'churn' | 'fields'> | undefined,
  lookedAt: number,
  refreshMs: number,
  alone = false,
): number | null {
  const closure = state && listingStatusOf(state) === 'closed' && state.fields.get('listing_status')?.provenance;
  // A closure is believed at a second device's look, or one false report would hide a live ad for days.
  if (!closure || closure.confirmer === null || closure.confirmer === IMPORT || !(closure.corroborated || alone)) {
    return lookedAt + Math.ceil(refreshMs / 2 ** (state?.churn ?? 0));
  }
  const closedMs = lookedAt - closure.written_at;
  if (closedMs >= CLOSED_WATCH_MS) return null;
  return (
    lookedAt +
    Math.ceil(Math.min(Math.max(closedMs, CLOSED_SLOWDOWN.least * refreshMs), CLOSED_SLOWDOWN.most * refreshMs))
  );
}
