import { DAY, HOUR } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { TrustEvent } from './device-trust.js';
import { type FieldState, IMPORT, type Observer } from './field-state.js';
import { claimKey, type Site, type Subject, type Testimony } from './incidents.js';

export const MAX_DISPUTE_ROUNDS = 2;
/** A dispute that nobody has verified by then closes unscored. */
export const DISPUTE_LIFETIME_MS = DAY;
/** Contradicted later than this, a device may just have seen an earlier page. */
export const LIABILITY_MS = HOUR;

/** One side's value for a disputed field. */
export interface Claim {
  hash: string;
  /** Null for an import, which is never scored. */
  device_id: string | null;
  observed_at: number;
  /** Whether this side loses if a later claim wins. */
  liable: boolean;
  /** The cell as stored, kept for the operator: the payload holds only the last one. */
  cell?: string;
}

/** The claims stand in the order in which they were made. */
export interface DisputedField {
  field: PayloadKey;
  claims: Claim[];
  /** The hash that the verifier returned. */
  verified_hash?: string;
}

export interface Dispute {
  round: number;
  /** The adapter whose readings differ, as `name@version`. */
  adapter?: string;
  fields: DisputedField[];
  /** What the conflict cost the device that raised it. */
  penalty: { device_id: string; amount: number } | null;
}

const deviceOf = (id: string | null): string | null => (id === IMPORT ? null : id);

export function newClaim(observer: Observer, hash: string, cell: string, at: number): Claim {
  return { hash, device_id: deviceOf(observer.id), observed_at: at, liable: false, cell };
}

/** The claim of whoever stands behind the current value, as `challenger` contradicts it at `at`. */
export function standingClaim({ hash, provenance }: FieldState, challenger: Observer, at: number): Claim {
  const { writer, confirmer, confirmed_at, corroborated } = provenance;
  const backer = [writer, confirmer].find((id) => id !== challenger.id) ?? null;
  const liable = !corroborated && at - confirmed_at <= LIABILITY_MS;
  return { hash, device_id: deviceOf(backer), observed_at: confirmed_at, liable };
}

/** The devices that may not verify this dispute. */
export function partiesOf({ fields }: Dispute): string[] {
  return [...new Set(fields.flatMap(({ claims }) => claims.flatMap((claim) => claim.device_id ?? [])))];
}

export interface Settlement {
  /** A device is scored once, however many fields were disputed. */
  events: [deviceId: string, event: TrustEvent][];
  /** The values that the verifier bore out, by `claimKey`. */
  upheld: Map<Subject, string>;
  /** The fields with a third value, if they get one more round. */
  next: Dispute | undefined;
}

/** Where a dispute is, and the subjects on which that site is cooling down, which score nobody. */
export interface Venue {
  ad_id: string;
  site: Site;
  cooling: ReadonlySet<Subject>;
}

function addTestimony(to: Map<string, Testimony>, { ad_id, site }: Venue, field: PayloadKey, claim: Claim): void {
  if (claim.device_id === null) return;
  const testimony = to.get(claim.device_id) ?? { site, subjects: [], claims: [], at: claim.observed_at };
  testimony.subjects.push(field);
  testimony.claims.push(claimKey(ad_id, field, claim.hash));
  to.set(claim.device_id, testimony);
}

/** The field as it goes into another round, with the verifier's value as its latest claim. */
function withThirdValue({ field, claims }: DisputedField, answer: Claim): DisputedField {
  // A lone claim is a standing value that an operator asked about. Others may have confirmed it.
  const exposed = claims.length > 1 || claims.every((claim) => claim.liable);
  const contradicted = claims.map((claim, index) =>
    index < claims.length - 1
      ? claim
      : { ...claim, liable: exposed && answer.observed_at - claim.observed_at <= LIABILITY_MS },
  );
  return { field, claims: [...contradicted, answer] };
}

/** Closes a dispute on the verifier's claims. With none, it closes unscored. */
export function settleDispute(dispute: Dispute, answers: ReadonlyMap<PayloadKey, Claim>, venue: Venue): Settlement {
  const { penalty, round, adapter } = dispute;
  const [losers, dissenters] = [new Map<string, Testimony>(), new Map<string, Testimony>()];
  const winners = new Set<string>();
  const upheld: Settlement['upheld'] = new Map();
  const unsettled: DisputedField[] = [];
  for (const disputed of dispute.fields) {
    const { field, claims } = disputed;
    const answer = answers.get(field);
    if (!answer || venue.cooling.has(field)) continue;
    const winner = claims.findIndex((claim) => claim.hash === answer.hash);
    if (winner < 0) {
      unsettled.push(withThirdValue(disputed, answer));
      // The standing value may just be old, but two fresh readings that differ are not both the page.
      if (claims.length > 1)
        for (const claim of [...claims.slice(-1), answer]) addTestimony(dissenters, venue, field, claim);
      continue;
    }
    upheld.set(field, claimKey(venue.ad_id, field, answer.hash));
    for (const [index, claim] of claims.entries()) {
      if (index > winner || (index < winner && claim.liable)) addTestimony(losers, venue, field, claim);
      else if (index === winner && claim.device_id) winners.add(claim.device_id);
    }
  }

  const refundOf = (id: string): number => (penalty?.device_id === id ? penalty.amount : 0);
  const events: Settlement['events'] = [];
  for (const [id, testimony] of losers) events.push([id, { kind: 'loss', testimony, refund: refundOf(id) }]);
  for (const id of winners) if (!losers.has(id)) events.push([id, { kind: 'win', refund: refundOf(id) }]);
  for (const [id, testimony] of dissenters) events.push([id, { kind: 'dissent', testimony }]);
  const owed = penalty && !losers.has(penalty.device_id) && !winners.has(penalty.device_id) ? penalty : null;
  if (unsettled.length > 0 && round < MAX_DISPUTE_ROUNDS) {
    return { events, upheld, next: { round: round + 1, adapter, fields: unsettled, penalty: owed } };
  }
  if (owed) events.push([owed.device_id, { kind: 'refund', refund: owed.amount }]);
  return { events, upheld, next: undefined };
}
