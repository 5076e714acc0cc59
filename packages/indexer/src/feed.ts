import type { Database } from '@jobcache/database';
import { decodeCursor, encodeCursor, invalidCursor } from './cursor.js';
import { catchUp } from './follower.js';
import { readHead } from './index-ads.js';

const SCOPE = 'changes';

export interface FeedPage {
  adIds: string[];
  next: string;
  more: boolean;
}

/**
 * The ads that changed after `cursor`. Without a cursor the feed starts with the first ad, and with `now` at its end.
 * Sequence numbers are given out under the follower's lock, so none can commit behind a cursor.
 */
export async function readFeed(database: Database, cursor: string | undefined, limit: number): Promise<FeedPage> {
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
  return {
    adIds: page.map((row) => row.ad_id),
    next: encodeCursor(SCOPE, [page.at(-1)?.seq ?? after]),
    more: behind || rows.length > limit,
  };
}
