import { type Queries, randomId } from '@jobcache/database';

/** One row for the whole commit, so that search and the reducer cost the write path next to nothing. */
export async function announceChanges({ kysely }: Queries, adIds: readonly string[], now: number): Promise<void> {
  if (adIds.length === 0) return;
  const ad_ids = JSON.stringify([...new Set(adIds)]);
  await kysely
    .insertInto('change_outbox')
    .values({ batch_id: randomId('', 12), ad_ids, created_at: now })
    .execute();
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
