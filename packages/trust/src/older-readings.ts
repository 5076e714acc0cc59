/*
 * A fleet never upgrades at once, and two versions of an adapter may read one page differently. What the older one
 * reads is remembered beside the newer one's value. As long as it reads the same again, the page has not changed, and
 * the value stays.
 */
import { HOUR, isNewerAdapter } from '@jobcache/observation-schema';
import type { FieldState, Observer } from './field-state.js';

const HASH_LENGTH = 16;
/** How long a difference waits for the newer version to look, before it counts as a change of the page. */
export const NEWER_LOOK_MS = HOUR;
/** A version that has not confirmed a value for longer than a quiet ad's refresh may have left the fleet. */
const NEWER_AROUND_MS = 36 * HOUR;

export interface OlderReading {
  readonly hash: string;
  readonly at: number;
}

export function olderReading(hash: string, at: number): OlderReading {
  return { hash: hash.slice(0, HASH_LENGTH), at };
}

/** The older reading to remember, if this differing value is one and is not to be written. */
export function asOlderReading(
  { provenance, older }: FieldState,
  observer: Observer,
  hash: string,
  { now, adaptersAtWork }: { now: number; adaptersAtWork?: ReadonlySet<string> },
): OlderReading | undefined {
  if (!isNewerAdapter(provenance.adapter, observer.adapter)) return undefined;
  if (now - provenance.confirmed_at > NEWER_AROUND_MS && !adaptersAtWork?.has(provenance.adapter)) return undefined;
  if (!older) return olderReading(hash, now);
  const stands = provenance.confirmed_at >= older.at || now - older.at < NEWER_LOOK_MS;
  return stands && hash.startsWith(older.hash) ? older : undefined;
}
