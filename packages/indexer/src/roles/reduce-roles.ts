import type { Queries } from '@jobcache/database';
import { saveReducedCells } from '@jobcache/submit/internal';
import { linkRoles } from './link-roles.js';
import { CELL_COLUMNS, reduceCells, SHARED_KEYS, type Sibling } from './reduce-cells.js';
import { adIdsOfRoles } from './siblings.js';

async function writeCells(tx: Queries, roles: ReadonlyMap<string, readonly Sibling[]>, now: number): Promise<void> {
  const { kysely, seam } = tx;
  // A role with one ad has nothing to reduce, which spares most roles a row.
  const sharedIds = [...roles].flatMap(([roleId, ads]) => (ads.length >= 2 ? roleId : []));
  const propagated =
    sharedIds.length === 0
      ? []
      : await kysely
          .selectFrom('role_payloads')
          .select(['role_id', ...CELL_COLUMNS])
          .where(seam.anyOf('role_id', sharedIds))
          .where('origin', '=', 'ad_propagation')
          .execute();
  const propagatedOf = new Map(propagated.map((row) => [row.role_id, row]));
  const reduced = [...roles].map(
    ([roleId, ads]) => [roleId, ads.length >= 2 ? reduceCells(ads, propagatedOf.get(roleId)) : undefined] as const,
  );
  await saveReducedCells(tx, new Map(reduced), SHARED_KEYS, now);
}

/**
 * Brings these roles' cells and links up to date with their ads. Only one transaction may do so at a time. Resolves
 * to the job of each ad that it may have affected: the ad's role, or the first of the roles that are linked with it.
 */
export async function reduceRoles(tx: Queries, roleIds: readonly string[], now: number): Promise<Map<string, string>> {
  const siblings = await adIdsOfRoles(tx, roleIds);
  const ads = await tx.kysely
    .selectFrom('ads')
    .innerJoin('ad_state', 'ad_state.ad_id', 'ads.ad_id')
    .select(['ads.ad_id', 'role_id', 'updated_at', 'title', 'listing_status', 'superseded_by', ...SHARED_KEYS])
    .where(tx.seam.anyOf('ads.ad_id', [...siblings.values()].flat()))
    .where('superseded_by', 'is', null)
    .orderBy('ads.ad_id')
    .execute();
  const roles = new Map(roleIds.map((roleId) => [roleId, [] as typeof ads]));
  for (const ad of ads) roles.get(ad.role_id)?.push(ad);

  await writeCells(tx, roles, now);
  const jobs = await linkRoles(tx, roles);
  const relinked = await adIdsOfRoles(
    tx,
    [...jobs.keys()].filter((roleId) => !roles.has(roleId)),
  );
  return new Map(
    [...siblings, ...relinked].flatMap(([roleId, adIds]) => adIds.map((adId) => [adId, jobs.get(roleId) ?? roleId])),
  );
}
