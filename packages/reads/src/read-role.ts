import type { Database } from '@jobcache/database';
import { parseRoleId } from '@jobcache/identity';
import { catchUp, readLinks } from '@jobcache/indexer';
import { adIdsOfRoles, loadAds, payloadOf, roleCells, SHARED_KEYS } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { type RoleQuery, roleQuerySchema } from './queries.js';
import { byPreference } from './read-ad.js';
import type { RoleView } from './replies.js';
import { cellsOf, identityOf, viewOf } from './views.js';

/** A role's own cells, its ads with the preferred language first, and the ads that are linked to it. */
export async function readRole(
  database: Database,
  roleId: string,
  query: RoleQuery = {},
): Promise<RoleView | undefined> {
  const { language } = parseOrRefuse(roleQuerySchema, query);
  if (!parseRoleId(roleId)) return undefined;
  await catchUp(database);
  const { linked, kept_apart } = await readLinks(database, roleId);
  const adIds = [...(await adIdsOfRoles(database, [roleId, ...linked])).values()].flat().sort();
  const loaded = await loadAds(database, adIds, 'superseded too');
  const all = adIds.flatMap((adId) => loaded.get(adId) ?? []);
  const ads = byPreference(
    all.filter(({ row }) => row.role_id === roleId),
    language,
  ).sort((a, b) => Number(a.row.superseded_by !== null) - Number(b.row.superseded_by !== null));
  if (!ads[0]) return undefined;
  const cells = roleCells(ads[0].row, SHARED_KEYS, new Map(ads.map(({ row }) => [row.ad_id, row])));
  const now = database.now();
  return {
    role_id: roleId,
    payload: payloadOf(cells),
    cells: cellsOf(cells, undefined, now),
    ads: ads.map((ad) => viewOf(ad, now)),
    linked: all.filter(({ row }) => row.role_id !== roleId && row.superseded_by === null).map(identityOf),
    kept_apart,
  };
}
