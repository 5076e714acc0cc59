import { keyRange, type Queries } from '@jobcache/database';
import { parseAdId, roleIdOf } from '@jobcache/identity';
import { dropRoleCells } from './role-cells.js';
import { SUPPORT_TABLES } from './support-records.js';

/** Removes all that the database holds of these ads, but for their state, which keeps them out. */
export async function eraseAds(tx: Queries, adIds: readonly string[], now: number): Promise<void> {
  for (const adId of adIds) {
    const digest = parseAdId(adId)?.digest ?? '';
    await dropRoleCells(tx, roleIdOf(digest), adId, now);
    await tx.kysely.deleteFrom('disputes').where(keyRange('dispute_id', digest)).where('ad_id', '=', adId).execute();
    for (const table of ['ads', 'ad_history', ...SUPPORT_TABLES] as const) {
      await tx.kysely.deleteFrom(table).where('ad_id', '=', adId).execute();
    }
  }
}
