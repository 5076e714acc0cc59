import type { Fragment } from '@jobcache/adapters';
import { normalizeLanguage, parseAdId } from '@jobcache/identity';
import {
  type Confirmation,
  type Lease,
  type Observation,
  type ObservedFields,
  type Snapshot,
  shortHash,
} from '@jobcache/observation-schema';
import { type Cell, digestCell, type PayloadKey } from '@jobcache/payload-vocabulary';
import { confirmationOf } from './confirmation.js';

/** An Observation's cells, and how they stand to what the cache holds. */
export interface Draft {
  /** The cells alone. */
  observation: Observation;
  /** If nothing is notable, this may stand for them. */
  confirmation?: Confirmation;
  /** The fields that are new, differ or are in dispute. Only these get evidence. */
  notable: PayloadKey[];
  /** Whether a value replaces another. */
  changes: boolean;
}

function isClosure({ fields }: Fragment): boolean {
  return Object.keys(fields).length === 1 && (fields.listing_status?.cell.value ?? 'open') !== 'open';
}

/** A snapshot describes the lease's ad. A page that now reads as another language is another ad. */
function snapshotFor({ ad_id, snapshot }: Lease, fragment: Fragment): Snapshot | undefined {
  const same = isClosure(fragment) || parseAdId(ad_id ?? '')?.language === normalizeLanguage(fragment.language);
  return same ? snapshot : undefined;
}

function isKnown(snapshot: Snapshot | undefined, key: PayloadKey, cell: Cell): boolean {
  return snapshot !== undefined && snapshot.hashes[key] === shortHash(digestCell(cell).hash);
}

export function compareFragment(lease: Lease, fragment: Fragment): Draft {
  const snapshot = snapshotFor(lease, fragment);
  const cells = new Map(Object.entries(fragment.fields).map(([key, { cell }]) => [key as PayloadKey, cell as Cell]));
  // Without this, a value that the page has dropped, or that somebody made up, would stand for ever.
  for (const key of (fragment.whole && snapshot?.clearable) || []) {
    if (!cells.has(key) && !fragment.unread.includes(key)) cells.set(key, { cleared: true });
  }
  const fields: ObservedFields = Object.fromEntries([...cells].map(([key, cell]) => [key, { cell }]));
  const observation: Observation = {
    schema_version: 1,
    url: lease.url,
    language: fragment.language,
    adapter: lease.adapter,
    fields,
  };
  const confirmation = snapshot && confirmationOf(lease, observation);
  if (confirmation) return { observation, confirmation, notable: [], changes: false };

  const moved = [...cells].flatMap(([key, cell]) => (isKnown(snapshot, key, cell) ? [] : key));
  const disputed = lease.verification?.fields.flatMap(({ field }) => (cells.has(field) ? field : [])) ?? [];
  return {
    observation,
    notable: [...new Set([...moved, ...disputed])],
    changes: moved.some((key) => snapshot?.hashes[key] !== undefined),
  };
}

/** For an ad that a complete listing lacks. The broker names the status for a source's ads; for others it is counted here. */
export function absenceFragment(lease: Lease): Fragment {
  const missedBefore = (['stale', 'closed'] as const).some((value) =>
    isKnown(lease.snapshot, 'listing_status', { value }),
  );
  const value = lease.absence ?? (missedBefore ? 'closed' : 'stale');
  return {
    url: lease.url,
    language: normalizeLanguage(lease.language),
    fields: { listing_status: { cell: { value }, evidence_ref_ids: ['absence'] } },
    evidence_refs: [{ id: 'absence', kind: 'listing', excerpt: 'A complete listing of the board lacks this ad' }],
    annotations: [],
    whole: false,
    unread: [],
    diagnostics: [],
  };
}
