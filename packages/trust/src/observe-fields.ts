import { isNewerAdapter } from '@jobcache/observation-schema';
import { type PayloadKey, statusOfHash } from '@jobcache/payload-vocabulary';
import { type Claim, type Dispute, type DisputedField, newClaim, standingClaim } from './dispute.js';
import {
  type AdState,
  clampObservedAt,
  closesStaleAd,
  confirmedBy,
  disputeOpened,
  type FieldState,
  isAgreement,
  isConflict,
  isCoolingDown,
  type Observer,
  type Provenance,
  writtenBy,
} from './field-state.js';
import type { Subject } from './incidents.js';
import { asOlderReading, olderReading } from './older-readings.js';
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
  /** The subjects on which the site is cooling down. */
  cooling?: ReadonlySet<Subject>;
  /** Whether the observer has disputed an ad's status at this site within the hour. */
  hasDisputedStatus?(): boolean;
  /** Those of the ad's adapters that some device still has. */
  adaptersAtWork?: ReadonlySet<string>;
}

export interface Comparison {
  /** The fields whose value is to be written. */
  moved: SeenField[];
  /** Where the values that they replace came from. */
  replaced?: Map<PayloadKey, Provenance>;
  /** Whether anything moved besides dates that roll with the calendar and fields that are cooling down. */
  edited: boolean;
  /** Whether such a field moved that no verifier has seen or is coming for. */
  unchecked: boolean;
  /** When an older version of the adapter first read a value differently, if the newer one has yet to look. */
  differsSince: number | undefined;
  conflicts: DisputedField[];
  /** The verifier's claim for each disputed field that it gave. */
  answers: Map<PayloadKey, Claim> | undefined;
  /** Whether the observer confirmed somebody else's value and moved none. A status alone takes no reading. */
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

/** What the older of two versions reads, once `observer` has replaced the value. */
function olderAfterWrite(current: FieldState | undefined, observer: Observer, at: number): FieldState['older'] {
  if (!current) return undefined;
  if (isNewerAdapter(observer.adapter, current.provenance.adapter)) return olderReading(current.hash, at);
  return observer.adapter === current.provenance.adapter ? current.older : undefined;
}

/** Absence from a listing is one claim, so the first ad's verification decides it for all. */
function repeatsAbsenceDispute({ key, hash }: SeenField, current: FieldState, sighting: Sighting): boolean {
  if (key !== 'listing_status' || ![hash, current.hash].map(statusOfHash).includes('stale')) return false;
  return sighting.hasDisputedStatus?.() ?? false;
}

/** Compares an Observation with an ad's state by hash, and brings the state up to date. The last value always wins. */
export function observeFields(state: AdState, sighting: Sighting, now: number): Comparison {
  const { observer, verifies, cooling, adaptersAtWork } = sighting;
  const otherVersion = verifies?.adapter !== undefined && verifies.adapter !== observer.adapter;
  const result: Comparison = {
    moved: [],
    edited: false,
    unchecked: false,
    differsSince: undefined,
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
    // A third value from another version of the adapter says nothing about either side.
    if (disputed && (!otherVersion || isClaimed(disputed, hash)))
      result.answers?.set(key, newClaim(observer, hash, field.json, at));

    // The hash matches: the payload stays untouched.
    if (current?.hash === hash) {
      result.agreed ||= key !== 'listing_status' && isAgreement(current.provenance, observer);
      if (current.older && isNewerAdapter(current.provenance.adapter, observer.adapter)) current.older = undefined;
      current.provenance = sharedConfirmation(confirmed, current.provenance, observer, at);
      continue;
    }

    // The page is as it was, and an older version of the adapter reads it otherwise. Absence is not read off a page.
    const absence = current && (statusOfHash(hash) === 'stale' || closesStaleAd(key, current, field.json));
    const older = current && !absence && asOlderReading(current, observer, hash, { now, adaptersAtWork });
    if (current && older) {
      current.older = older;
      if (older.at > current.provenance.confirmed_at) result.differsSince = older.at;
      continue;
    }

    // There is no current value, or it differs: this one is written.
    let contention = current?.contention;
    const cools =
      current !== undefined &&
      (cooling?.has(key) || isCoolingDown(current, now) || repeatsAbsenceDispute(field, current, sighting));
    if (current && !cools && !closesStaleAd(key, current, field.json) && isConflict(key, current, observer, at, now)) {
      const claims = [standingClaim(current, observer, at), newClaim(observer, hash, field.json, at)];
      result.conflicts.push({ field: key, claims });
      contention = disputeOpened(contention, now);
    }
    const edited = !current || !(cools || hasRolled(key, field.json, current, at));
    result.edited ||= edited;
    result.unchecked ||= edited && !contention?.open;
    result.outOfOrder ||= current !== undefined && at < current.provenance.confirmed_at;
    const provenance = sharedWrite(written, observer, at, isClaimed(disputed, hash));
    state.fields.set(key, { hash, provenance, contention, older: olderAfterWrite(current, observer, at) });
    result.moved.push(field);
    if (current) result.replaced = (result.replaced ?? new Map()).set(key, current.provenance);
  }

  result.agreed &&= result.moved.length === 0;
  return result;
}
