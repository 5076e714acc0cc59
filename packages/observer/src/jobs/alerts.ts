import { secondsOf } from '@jobcache/native-logs';
import { type Current, fingerprint } from '@jobcache/observer-store';

const BLOCKED_SECONDS = 10 * 60;
const NEARLY_SPENT_PERCENT = 10;

export interface QuotaLeft {
  /** A foreman's profile, or a limit in Codex's logs. */
  name: string;
  left_percent: number;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function hasReset(resets: unknown, now: number): boolean {
  return (typeof resets === 'number' ? resets : secondsOf(resets)) <= now;
}

/** What is left of a profile's tightest window. Its headroom says the same, unless a window has reset since. */
function headroomOf({ windows, headroom_pct }: Record<string, unknown>, now: number): number[] {
  const all = Object.values(isObject(windows) ? windows : {}).filter(isObject);
  const standing = all.filter(({ resets }) => !hasReset(resets, now));
  if (typeof headroom_pct === 'number' && standing.length === all.length) return [headroom_pct];
  return standing
    .map(({ remaining_pct, used_pct }) => remaining_pct ?? (typeof used_pct === 'number' ? 100 - used_pct : null))
    .filter((left) => typeof left === 'number');
}

/** Every quota that was measured and has not reset since, the tightest first. */
export function quotaLeftOf({ quota = [], native_quota = {} }: Partial<Current>, now: number): QuotaLeft[] {
  const measured = quota
    .filter(({ skipped }) => !skipped)
    .map((observation) => ({ name: String(observation.profile), left: headroomOf(observation, now) }));
  const logged = Object.entries(native_quota).map(([name, { at, windows }]) => ({
    name,
    left: windows
      .filter(({ resets_at, window_minutes }) => (resets_at ?? at + (window_minutes ?? 0) * 60) > now)
      .map(({ used_percent }) => Math.max(100 - used_percent, 0)),
  }));
  return [...measured, ...logged]
    .filter(({ left }) => left.length > 0)
    .map(({ name, left }) => ({ name, left_percent: Math.min(...left) }))
    .sort((a, b) => a.left_percent - b.left_percent);
}

/** What needs someone now. Each has an id that lasts while it does, so that it is analysed once and not at each sample. */
export function alertsOf(current: Current, now: number): Record<'blocked' | 'quota', string[]> {
  return {
    blocked: current.agents
      .filter(({ role, blocked_since = now }) => role !== 'observer' && now - blocked_since >= BLOCKED_SECONDS)
      .map(({ key, blocked_since }) => fingerprint([key, blocked_since])),
    quota: quotaLeftOf(current, now)
      .filter(({ left_percent }) => left_percent <= NEARLY_SPENT_PERCENT)
      .map(({ name, left_percent }) => fingerprint([name, left_percent === 0])),
  };
}
