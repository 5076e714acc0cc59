import type { RateLimit } from '@jobcache/native-logs';
import { duration, moment, table, UNKNOWN } from './format.js';

/** A window is named by its length, since the weekly one can come first. */
export function rateLimitText(limits: [limitId: string, windows: RateLimit['windows']][], now: number): string | false {
  const rows = limits.flatMap(([limitId, windows]) =>
    windows.map(({ used_percent, window_minutes, resets_at }) => [
      limitId,
      duration(window_minutes && window_minutes * 60),
      resets_at === null ? UNKNOWN : moment(resets_at) + (resets_at < now ? ' (stale)' : ''),
      `${used_percent}%`,
    ]),
  );
  return rows.length > 0 && table([['limit', 'window', 'resets', 'used'], ...rows], 3);
}
