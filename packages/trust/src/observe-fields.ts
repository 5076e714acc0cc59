import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { type Claim, type Dispute, type DisputedField, newClaim, standingClaim } from './dispute.js';
import {
  type AdState,
  clampObservedAt,
  closesStaleAd,
  confirmedBy,
  disputeOpened,
  isAgreement,
  isConflict,
  type Observer,
  type Provenance,
  writtenBy,
} from './field-state.js';
import { hasRolled } from './rolling-date.js';

export interface SeenField {
  key: PayloadKey;
  hash: string;
  json: string;
  observedAt: number | undefined;
}

export interface Sighting {
  observer: Observer;
  fields: readonly SeenField[];
  /** The span in which the fields can have been observed. */
  earliest: number;
  latest: number;
  /** The dispute that this Observation answers. */
  verifies: Dispute | undefined;
}

export interface Comparison {
  /** The fields whose value is to be written. */
  moved: SeenField[];
  /** Where the values that they replace came from. */
  replaced?: Map<PayloadKey, Provenance>;
  /** Whether anything moved besides dates that roll with the calendar. */
  edited: boolean;
  conflicts: DisputedField[];
  /** The verifier's claim for each disputed field that it gave. */
  answers: Map<PayloadKey, Claim> | undefined;
  /** Whether the observer confirmed somebody else's value and moved none. */
  agreed: boolean;
  /** Whether a value replaced one that was observed after it. */
  outOfOrder: boolean;
}

interface Confirmation {
  from: Provenance;
  at: number;
  to: Provenance;
}

/** Fields that shared a provenance go on sharing one. */
function sharedConfirmation(made: Confirmation[], from: Provenance, observer: Observer, at: number): Provenance {
  for (const earlier of made) if (earlier.from === from && earlier.at === at) return earlier.to;
  const to = confirmedBy(from, observer, at);
  made.push({ from, at, to });
  return to;
}

function sharedWrite(made: Provenance[], observer: Observer, at: number, corroborated: boolean): Provenance {
  for (const earlier of made) if (earlier.written_at === at && earlier.corroborated === corroborated) return earlier;
  const provenance = writtenBy(observer, at, corroborated);
  made.push(provenance);
  return provenance;
}

function disputedField({ fields }: Dispute, key: PayloadKey): DisputedField | undefined {
  return fields.find(({ field }) => field === key);
}

function isClaimed(disputed: DisputedField | undefined, hash: string): boolean {
  return disputed?.claims.some((claim) => claim.hash === hash) ?? false;
}

/** Compares an Observation with an ad's state by hash, and brings the state up to date. The last value always wins. */
export function observeFields(state: AdState, sighting: Sighting, now: number): Comparison {
  const { observer, verifies } = sighting;
  const result: Comparison = {
    moved: [],
    edited: false,
    conflicts: [],
    answers: verifies && new Map(),
    agreed: false,
    outOfOrder: false,
  };
  const written: Provenance[] = [];
  const confirmed: Confirmation[] = [];

  for (const field of sighting.fields) {
    const { key, hash } = field;
    const at = clampObservedAt(field.observedAt, sighting.earliest, sighting.latest);
    const current = state.fields.get(key);
    const disputed = verifies && disputedField(verifies, key);
    if (disputed) result.answers?.set(key, newClaim(observer, hash, field.json, at));

    // The hash matches: the payload stays untouched.
    if (current?.hash === hash) {
      result.agreed ||= isAgreement(current.provenance, observer);
      current.provenance = sharedConfirmation(confirmed, current.provenance, observer, at);
      continue;
    }

    // There is no current value, or it differs: this one is written.
    let contention = current?.contention;
    if (current && !closesStaleAd(key, current, field.json) && isConflict(key, current, observer, at, now)) {
      const claims = [standingClaim(current, observer, at), newClaim(observer, hash, field.json, at)];
      result.conflicts.push({ field: key, claims });
      contention = disputeOpened(contention, now);
    }
    result.edited ||= !current || !hasRolled(key, field.json, current, at);
    result.outOfOrder ||= current !== undefined && at < current.provenance.confirmed_at;
    const provenance = sharedWrite(written, observer, at, isClaimed(disputed, hash));
    state.fields.set(key, { hash, provenance, contention });
    result.moved.push(field);
    if (current) result.replaced = (result.replaced ?? new Map()).set(key, current.provenance);
  }

  result.agreed &&= result.moved.length === 0;
  return result;
}
