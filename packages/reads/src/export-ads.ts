import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '@jobcache/database';
import { AD_STATUSES, IDS_PER_STATEMENT, loadAds } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { type Filter, filterOf } from '@jobcache/search';
import { csvHeader, csvRows } from './csv.js';
import { type ExportQuery, exportQuerySchema } from './queries.js';
import type { AdRecord } from './replies.js';
import { recordOf } from './views.js';

/** Pages by key, so that a slow reader holds no connection and no snapshot. */
async function* pagesOf(database: Database, filter: Filter, now: number): AsyncGenerator<AdRecord[]> {
  for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
    const rows: { ad_id: string }[] = await database.kysely
      .selectFrom('ads')
      .select('ad_id')
      .where('ad_id', '>', after)
      .orderBy('ad_id')
      .limit(IDS_PER_STATEMENT)
      .execute();
    const adIds = rows.map((row) => row.ad_id);
    const ads = await loadAds(database, adIds);
    const page = adIds.flatMap((adId) => ads.get(adId) ?? []).filter(filter.accepts);
    if (page.length > 0) yield page.map((ad) => recordOf(ad, now));
    after = adIds[IDS_PER_STATEMENT - 1];
  }
}

/** Every ad that passes the filters, by id, as pieces of text. A bad query throws here, before the first piece. */
export function exportAds(database: Database, query: ExportQuery = {}): AsyncGenerator<string> {
  const { format, delimiter, ...filters } = parseOrRefuse(exportQuerySchema, query);
  const now = database.now();
  const pages = pagesOf(database, filterOf(filters, AD_STATUSES, now), now);
  return (async function* pieces(): AsyncGenerator<string> {
    if (format === 'csv') yield csvHeader(delimiter);
    for await (const ads of pages) {
      yield format === 'csv' ? csvRows(ads, delimiter) : ads.map((ad) => `${JSON.stringify(ad)}\n`).join('');
    }
  })();
}
