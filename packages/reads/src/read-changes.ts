import type { Database } from '@jobcache/database';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { decodeCursor, encodeCursor, invalidCursor } from './cursor.js';
import { catchUp } from './follower.js';
import { readHead } from './index-ads.js';
import { loadAds } from './load-ads.js';
import { type ChangesQuery, changesQuerySchema } from './queries.js';
import type { ChangesReply } from './replies.js';
import { viewOf } from './views.js';

const SCOPE = 'changes';

/**
 * The ads that changed after `cursor`, each as it is now. Without a cursor the feed starts with the first ad, and
 * with `now` at its end. Sequence numbers are given out under the follower's lock, so none can commit behind a cursor.
 */
export async function readChanges(database: Database, query: ChangesQuery = {}): Promise<ChangesReply> {
  const { cursor, limit } = parseOrRefuse(changesQuerySchema, query);
  const [given = 0] = cursor && cursor !== 'now' ? decodeCursor(SCOPE, cursor) : [];
  const behind = await catchUp(database);
  const { last_seq } = await readHead(database);
  if (given > last_seq) throw invalidCursor('is ahead of this database, which may have been restored: start again');
  const after = cursor === 'now' ? last_seq : given;

  const rows = await database.kysely
    .selectFrom('ad_index')
    .select(['ad_id', 'seq'])
    .where('seq', '>', after)
    .orderBy('seq')
    .limit(limit + 1)
    .execute();
  const page = rows.slice(0, limit);
  const ads = await loadAds(
    database,
    page.map((row) => row.ad_id),
  );
  const now = database.now();
  return {
    changes: page.map(({ ad_id }) => {
      const ad = ads.get(ad_id);
      return { ad_id, removed: !ad, ad: ad ? viewOf(ad, now) : null };
    }),
    next: encodeCursor(SCOPE, [page.at(-1)?.seq ?? after]),
    more: behind || rows.length > limit,
  };
}
