import { DAY, MINUTE } from '@jobcache/observation-schema';

export const INITIAL_SCORE = 0.5;
const AGREEMENT_GAIN = 0.02;
const DOUBT_FACTOR = 0.95;
/** Honest devices meet conflicts too, so these alone never get a device stopped. */
const DOUBT_FLOOR = 0.3;
const LOSS_FACTOR = 0.7;
const SUSPENSION_SCORE = 0.2;
const SUSPENSION_MS = DAY;
/** One bug that spoils a whole batch costs one penalty. */
const REFUSAL_PENALTY_INTERVAL_MS = MINUTE;
const MIN_SPOT_CHECK_CHANCE = 0.05;

/** Global per device. It decides who gets leases, never which value wins. Times are epoch milliseconds. */
export interface DeviceTrust {
  success_count: number;
  conflict_count: number;
  verification_win_count: number;
  verification_loss_count: number;
  last_observed_at: number | null;
  last_conflict_at: number | null;
  trust_score: number;
  last_refusal_at: number | null;
  suspended_until: number | null;
}

export const INITIAL_TRUST: DeviceTrust = {
  success_count: 0,
  conflict_count: 0,
  verification_win_count: 0,
  verification_loss_count: 0,
  last_observed_at: null,
  last_conflict_at: null,
  trust_score: INITIAL_SCORE,
  last_refusal_at: null,
  suspended_until: null,
};

export type TrustEvent =
  | { kind: 'observed' | 'agreement' | 'conflict' | 'schema_drift' | 'violation' | 'loss' }
  /** `refund` is what the device's conflict cost it. */
  | { kind: 'win' | 'refund'; refund: number };

function doubted(score: number): number {
  return Math.max(score * DOUBT_FACTOR, Math.min(score, DOUBT_FLOOR));
}

function punished(trust: DeviceTrust, now: number): DeviceTrust {
  const trust_score = trust.trust_score * LOSS_FACTOR;
  const suspended_until = trust_score < SUSPENSION_SCORE ? now + SUSPENSION_MS : trust.suspended_until;
  return { ...trust, trust_score, suspended_until };
}

/** The device's trust after one event. It is the same object if nothing moved. */
export function applyTrustEvent(trust: DeviceTrust, event: TrustEvent, now: number): DeviceTrust {
  const score = trust.trust_score;
  switch (event.kind) {
    case 'observed':
      return trust.last_observed_at === now ? trust : { ...trust, last_observed_at: now };
    case 'agreement':
      return { ...trust, success_count: trust.success_count + 1, trust_score: score + AGREEMENT_GAIN * (1 - score) };
    case 'conflict':
      return { ...trust, conflict_count: trust.conflict_count + 1, last_conflict_at: now, trust_score: doubted(score) };
    case 'refund':
      return event.refund === 0 ? trust : { ...trust, trust_score: Math.min(1, score + event.refund) };
    case 'win':
      return {
        ...applyTrustEvent(trust, { ...event, kind: 'refund' }, now),
        verification_win_count: trust.verification_win_count + 1,
      };
    case 'loss':
      return { ...punished(trust, now), verification_loss_count: trust.verification_loss_count + 1 };
    case 'schema_drift':
    case 'violation': {
      if (trust.last_refusal_at !== null && now - trust.last_refusal_at < REFUSAL_PENALTY_INTERVAL_MS) return trust;
      const lowered = event.kind === 'violation' ? punished(trust, now) : { ...trust, trust_score: doubted(score) };
      return { ...lowered, last_refusal_at: now };
    }
  }
}

/** How many leases a device may hold: none while suspended, then one at a time until its score recovers. */
export function leaseAllowance(trust: Pick<DeviceTrust, 'trust_score' | 'suspended_until'>, now: number): number {
  if (trust.suspended_until !== null && now < trust.suspended_until) return 0;
  return trust.trust_score < SUSPENSION_SCORE ? 1 : Infinity;
}

/** The chance that another device is asked to look at what this one wrote, so that a lone liar meets a conflict. */
export function spotCheckChance(trust: Pick<DeviceTrust, 'trust_score'>): number {
  return Math.max(MIN_SPOT_CHECK_CHANCE, 1 - trust.trust_score);
}
