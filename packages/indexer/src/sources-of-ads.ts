import { keyRange, type Queries, sql } from '@jobcache/database';
import { parseRoleId } from '@jobcache/identity';
import type { LoadedAd } from './load-ads.js';

/** The id of the source that crawls each ad's URL, by the ad's role. The tasks of a role are one key range. */
export async function sourcesOf(
  { seam, select }: Queries,
  ads: Iterable<LoadedAd>,
): Promise<Map<string, string | null>> {
  const roleIds = new Set(Array.from(ads, ({ row }) => row.role_id));
  const roles = [...roleIds].map((role_id) => ({ role_id, digest: parseRoleId(role_id) ?? '' }));
  if (roles.length === 0) return new Map();
  const rows = await select(sql<{ role_id: string; source_id: string | null }>`
    select b.role_id, (select min(source_id) from tasks where ${keyRange('task_id', sql.ref('b.digest'))}) as source_id
    from ${seam.batch({ role_id: 'text', digest: 'text' }, roles)} as b`);
  return new Map(rows.map((row) => [row.role_id, row.source_id]));
}
