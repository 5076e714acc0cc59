import { keepNewest, type RateLimit } from '@jobcache/native-logs';
import {
  type Current,
  type Cursor,
  canonicalJson,
  fingerprint,
  type QuotaRecord,
  type Store,
} from '@jobcache/observer-store';
import type { Owner } from './owners.js';

const MAX_OBSERVATIONS = 64;
const MAX_WINDOWS = 16;
const MAX_LABEL_LENGTH = 128;

export type QuotaObservation = Record<string, unknown> &
  Pick<QuotaRecord, 'profile' | 'provider' | 'window_group'> & { owner: string };

const cut = <Label>(label: Label): Label | string =>
  typeof label === 'string' ? label.slice(0, MAX_LABEL_LENGTH) : label;
const percentOf = (value: number | null): number | null =>
  value !== null && value >= 0 && value <= 100 ? value : null;

/** What the owner last measured. Quota is never probed. */
export function quotaOf({ path, quota }: Owner): QuotaObservation[] {
  return quota.map(({ profile, kind, measured_at, window_group, windows, headroom_pct, skipped }) => ({
    profile: cut(profile),
    provider: cut(kind),
    owner: path,
    measured_at: cut(measured_at),
    window_group: cut(window_group),
    windows: Object.fromEntries(
      Object.entries(windows)
        .slice(0, MAX_WINDOWS)
        .map(([name, { used_pct, remaining_pct, resets }]) => [
          cut(name),
          { used_pct: percentOf(used_pct), remaining_pct: percentOf(remaining_pct), resets: cut(resets) },
        ]),
    ),
    headroom_pct: percentOf(headroom_pct),
    skipped,
  }));
}

/** The newest of each rate limit in the logs. It is the account's, so it outlasts the session that logged it. */
export function nativeQuotaOf(
  previous: Partial<Current> | undefined,
  cursors: Iterable<Cursor>,
): Current['native_quota'] {
  const limits = new Map<string, RateLimit>(Object.entries(previous?.native_quota ?? {}));
  for (const { rate_limits = {} } of cursors) {
    for (const [limitId, limit] of Object.entries(rate_limits)) keepNewest(limits, limitId, limit);
  }
  const newest = [...limits].sort(([, a], [, b]) => b.at - a.at).slice(0, MAX_WINDOWS);
  return newest.length > 0 ? (Object.fromEntries(newest) as Current['native_quota']) : undefined;
}

/** Appends the observation to its profile's history, unless it repeats the last one. */
export function saveQuota(store: Store, observation: QuotaObservation, now: number): void {
  const { owner, profile, provider, window_group } = observation;
  const key = `quota:${fingerprint([owner, profile])}`;
  const stored = store.row('sources', key)?.value;
  const before = stored?.kind === 'quota' ? stored : undefined;
  const past = before?.history ?? [];
  const last = past.at(-1);
  const repeats = canonicalJson({ ...last, ...observation }) === canonicalJson(last);
  const history = repeats ? past : [...past, observation].slice(-MAX_OBSERVATIONS);
  const value: QuotaRecord = {
    ...before,
    key,
    kind: 'quota',
    profile,
    provider,
    window_group,
    history,
    schema_version: 1,
  };
  store.put('sources', { key, at: now, value });
}
