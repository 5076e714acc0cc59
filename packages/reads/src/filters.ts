import type { Database } from '@jobcache/database';
import type { AdStatus } from '@jobcache/indexer/internal';
import { type Filter, type Filters, filterOf } from '@jobcache/search';

/** The filter of a query, whose sources may be given by name or URL. */
export async function readFilter(
  database: Database,
  filters: Filters,
  defaultStatuses: readonly AdStatus[],
): Promise<Filter> {
  const source: string[] = [];
  // The import is late, as it brings every adapter with it.
  for (const given of filters.source ?? [])
    source.push(await (await import('@jobcache/sources')).findSourceId(database, given));
  return filterOf({ ...filters, source }, defaultStatuses, database.now());
}
