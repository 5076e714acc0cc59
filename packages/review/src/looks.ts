import { type Database, decodeAdState, type Queries, selectAdState } from '@jobcache/database';
import { amendRoles, type Batch, ensureLook } from '@jobcache/submit/internal';
import type { TaskRow } from '@jobcache/tasks/internal';
import { type AdState, REPLAY } from '@jobcache/trust';

const ADS_PER_PAGE = 500;

/** The next ads in the order of their ids, and the `after` of the page that follows, if one does. */
export async function readStatePage(
  queries: Queries,
  after = '',
): Promise<{ states: Map<string, AdState>; next?: string }> {
  const page = queries.kysely.selectFrom('ad_state').select('ad_id').where('ad_id', '>', after).orderBy('ad_id');
  const adIds = (await page.limit(ADS_PER_PAGE).execute()).map((row) => row.ad_id);
  const rows = await selectAdState(queries, adIds).execute();
  return {
    states: new Map(rows.map((row) => [row.ad_id, decodeAdState(row)])),
    next: adIds.length === ADS_PER_PAGE ? adIds.at(-1) : undefined,
  };
}

/** An ad that was only ever replayed is not fetched, and a superseded one is its successor's page. */
export function isFetched({ taken_down, superseded_by, commands, fields }: AdState): boolean {
  if (taken_down || superseded_by) return false;
  return commands !== null || [...fields.values()].some(({ provenance }) => provenance.adapter !== REPLAY);
}

/** Sees to it that each of these ads has a look coming, and hands the tasks that will take it to `then`. */
export async function giveLooks(
  database: Database,
  adIds: readonly string[],
  then?: (batch: Batch, task: TaskRow) => unknown,
): Promise<void> {
  if (adIds.length === 0) return;
  const { kysely, seam } = database;
  const ads = await kysely
    .selectFrom('ads')
    .select(['ad_id', 'url'])
    .where(seam.anyOf('ad_id', adIds))
    .orderBy('ad_id')
    .execute();
  await amendRoles(database, { adIds, urls: ads.map(({ url }) => url) }, (batch) => {
    for (const { ad_id, url } of ads) {
      const state = batch.reads.states.get(ad_id);
      if (state && isFetched(state)) for (const task of ensureLook(batch, ad_id, url)) then?.(batch, task);
    }
  });
}
