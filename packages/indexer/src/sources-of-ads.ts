import { keyRange, type Queries, selectForEach, sql } from '@jobcache/database';
import { parseRoleId, roleIdOf } from '@jobcache/identity';
import { announceChanges } from '@jobcache/submit/internal';
import type { LoadedAd } from './load-ads.js';
import { adIdsOfRoles } from './roles/siblings.js';

/** The id of the source that crawls each ad's URL, by the ad's role. The tasks of a role are one key range. */
export async function sourcesOf(queries: Queries, ads: Iterable<LoadedAd>): Promise<Map<string, string | null>> {
  const digests = new Map(Array.from(ads, ({ row }) => [row.role_id, parseRoleId(row.role_id) ?? '']));
  const found = await selectForEach(
    queries,
    digests.values(),
    (digest) => sql<string>`select min(source_id) from tasks where ${keyRange('task_id', digest)}`,
  );
  return new Map(Array.from(digests, ([roleId, digest]) => [roleId, found.get(digest) ?? null]));
}

/** Tells the feed of the ads that the cache had at these URLs before a source listed them: their source has changed. */
export async function announceAdoption(tx: Queries, digests: readonly string[], now: number): Promise<void> {
  await announceChanges(tx, [...(await adIdsOfRoles(tx, digests.map(roleIdOf))).values()].flat(), now);
}
