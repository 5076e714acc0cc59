import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { AD_STATUSES, loadAds, readEntries, slicesOf, sourcesOf } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { type Filter, factsOf, filterOf, findAdIds } from '@jobcache/search';
import { csvHeader, csvRows } from './csv.js';
import { readFilter } from './filters.js';
import { type ExportQuery, exportQuerySchema } from './queries.js';
import type { ExportRecord } from './replies.js';
import { recordOf } from './views.js';

/** Each export under way holds a few pieces, and a broker streams several. */
const ADS_PER_PIECE = 200;

/** Pages by key, so that a slow reader holds no connection and no snapshot. */
async function* everyAdId(database: Database): AsyncGenerator<string[]> {
  // Jobs are linked by the follower.
  while (await catchUp(database));
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: { ad_id: string }[] = await database.kysely
      .selectFrom('ads')
      .select('ad_id')
      .where('ad_id', '>', after)
      .orderBy('ad_id')
      .limit(ADS_PER_PIECE)
      .execute();
    yield rows.map((row) => row.ad_id);
    after = rows[ADS_PER_PIECE - 1]?.ad_id;
  }
}

async function namesOf(
  { kysely, seam }: Database,
  sourceIds: Iterable<string | null>,
): Promise<Map<string | null, string>> {
  const wanted = [...new Set(sourceIds)].filter((sourceId) => sourceId !== null);
  const rows = await kysely
    .selectFrom('sources')
    .select(['source_id', 'name'])
    .where(seam.anyKey('source_id', wanted))
    .execute();
  return new Map(rows.map((row) => [row.source_id, row.name]));
}

async function recordsOf(
  database: Database,
  adIds: readonly string[],
  { statuses, conditions }: Filter,
  now: number,
): Promise<ExportRecord[]> {
  const [ads, entries] = await Promise.all([loadAds(database, adIds), readEntries(database, adIds)]);
  const jobs = new Map(entries.map((entry) => [entry.ad_id, entry.job_id]));
  const sources = await sourcesOf(database, ads.values());
  const names = await namesOf(database, sources.values());
  return adIds.flatMap((adId) => {
    const ad = ads.get(adId);
    if (!ad) return [];
    const record = recordOf(ad, now);
    const sourceId = sources.get(record.role_id) ?? null;
    const facts = conditions.length > 0 && factsOf(ad, sourceId, now);
    if (!statuses.includes(record.status) || (facts && !conditions.every(({ accepts }) => accepts(facts)))) return [];
    const source = names.get(sourceId) ?? null;
    return Object.assign(record, { job_id: jobs.get(adId) ?? record.role_id, source, source_id: source && sourceId });
  });
}

/**
 * Every ad that meets `q` and passes the filters, by id, as pieces of text. A bad query throws here, and an unknown
 * source in place of the first piece.
 */
export function exportAds(database: Database, query: ExportQuery = {}): AsyncGenerator<string> {
  const { format, delimiter, q, ...filters } = parseOrRefuse(exportQuerySchema, query);
  const now = database.now();
  filterOf(filters, AD_STATUSES, now);
  return (async function* pieces(): AsyncGenerator<string> {
    const filter = await readFilter(database, filters, AD_STATUSES);
    if (format === 'csv') yield csvHeader(delimiter);
    for await (const adIds of q.trim() ? findAdIds(database, q, filter, ADS_PER_PIECE) : everyAdId(database)) {
      for (const slice of await slicesOf(database, adIds, (adId) => [adId])) {
        const ads = await recordsOf(database, slice, filter, now);
        if (ads.length > 0)
          yield format === 'csv' ? csvRows(ads, delimiter) : ads.map((ad) => `${JSON.stringify(ad)}\n`).join('');
        await nextTurn();
      }
    }
  })();
}
