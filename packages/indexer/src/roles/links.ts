import { type Database, type Queries, upsertRows } from '@jobcache/database';
import { RefusedError } from '@jobcache/observation-schema';
import { announceChanges } from '@jobcache/submit/internal';
import { readJobs, selectMatches } from './jobs.js';
import { adIdsOfRoles } from './siblings.js';

export const UNKNOWN_ROLE = { code: 'unknown_role', message: 'No role has this id' };

export interface RoleLinks {
  /** The other roles that are the same job. */
  linked: string[];
  kept_apart: boolean;
}

export async function readLinks(queries: Queries, roleId: string): Promise<RoleLinks> {
  const [[own], jobs] = await Promise.all([selectMatches(queries, 'role_id', [roleId]), readJobs(queries, [roleId])]);
  return { linked: jobs.get(roleId)?.filter((other) => other !== roleId) ?? [], kept_apart: own?.kept_apart === 1 };
}

/** An operator's word that a role is not to be linked, or that it may be again. The reducer's next run acts on it. */
export async function keepApart(database: Database, role_id: string, apart: boolean): Promise<void> {
  const kept_apart = Number(apart);
  await database.transaction(async (tx) => {
    const adIds = (await adIdsOfRoles(tx, [role_id])).get(role_id);
    if (!adIds) throw new RefusedError(UNKNOWN_ROLE.code, UNKNOWN_ROLE.message, 'role_id');
    const match = { role_id, ad_id: '', match_key: '', group_id: '', kept_apart };
    await upsertRows(tx, 'role_matches', [match], { key: ['role_id'], set: ['kept_apart'] });
    await announceChanges(tx, adIds, database.now());
  });
}
