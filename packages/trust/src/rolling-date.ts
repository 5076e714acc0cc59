import { DAY } from '@jobcache/observation-schema';
import { type PayloadKey, sha256 } from '@jobcache/payload-vocabulary';
import type { FieldState } from './field-state.js';

const DATE_KEYS: ReadonlySet<PayloadKey> = new Set(['date_posted', 'valid_through']);

/**
 * Whether a date has moved on by just the days that have passed, as on a page that says it was posted today and ends
 * in thirty days. The old value is known by its hash only, and the page's time zone not at all.
 */
export function hasRolled(key: PayloadKey, json: string, current: FieldState, at: number): boolean {
  if (!DATE_KEYS.has(key) || !json.startsWith('"')) return false;
  const date = Date.parse(JSON.parse(json));
  const passed = Math.max(0, at - current.provenance.confirmed_at) / DAY;
  return [Math.floor(passed), Math.ceil(passed)].some(
    (days) => sha256(`"${new Date(date - days * DAY).toISOString().slice(0, 10)}"`) === current.hash,
  );
}
