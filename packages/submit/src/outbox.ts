import { type Database, type Queries, randomId, ScanStart, sql } from '@jobcache/database';

/** An ad id in an outbox row, with its quotes and comma. */
const ID_CHARACTERS = 42;

/**
 * A row's key starts with this and the database's time, so that a scan can begin behind the deleted rows. Keys that
 * earlier versions stored are all hex, and sort after these.
 */
const TIMED = '-';
const TIME_DIGITS = 13;

export interface Announcement {
  batch_id: string;
  created_at: number;
  ads: number;
}

/** One row for the whole commit, so that search and the reducer cost the write path next to nothing. */
export async function announceChanges({ kysely, seam }: Queries, adIds: readonly string[], now: number): Promise<void> {
  if (adIds.length === 0) return;
  const batch_id = sql<string>`${sql.lit(TIMED)} || cast(${seam.clock} as text) || cast(${randomId('-', 8)} as text)`;
  const ad_ids = JSON.stringify([...new Set(adIds)]);
  await kysely.insertInto('change_outbox').values({ batch_id, ad_ids, created_at: now }).execute();
}

const outboxStart = (database: Database): ScanStart => new ScanStart(database);

/** The waiting rows, oldest first. There are more than `most` if some are left out. */
export async function readAnnouncements(database: Database, most: number): Promise<Announcement[]> {
  const { kysely, seam } = database;
  const rows = await database.attached(outboxStart).scan({
    present: async () => (await kysely.selectNoFrom(seam.clock.as('now')).executeTakeFirstOrThrow()).now,
    read: (from) =>
      kysely
        .selectFrom('change_outbox')
        .select(['batch_id', 'created_at', sql<number>`length(ad_ids)`.as('characters')])
        .where('batch_id', '>=', TIMED + String(from).padStart(TIME_DIGITS, '0'))
        .orderBy('batch_id')
        .limit(most + 1)
        .execute(),
    timeOf: ({ batch_id }) =>
      batch_id.startsWith(TIMED) ? Number.parseInt(batch_id.slice(TIMED.length), 10) : Infinity,
  });
  return rows
    .map(({ characters, ...row }) => ({ ...row, ads: Math.max(1, Math.round(characters / ID_CHARACTERS)) }))
    .sort((a, b) => a.created_at - b.created_at);
}

/** Deletes these rows for the follower, and returns the ads that they named, oldest first. */
export async function takeAnnouncements({ kysely, seam }: Queries, batchIds: readonly string[]): Promise<string[]> {
  const taken = await kysely
    .deleteFrom('change_outbox')
    .where(seam.anyOf('batch_id', batchIds))
    .returning(['ad_ids', 'created_at'])
    .execute();
  return taken.sort((a, b) => a.created_at - b.created_at).flatMap((row): string[] => JSON.parse(row.ad_ids));
}
