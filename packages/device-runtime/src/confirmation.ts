import {
  type Confirmation,
  confirmationDigest,
  type Lease,
  type Observation,
  shortHash,
} from '@jobcache/observation-schema';
import { type Cell, digestCell, PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';

/** What can be sent in an Observation's place, if all its values are the lease's. They must be canonical. */
export function confirmationOf(
  { lease_id, kind, snapshot }: Lease,
  { language, fields }: Pick<Observation, 'language' | 'fields'>,
): Confirmation | undefined {
  if (!snapshot || kind !== 'observe' || !(fields.description ?? fields.title)) return undefined;
  const hashed: { key: PayloadKey; hash: string }[] = [];
  const unread: PayloadKey[] = [];
  for (const key of PAYLOAD_KEYS) {
    const cell = fields[key]?.cell as Cell | undefined;
    if (cell) {
      const { hash } = digestCell(cell);
      if (shortHash(hash) !== snapshot.hashes[key]) return undefined;
      hashed.push({ key, hash });
    } else if (snapshot.hashes[key]) unread.push(key);
  }
  return { language: language ?? 'und', unread, digest: confirmationDigest(lease_id, hashed) };
}
