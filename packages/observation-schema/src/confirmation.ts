/*
 * A lease carries only the start of each value's hash. That tells a device whether it has read the same, and the rest
 * of the hash is what it can know only by reading. A digest of the whole hashes therefore stands for the values.
 */
import { PAYLOAD_KEYS, type PayloadKey, sha256 } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { languageSchema } from './primitives.js';

const SHORT_HASH_LENGTH = 8;
const DIGEST_LENGTH = 32;

export const confirmationSchema = v.strictObject({
  language: languageSchema,
  /** The fields of the lease's snapshot that the reading lacks, and so does not confirm. */
  unread: v.pipe(v.array(v.picklist(PAYLOAD_KEYS)), v.maxLength(PAYLOAD_KEYS.length)),
  digest: v.pipe(v.string(), v.length(DIGEST_LENGTH)),
});
export type Confirmation = v.InferOutput<typeof confirmationSchema>;

/** Not the device's fault, and the lease stays open. */
export const VALUES_NEEDED = {
  code: 'values_needed',
  message: 'The digest cannot stand for the values; send the Observation',
  path: 'confirmation',
} as const;

export function shortHash(hash: string): string {
  return hash.slice(0, SHORT_HASH_LENGTH);
}

/** The fields come in the vocabulary's order. */
export function confirmationDigest(leaseId: string, fields: readonly { key: PayloadKey; hash: string }[]): string {
  let text = leaseId;
  for (const { key, hash } of fields) text += ` ${key}=${hash}`;
  return sha256(text).slice(0, DIGEST_LENGTH);
}
