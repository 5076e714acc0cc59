/* A board's latest listings, kept in its row. Listings that came out the same share an entry, so a few reach far back. */
import type { Queries, Row } from '@jobcache/database';
import type { TaskError } from '@jobcache/observation-schema';

const MAX_ENTRIES = 10;
const MAX_MESSAGE_LENGTH = 200;

export interface RecentListing {
  first_at: number;
  last_at: number;
  times: number;
  /** Who made the last of them. */
  device_id: string;
  ads_listed: number;
  ads_added: number;
  ads_refused: number;
  error: Pick<TaskError, 'code' | 'message'> | null;
}

/** Newest first. */
export const decodeListings = (json: string | null): RecentListing[] => JSON.parse(json ?? '[]');

export async function readListings({ kysely }: Queries, sourceId: string): Promise<RecentListing[]> {
  const board = await kysely
    .selectFrom('boards')
    .select('recent_listings')
    .where('source_id', '=', sourceId)
    .executeTakeFirst();
  return decodeListings(board?.recent_listings ?? null);
}

const resultOf = ({ ads_listed, ads_added, ads_refused, error }: RecentListing): string =>
  [ads_listed, ads_added, ads_refused, error?.code].join();

/** The board's `recent_listings`, with the listing that its counts now describe. */
export function withListing(
  board: Row<'boards'>,
  device_id: string,
  error: TaskError | undefined,
  now: number,
): string {
  const { ads_listed, ads_added, ads_refused } = board;
  const listing: RecentListing = {
    ...{ first_at: now, last_at: now, times: 1, device_id, ads_listed, ads_added, ads_refused },
    error: error ? { code: error.code, message: error.message.slice(0, MAX_MESSAGE_LENGTH) } : null,
  };
  const earlier = decodeListings(board.recent_listings);
  const same = earlier[0] && resultOf(earlier[0]) === resultOf(listing) ? earlier.shift() : undefined;
  const entry = same ? { ...listing, first_at: same.first_at, times: same.times + 1 } : listing;
  return JSON.stringify([entry, ...earlier].slice(0, MAX_ENTRIES));
}
