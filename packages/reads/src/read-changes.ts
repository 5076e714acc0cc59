import type { Database } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { loadAds, readFeed } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { type ChangesQuery, changesQuerySchema } from './queries.js';
import type { ChangesReply } from './replies.js';
import { viewOf } from './views.js';

/** A thousand ordinary ads fit. */
const BYTES_PER_PAGE = 8 * 2 ** 20;

/** The ads that changed after `cursor`, each as it is now. */
export async function readChanges(database: Database, query: ChangesQuery = {}): Promise<ChangesReply> {
  const { cursor, limit } = parseOrRefuse(changesQuerySchema, query);
  const behind = await catchUp(database);
  const { entries, next, left } = await readFeed(database, cursor, limit, BYTES_PER_PAGE);
  const adIds = entries.map((entry) => entry.ad_id);
  const ads = await loadAds(database, adIds);
  const now = database.now();
  const changes = adIds.map((ad_id) => {
    const ad = ads.get(ad_id);
    return { ad_id, removed: !ad, ad: ad ? viewOf(ad, now) : null };
  });
  return { changes, next, more: behind || left > 0 };
}
