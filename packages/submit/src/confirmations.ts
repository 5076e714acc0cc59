import { adIdOf, normalizeLanguage } from '@jobcache/identity';
import {
  type Confirmation,
  confirmationDigest,
  type HashedField,
  type ParsedObservation,
  type ParseResult,
  VALUES_NEEDED,
} from '@jobcache/observation-schema';
import { digestOfTask, isRefresh, type TaskRow } from '@jobcache/tasks/internal';
import type { AdState } from '@jobcache/trust';

export const UNCONFIRMED: ParseResult = { ok: false, error: VALUES_NEEDED };

export function confirmedAdOf(task_id: string, { language }: Confirmation): string {
  return adIdOf(digestOfTask({ task_id }), normalizeLanguage(language));
}

/**
 * The Observation that a confirmation stands for, made from the ad's own hashes. From here on it goes the way of any
 * other. It holds no values, which is why it must move none.
 */
export function recall(
  leaseId: string,
  { language, unread, digest }: Confirmation,
  task: TaskRow | undefined,
  state: AdState | undefined,
): ParseResult {
  if (!task || !state || !isRefresh(task)) return UNCONFIRMED;
  // It takes a text to make the digest hard to guess, and a verifier has been told the hash of a disputed one.
  const text = unread.includes('description') ? undefined : state.fields.get('description');
  const secret = text ?? (unread.includes('title') ? undefined : state.fields.get('title'));
  if (!secret || secret.contention) return UNCONFIRMED;

  const fields: HashedField[] = [];
  for (const [key, { hash }] of state.fields)
    if (!unread.includes(key)) fields.push({ key, hash, json: '', length: 0, observedAt: undefined });
  if (confirmationDigest(leaseId, fields) !== digest) return UNCONFIRMED;
  return {
    ok: true,
    observation: { schema_version: 1, url: task.url, language, fields: {} },
    digest: digestOfTask(task),
    language: normalizeLanguage(language),
    fields,
    supportJson: '',
  };
}

/** An Observation earlier in the batch may have moved a value since the confirmation was recalled. */
export function stillStands({ fields }: ParsedObservation, state: AdState | undefined): boolean {
  return fields.every(({ key, hash }) => state?.fields.get(key)?.hash === hash);
}
