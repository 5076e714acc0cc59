import type { Outcome, ParsedObservation } from '@jobcache/observation-schema';
import { MINUTE } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { TaskRow } from '@jobcache/tasks/internal';

const RECEIPT_MS = 30 * MINUTE;
/** Only a replay of one URL, line after line, comes near this. */
const MAX_RECEIPTS = 100;
const ENVELOPE_HASH_LENGTH = 16;

/** Kept on the task's row by the transaction that closes the lease, so a repeat finds it exactly if that committed. */
type Receipt = [lease_seq: number, envelope: string, at: number, language: string, outcome: Outcome];

export function envelopeHash(
  deviceId: string,
  { digest, language, fields, supportJson, observation }: ParsedObservation,
): string {
  const parts: unknown[] = [`${deviceId} ${digest} ${language} ${supportJson}`];
  for (const { key, hash, observedAt } of fields) {
    parts.push(' ', key, hash);
    const cited = observation.fields[key]?.evidence_ref_ids;
    if (observedAt !== undefined || cited) parts.push(observedAt, cited);
  }
  return sha256(parts.join('')).slice(0, ENVELOPE_HASH_LENGTH);
}

function receiptsOf({ receipts }: TaskRow): Receipt[] {
  return receipts === null ? [] : JSON.parse(receipts);
}

export function findReceipt(
  task: TaskRow,
  leaseSeq: number,
): { envelope: string; language: string; outcome: Outcome } | undefined {
  const receipt = receiptsOf(task).find(([seq]) => seq === leaseSeq);
  return receipt && { envelope: receipt[1], language: receipt[3], outcome: receipt[4] };
}

export function addReceipt(task: TaskRow, envelope: string, language: string, outcome: Outcome, now: number): void {
  const kept = receiptsOf(task).filter(([, , at]) => now - at <= RECEIPT_MS);
  kept.push([task.lease_seq, envelope, now, language, outcome]);
  task.receipts = JSON.stringify(kept.slice(-MAX_RECEIPTS));
}
