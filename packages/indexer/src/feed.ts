import type { Queries } from '@jobcache/database';
import { decodeCursor, encodeCursor, invalidCursor } from './cursor.js';
import { reachOf } from './feed-writer.js';
import { readHead } from './index-ads.js';
import { BYTES_TO_INDEX, slicesOf } from './slices.js';

// Sequence numbers are given out under the follower's lock, so none can commit behind a cursor. Nothing here writes:
// a caller that must see its own writes calls `catchUp` first.

const SCOPE = 'changes';
const ENTRY = ['ad_id', 'job_id', 'doc_id as arrival'] as const;

export interface FeedEntry {
  ad_id: string;
  job_id: string;
  /** Counts the ads in the order in which they first came, and never changes. */
  arrival: number;
}

export interface FeedPage {
  entries: FeedEntry[];
  next: string;
  /** At most so many entries follow. */
  left: number;
}

/** Without a cursor the feed starts with the first ad, and with `now` at its end. */
async function rangeAfter(
  queries: Queries,
  cursor: string | undefined,
): Promise<{ after: number; last: number; writer: number }> {
  const [given = 0, writer = 0, seen = given] = cursor && cursor !== 'now' ? decodeCursor(SCOPE, cursor) : [];
  const [{ last_seq, writer_id }, reach] = await Promise.all([
    readHead(queries),
    seen > 0 ? reachOf(queries, writer) : 0,
  ]);
  if (seen > (reach ?? 0))
    throw invalidCursor('is from a history that this database lacks, as after a restore: start again');
  return { after: cursor === 'now' ? last_seq : given, last: last_seq, writer: writer_id };
}

/** At most so many ads have changed after `cursor`. It refuses the cursors that `readFeed` refuses. */
export async function changesAfter(queries: Queries, cursor: string | undefined): Promise<number> {
  const { after, last } = await rangeAfter(queries, cursor);
  return last - after;
}

/** The ads that changed after `cursor`. The page ends early once their values have reached `maxBytes`. */
export async function readFeed(
  queries: Queries,
  cursor: string | undefined,
  limit: number,
  maxBytes: number = BYTES_TO_INDEX,
): Promise<FeedPage> {
  const { after, last, writer } = await rangeAfter(queries, cursor);
  const rows = await queries.kysely
    .selectFrom('ad_index')
    .select([...ENTRY, 'seq'])
    .where('seq', '>', after)
    .where('seq', '<=', last)
    .orderBy('seq')
    .limit(limit + 1)
    .execute();
  const [entries = []] = await slicesOf(queries, rows.slice(0, limit), (row) => [row.ad_id], maxBytes);
  const reached = entries.at(-1)?.seq ?? after;
  return {
    entries,
    next: encodeCursor(SCOPE, [reached, writer, last]),
    left: rows.length > entries.length ? Math.max(last - reached, 1) : 0,
  };
}

/** The entries of those of these ads that the follower has seen. */
export function readEntries({ kysely, seam }: Queries, adIds: readonly string[]): Promise<FeedEntry[]> {
  return kysely.selectFrom('ad_index').select(ENTRY).where(seam.anyKey('ad_id', adIds)).execute();
}
