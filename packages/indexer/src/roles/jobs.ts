import { columnsOf, type Queries, type Row } from '@jobcache/database';
import { selectClaims } from './source-claims.js';

type Match = Row<'role_matches'>;

export async function selectMatches(
  tx: Queries,
  column: 'role_id' | 'match_key',
  values: readonly string[],
): Promise<Match[]> {
  if (values.length === 0) return [];
  return tx.kysely
    .selectFrom('role_matches')
    .select(columnsOf('role_matches'))
    .where(tx.seam.anyOf(column, values))
    .execute();
}

/** The lists of roles that one of these is linked with directly: by its content, or by its source's word. */
async function readGroups(queries: Queries, roleIds: readonly string[]): Promise<string[][]> {
  const [matches, claims] = await Promise.all([
    selectMatches(queries, 'role_id', roleIds),
    selectClaims(queries, 'role_id', roleIds),
  ]);
  const grouped = matches.filter(({ group_id }) => group_id);
  const [namesakes, holders] = await Promise.all([
    selectMatches(queries, 'match_key', [...new Set(grouped.map(({ match_key }) => match_key))]),
    selectClaims(queries, 'claim_key', [...new Set(claims.map(({ claim_key }) => claim_key))]),
  ]);
  const others = await selectMatches(queries, 'role_id', [...new Set(holders.map(({ role_id }) => role_id))]);
  const apart = new Set(others.flatMap(({ role_id, kept_apart }) => (kept_apart ? role_id : [])));
  const groups = new Map<string, string[]>();
  const file = (key: string, roleId: string): void => {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(roleId);
  };
  for (const { group_id, role_id } of namesakes) if (group_id) file(group_id, role_id);
  for (const { claim_key, role_id } of holders) if (!apart.has(role_id)) file(claim_key, role_id);
  return [...groups.values()];
}

/** The roles that are one job with each of these, in order of id and with itself. It also has those others' jobs. */
export async function readJobs(queries: Queries, roleIds: Iterable<string>): Promise<Map<string, string[]>> {
  const jobs = new Map([...roleIds].map((roleId) => [roleId, [roleId]]));
  for (let unread = [...jobs.keys()]; unread.length > 0; ) {
    const groups = await readGroups(queries, unread);
    unread = [...new Set(groups.flat())].filter((roleId) => !jobs.has(roleId));
    for (const group of groups) {
      const job = [...new Set(group.map((roleId) => jobs.get(roleId) ?? [roleId]))].flat().sort();
      for (const roleId of job) jobs.set(roleId, job);
    }
  }
  return jobs;
}
