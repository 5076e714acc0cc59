import type { Database } from '@jobcache/database';
import { deleteOldHistory } from '@jobcache/submit/internal';
import { DEFAULT_RETENTION_MS } from './prune-support.js';

/** Deletes the old changes of one page of ads. Returns the `after` of the next page, if there is one. */
export function pruneHistory(
  database: Database,
  { after = '', retentionMs = DEFAULT_RETENTION_MS }: { after?: string; retentionMs?: number } = {},
): Promise<string | undefined> {
  return deleteOldHistory(database, after, database.now() - retentionMs);
}
