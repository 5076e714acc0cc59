import type { Row } from '@jobcache/database';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { SUPPORT_TABLES } from '@jobcache/submit/internal';
import type { AdState } from '@jobcache/trust';

/** A value that comes and goes collects evidence each time. The newest few explain it well enough. */
const EVIDENCE_PER_VALUE = 4;

/** A support row without its content: its age, the value that it is about, and the records that it names. */
export type SupportLinks = Pick<Row<'text_chunks'>, 'ad_id' | 'record_key' | 'created_at'> &
  Partial<
    Pick<Row<'ad_annotations'>, 'field' | 'value_hash' | 'evidence_keys' | 'chunk_key'> &
      Pick<Row<'evidence_objects'>, 'cites' | 'object_key'>
  > & { table: (typeof SUPPORT_TABLES)[number] };

function namedBy({ object_key, chunk_key, evidence_keys }: SupportLinks): (string | null | undefined)[] {
  return [object_key, chunk_key, ...JSON.parse(evidence_keys ?? '[]')];
}

/** The rows of one ad that were made before `cutoff`, and that no current value needs, even through another row. */
export function outdatedSupport(
  rows: readonly SupportLinks[],
  fields: AdState['fields'],
  cutoff: number,
): SupportLinks[] {
  // Evidence may hold only the start of a hash.
  const isCurrent = (field: unknown, hash: string): boolean =>
    fields.get(field as PayloadKey)?.hash.startsWith(hash) ?? false;
  const citations = new Map<string, number>();

  function isNeeded({ table, cites, field, value_hash }: SupportLinks): boolean {
    if (table === 'object_refs') return false;
    if (!cites) return value_hash ? isCurrent(field, value_hash) : false;
    const counts = Object.entries<string>(JSON.parse(cites))
      .filter(([cited, hash]) => isCurrent(cited, hash))
      .map(([cited]) => citations.set(cited, (citations.get(cited) ?? 0) + 1).get(cited) ?? 0);
    return counts.some((count) => count <= EVIDENCE_PER_VALUE);
  }

  const newestFirst = rows.toSorted((a, b) => b.created_at - a.created_at);
  const kept = new Set(newestFirst.filter((row) => isNeeded(row) || row.created_at >= cutoff));
  const byKey = new Map<unknown, SupportLinks>(rows.map((row) => [row.record_key, row]));
  // A set takes additions while it is walked.
  for (const row of kept) for (const named of namedBy(row)) kept.add(byKey.get(named) ?? row);
  return rows.filter((row) => !kept.has(row));
}
