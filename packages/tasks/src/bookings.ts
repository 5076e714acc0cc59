/* How far ahead a device may book a host's turns, so that no device can leave the others without any. */
import { MINUTE, SECOND } from '@jobcache/observation-schema';
import { type Host, nextTurn } from './hosts.js';

/** The longest run of turns that a device gets while another is live. */
export const RUN_MS = 2 * MINUTE;
/** A host counts as crowded this long after a device found its turns booked by another. */
const CROWDED_MS = 10 * MINUTE;
/** The horizon on a crowded host. Whoever booked last gets half, and so loses the race for the next turn. */
const CROWDED_HORIZON_MS = 5 * SECOND;

export interface Booker {
  device_id: string;
  /** The horizon that it asks for. */
  withinMs: number;
  hasCompany: boolean;
}

/** The device's horizon at this host. If another's bookings leave it no turn, that is noted on the host. */
export function fairHorizon(host: Host, { device_id, withinMs, hasCompany }: Booker, now: number): number {
  const bookedLast = host.booked_by === device_id;
  const crowdedMs = now - host.crowded_at;
  if (!bookedLast && host.booked_by !== null && host.next_at > now + withinMs && crowdedMs > MINUTE) {
    Object.assign(host, { crowded_by: device_id, crowded_at: now, moved: true });
  }
  if (crowdedMs < CROWDED_MS && host.crowded_by !== device_id) {
    return Math.min(withinMs, CROWDED_HORIZON_MS / (bookedLast ? 2 : 1));
  }
  if (!hasCompany) return withinMs;
  return Math.min(withinMs, RUN_MS + (bookedLast ? 0 : nextTurn(host, now) - now));
}

/** Frees booked turns that will not be used. One that has others behind it stays empty, as theirs cannot be moved. */
export function freeBookings(host: Host, turns: readonly number[]): void {
  for (const turn of turns.toSorted((a, b) => b - a)) {
    if (turn + host.interval_ms < host.next_at) return;
    if (turn < host.next_at) Object.assign(host, { next_at: turn, moved: true });
  }
}
