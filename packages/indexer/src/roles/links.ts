import { type Database, type Queries, upsertRows } from '@jobcache/database';
import { RefusedError } from '@jobcache/observation-schema';
import { announceChanges } from '@jobcache/submit/internal';
import { adIdsOfRoles } from './siblings.js';

export const UNKNOWN_ROLE = { code: 'unknown_role', message: 'No role has this id' };

export interface RoleLinks {
  /** The other roles that are the same job. */
  linked: string[];
  kept_apart: boolean;
}

export async function readLinks({ kysely }: Queries, roleId: string): Promise<RoleLinks> {
  const own = await kysely
    .selectFrom('role_matches')
    .select(['match_key', 'group_id', 'kept_apart'])
    .where('role_id', '=', roleId)
    .executeTakeFirst();
  if (!own?.group_id) return { linked: [], kept_apart: own?.kept_apart === 1 };
  const group = await kysely
    .selectFrom('role_matches')
    .select('role_id')
    .where('match_key', '=', own.match_key)
    .where('group_id', '=', own.group_id)
    .execute();
  const linked = group.map((row) => row.role_id).filter((other) => other !== roleId);
  return { linked: linked.sort(), kept_apart: own.kept_apart === 1 };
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
