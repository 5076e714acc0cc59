import { keyRange, type Queries, selectForEach, sql } from '@jobcache/database';
import { adIdOf, parseRoleId } from '@jobcache/identity';

/** More languages than any job is written in. The bound also keeps PostgreSQL's estimate, and so its plan, sane. */
const MAX_SIBLINGS = 200;

/** The ids of each role's ads, which are one key range. A role without ads is left out. */
export async function adIdsOfRoles(queries: Queries, roleIds: Iterable<string>): Promise<Map<string, string[]>> {
  const roles = new Map(Array.from(roleIds, (roleId) => [adIdOf(parseRoleId(roleId) ?? '', ''), roleId]));
  const found = await selectForEach(
    queries,
    roles.keys(),
    (prefix) => sql<string>`select string_agg(ad_id, ' ') from (
      select ad_id from ads where ${keyRange('ad_id', prefix)} order by ad_id limit ${sql.lit(MAX_SIBLINGS)}
    ) as siblings`,
  );
  const adIds = new Map<string, string[]>();
  for (const [prefix, roleId] of roles) {
    const joined = found.get(prefix);
    if (joined) adIds.set(roleId, joined.split(' ').sort());
  }
  return adIds;
}
