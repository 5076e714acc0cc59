import { DAY, MINUTE } from '@jobcache/observation-schema';
import {
  addClaims,
  encodeIncidents,
  type Incident,
  incidentAround,
  incidentsOf,
  isLoss,
  isOutvotedAt,
  type Site,
  type Subject,
  type Testimony,
} from './incidents.js';

export const INITIAL_SCORE = 0.5;
const AGREEMENT_GAIN = 0.02;
const DOUBT_FACTOR = 0.95;
/** Honest devices meet conflicts too, so these alone never get a device stopped. */
const DOUBT_FLOOR = 0.3;
const LOSS_FACTOR = 0.7;
const SUSPENSION_SCORE = 0.2;
const SUSPENSION_MS = DAY;
/** A device that is spared comes down to just above a stop, with room for three more such losses in a row. */
const SPARED = { score: 0.207, step: 0.002 };
/** One true listing wins a score back, so a liar could do harm again each day. For a while after a stop it has less rope. */
const RELAPSE = { withinMs: 30 * DAY, suspensionMs: 7 * DAY };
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
  /** Its recent incidents, as JSON. */
  incidents: string | null;
  /** While its work is being undone: the last ad that has been seen to. */
  undo_after: string | null;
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
  incidents: null,
  undo_after: null,
};

export type TrustEvent =
  | { kind: 'observed' | 'agreement' | 'schema_drift' | 'violation' | 'reinstated' }
  /** `refund` is what the device's conflict cost it. */
  | { kind: 'win' | 'refund'; refund: number }
  /** A loss that `spares` the device stops it only after several like it. */
  | { kind: Incident['kind']; testimony?: Testimony; refund?: number; spares?: boolean }
  /** The site has turned out to show devices different values for this subject. */
  | { kind: 'excused'; site: Site; subject: Subject };

function doubted(score: number): number {
  return Math.max(score * DOUBT_FACTOR, Math.min(score, DOUBT_FLOOR));
}

function punished(trust: DeviceTrust, now: number, spares = false): DeviceTrust {
  const stoppedUntil = trust.suspended_until ?? -Infinity;
  const relapses = stoppedUntil <= now && now < stoppedUntil + RELAPSE.withinMs;
  const repeats = relapses && incidentsOf(trust, now).some(isLoss);
  const trust_score = Math.min(trust.trust_score, repeats ? SUSPENSION_SCORE : 1) * LOSS_FACTOR;
  if (trust_score >= SUSPENSION_SCORE) return { ...trust, trust_score };
  const spared = Math.min(trust.trust_score - SPARED.step, SPARED.score);
  if (spares && spared >= SUSPENSION_SCORE) return { ...trust, trust_score: spared };
  const suspended_until = Math.max(stoppedUntil, now + (relapses ? RELAPSE.suspensionMs : SUSPENSION_MS));
  return { ...trust, trust_score, suspended_until, undo_after: '' };
}

function refunded(trust: DeviceTrust, amount = 0): DeviceTrust {
  return amount === 0 ? trust : { ...trust, trust_score: Math.min(1, trust.trust_score + amount) };
}

function charged(trust: DeviceTrust, kind: Incident['kind'], now: number, spares = false): DeviceTrust {
  if (kind === 'conflict') return { ...trust, trust_score: doubted(trust.trust_score) };
  if (kind === 'dissent') return trust;
  return { ...punished(trust, now, spares), verification_loss_count: trust.verification_loss_count + 1 };
}

/** Charges the device, unless it has paid for this incident already. */
function afterIncident(
  trust: DeviceTrust,
  { kind, testimony, refund = 0, spares }: Extract<TrustEvent, { kind: Incident['kind'] }>,
  now: number,
): DeviceTrust {
  if (!testimony) return charged(trust, kind, now);
  const incidents = incidentsOf(trust, now);
  const earlier = incidentAround(incidents, kind, testimony);
  if (earlier) {
    addClaims(earlier, testimony);
    return { ...refunded(trust, refund), incidents: encodeIncidents(incidents) };
  }
  const after = charged(trust, kind, now, spares);
  const cost = trust.trust_score - after.trust_score + refund;
  return { ...after, incidents: encodeIncidents([...incidents, { ...testimony, kind, at: now, cost }]) };
}

/** A loss is taken back once the site has been found to vary in all that it was about. */
function excused(trust: DeviceTrust, site: Site, subject: Subject, now: number): DeviceTrust {
  const incidents = incidentsOf(trust, now).map((incident) =>
    isOutvotedAt(incident, site)
      ? { ...incident, subjects: incident.subjects.filter((other) => other !== subject) }
      : incident,
  );
  const losses = incidents.filter(({ kind, subjects }) => kind === 'loss' && subjects.length === 0);
  const restored = refunded(
    trust,
    losses.reduce((sum, { cost }) => sum + cost, 0),
  );
  return {
    ...restored,
    suspended_until: losses.length > 0 && restored.trust_score >= SUSPENSION_SCORE ? null : trust.suspended_until,
    verification_loss_count: trust.verification_loss_count - losses.length,
    incidents: encodeIncidents(incidents.filter(({ subjects }) => subjects.length > 0)),
  };
}

/** The device's trust after one event. It is the same object if nothing moved. */
export function applyTrustEvent(trust: DeviceTrust, event: TrustEvent, now: number): DeviceTrust {
  const score = trust.trust_score;
  switch (event.kind) {
    case 'observed':
      return trust.last_observed_at === now
        ? trust
        : { ...trust, last_observed_at: now, incidents: encodeIncidents(incidentsOf(trust, now)) };
    case 'agreement':
      return { ...trust, success_count: trust.success_count + 1, trust_score: score + AGREEMENT_GAIN * (1 - score) };
    case 'conflict':
      return { ...afterIncident(trust, event, now), conflict_count: trust.conflict_count + 1, last_conflict_at: now };
    case 'loss':
    case 'dissent':
      return afterIncident(trust, event, now);
    case 'refund':
      return refunded(trust, event.refund);
    case 'win':
      return { ...refunded(trust, event.refund), verification_win_count: trust.verification_win_count + 1 };
    case 'excused':
      return excused(trust, event.site, event.subject, now);
    case 'reinstated':
      return { ...trust, trust_score: Math.max(score, INITIAL_SCORE), suspended_until: null, incidents: null };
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

/** Whether the device's word counts for nothing: it is revoked, or was stopped and has not recovered. */
export function isDiscredited(device: Pick<DeviceTrust, 'trust_score'> & { revoked_at: number | null }): boolean {
  return device.revoked_at !== null || device.trust_score < SUSPENSION_SCORE;
}

/** Whether a conflict and a loss at each of so many sites may stop the device. After a stop, fewer do. */
export function isNearStop({ trust_score, suspended_until }: DeviceTrust, sites: number): boolean {
  return suspended_until !== null || trust_score * (DOUBT_FACTOR * LOSS_FACTOR) ** sites < SUSPENSION_SCORE;
}

/** The chance that another device is asked to look at what this one wrote, so that a lone liar meets a conflict. */
export function spotCheckChance(trust: Pick<DeviceTrust, 'trust_score'>): number {
  return Math.max(MIN_SPOT_CHECK_CHANCE, 1 - trust.trust_score);
}
