import { keyRange, type Queries, sql } from '@jobcache/database';
import { adIdOf, parseRoleId } from '@jobcache/identity';

/** More languages than any job is written in. The bound also keeps PostgreSQL's estimate, and so its plan, sane. */
const MAX_SIBLINGS = 200;

/** The ids of each role's ads, which are one key range. A role without ads is left out. */
export async function adIdsOfRoles(
  { kysely, seam }: Queries,
  roleIds: Iterable<string>,
): Promise<Map<string, string[]>> {
  const roles = [...new Set(roleIds)].map((role_id) => ({ role_id, prefix: adIdOf(parseRoleId(role_id) ?? '', '') }));
  if (roles.length === 0) return new Map();
  const { rows } = await sql<{ role_id: string; ad_ids: string | null }>`
    select b.role_id, (
      select string_agg(ad_id, ' ') from (
        select ad_id from ads where ${keyRange('ad_id', sql.ref('b.prefix'))} order by ad_id limit ${sql.lit(MAX_SIBLINGS)}
      ) as siblings
    ) as ad_ids
    from ${seam.batch({ role_id: 'text', prefix: 'text' }, roles)} as b`.execute(kysely);
  return new Map(rows.flatMap(({ role_id, ad_ids }) => (ad_ids ? [[role_id, ad_ids.split(' ').sort()]] : [])));
}
