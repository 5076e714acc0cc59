import type { Queries, Row } from '@jobcache/database';

export const ENTRY_COLUMNS = ['ad_id', 'doc_id', 'job_id', 'valid_through'] as const;
export type Entry = Pick<Row<'ad_index'>, (typeof ENTRY_COLUMNS)[number]>;

/** The index rows of these documents, the newest first. */
export async function readEntries({ kysely, seam }: Queries, docIds: readonly number[]): Promise<Entry[]> {
  if (docIds.length === 0) return [];
  const entries = await kysely
    .selectFrom('ad_index')
    .select(ENTRY_COLUMNS)
    .where(seam.anyKey('doc_id', docIds, 'int8'))
    .execute();
  return entries.sort((a, b) => b.doc_id - a.doc_id);
}
