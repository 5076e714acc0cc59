import type { Holder } from '@jobcache/devices';
import {
  type Confirmation,
  confirmationSchema,
  MAX_OBSERVATION_BYTES,
  type ParsedObservation,
  type ParseResult,
  parseObservation,
  type Refusal,
  refusal,
  type SubmitResult,
} from '@jobcache/observation-schema';
import * as v from 'valibot';
import { UNCONFIRMED } from './confirmations.js';

/** In UTF-8, for one UTF-16 unit. */
const MAX_BYTES_PER_UNIT = 3;

/** A device's Observation, under a lease that it holds. */
export interface LeaseProvenance extends Holder {
  kind: 'lease';
  lease_id: string;
}

/** A CareerVector import. Only the drainer of `jobcache_commands` may give this provenance. */
export interface CommandProvenance {
  kind: 'command';
  /** Names the queue that `sequence` counts in. */
  queue: string;
  sequence: number;
  /** When the command was created, in epoch milliseconds. */
  created_at: number;
}

export type Provenance = LeaseProvenance | CommandProvenance;

/** An Observation on its way into a transaction, with all the work done that needs no database. */
export interface Submission {
  provenance: Provenance;
  /** For a confirmation, each transaction sets it from what it has read. */
  parsed: ParseResult;
  confirmation?: Confirmation;
  /** Roughly: each character counts as one. */
  bytes: number;
}

export function refused(error: Refusal): SubmitResult {
  return { status: 'refused', error };
}

export function tooLarge(limit: number): Refusal<'observation_too_large'> {
  return {
    code: 'observation_too_large',
    message: `The Observation holds more than ${limit} bytes`,
    path: 'observation',
  };
}

function lengthOf({ fields, supportJson }: ParsedObservation): number {
  return fields.reduce((sum, field) => sum + field.length, supportJson.length);
}

/** Whether the values and support records hold more than `limit` bytes. Only a close call counts them. */
export function exceeds(parsed: ParsedObservation, limit: number): boolean {
  if (lengthOf(parsed) * MAX_BYTES_PER_UNIT <= limit) return false;
  return (
    parsed.fields.reduce((sum, { json }) => sum + Buffer.byteLength(json), Buffer.byteLength(parsed.supportJson)) >
    limit
  );
}

export function prepare(provenance: Provenance, observation: unknown): Submission {
  const parsed = parseObservation(observation);
  if (!parsed.ok) return { provenance, parsed, bytes: 0 };
  if (!exceeds(parsed, MAX_OBSERVATION_BYTES)) return { provenance, parsed, bytes: lengthOf(parsed) };
  return { provenance, parsed: { ok: false, error: tooLarge(MAX_OBSERVATION_BYTES) }, bytes: 0 };
}

export function prepareConfirmation(provenance: Provenance, given: unknown): Submission {
  const { success, output } = v.safeParse(confirmationSchema, given);
  if (success) return { provenance, parsed: UNCONFIRMED, confirmation: output, bytes: 0 };
  const error = refusal('invalid_observation', 'confirmation', 'must have a language, unread fields and a digest');
  return { provenance, parsed: { ok: false, error }, bytes: 0 };
}
