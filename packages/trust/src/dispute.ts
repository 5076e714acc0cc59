import { DAY, HOUR } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { TrustEvent } from './device-trust.js';
import { type FieldState, IMPORT, type Observer } from './field-state.js';

export const MAX_DISPUTE_ROUNDS = 2;
/** A dispute that nobody has verified by then closes unscored. */
export const DISPUTE_LIFETIME_MS = DAY;
/** Contradicted later than this, a device may just have seen an earlier page. */
const LIABILITY_MS = HOUR;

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
  /** At most one for each device, however many fields were disputed. */
  events: Map<string, TrustEvent>;
  /** The fields with a third value, if they get one more round. */
  next: Dispute | undefined;
}

/** Closes a dispute on the verifier's claims. With none, it closes unscored. */
export function settleDispute(dispute: Dispute, answers: ReadonlyMap<PayloadKey, Claim>): Settlement {
  const { penalty, round } = dispute;
  const events = new Map<string, TrustEvent>();
  const unsettled: DisputedField[] = [];
  for (const { field, claims } of dispute.fields) {
    const answer = answers.get(field);
    if (!answer) continue;
    const winner = claims.findIndex((claim) => claim.hash === answer.hash);
    if (winner < 0) {
      // A lone claim is a standing value that an operator asked about. Others may have confirmed it.
      const exposed = claims.length > 1 || claims.every((claim) => claim.liable);
      const contradicted = claims.map((claim, index) =>
        index < claims.length - 1
          ? claim
          : { ...claim, liable: exposed && answer.observed_at - claim.observed_at <= LIABILITY_MS },
      );
      unsettled.push({ field, claims: [...contradicted, answer] });
      continue;
    }
    for (const [index, { device_id, liable }] of claims.entries()) {
      if (device_id === null) continue;
      if (index > winner || (index < winner && liable)) events.set(device_id, { kind: 'loss' });
      else if (index === winner && !events.has(device_id)) {
        events.set(device_id, { kind: 'win', refund: penalty?.device_id === device_id ? penalty.amount : 0 });
      }
    }
  }
  const owed = penalty && !events.has(penalty.device_id) ? penalty : null;
  if (unsettled.length > 0 && round < MAX_DISPUTE_ROUNDS) {
    return { events, next: { round: round + 1, fields: unsettled, penalty: owed } };
  }
  if (owed) events.set(owed.device_id, { kind: 'refund', refund: owed.amount });
  return { events, next: undefined };
}
