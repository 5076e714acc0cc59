import { DAY } from '@jobcache/observation-schema';
import { statusOfHash } from '@jobcache/payload-vocabulary';
import type { AdState } from './field-state.js';

/** Each step halves or doubles the interval: an eighth of the source's for a restless ad, twice for a quiet one. */
const MAX_CHURN = 3;
const MIN_CHURN = -1;
const CLOSED_SLOWDOWN = 16;
/** A closed ad is watched this long, in case it reopens. */
const CLOSED_WATCH_MS = 30 * DAY;

export function nextChurn(churn: number, changed: boolean): number {
  return changed ? Math.min(churn + 1, MAX_CHURN) : Math.max(churn - 1, MIN_CHURN);
}

/** When an ad looked at at `lookedAt` is due again, or null if it is no longer worth a fetch. */
export function nextRefreshAt(
  state: Pick<AdState, 'churn' | 'fields'> | undefined,
  lookedAt: number,
  refreshMs: number,
): number | null {
  const status = state?.fields.get('listing_status');
  // A closure is believed at the second look, or one false report would hide a live ad for days.
  if (!status || statusOfHash(status.hash) !== 'closed' || status.provenance.confirmer === null) {
    return lookedAt + Math.ceil(refreshMs / 2 ** (state?.churn ?? 0));
  }
  return lookedAt - status.provenance.written_at < CLOSED_WATCH_MS ? lookedAt + refreshMs * CLOSED_SLOWDOWN : null;
}
