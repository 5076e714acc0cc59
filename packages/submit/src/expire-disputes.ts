import type { Database } from '@jobcache/database';
import { DISPUTE_LIFETIME_MS } from '@jobcache/trust';
import { amendRoles } from './amend-roles.js';
import { closeDispute } from './disputes.js';

const DISPUTES_PER_SWEEP = 200;

/** Closes the oldest disputes that nobody has verified in a day, unscored and refunded. Returns whether more wait. */
export async function expireDisputes(database: Database): Promise<boolean> {
  const stale = await database.kysely
    .selectFrom('disputes')
    .select(['dispute_id', 'ad_id'])
    .where('closed_at', 'is', null)
    .where('opened_at', '<=', database.now() - DISPUTE_LIFETIME_MS)
    .orderBy('opened_at')
    .limit(DISPUTES_PER_SWEEP)
    .execute();
  if (stale.length === 0) return false;

  await amendRoles(database, { adIds: stale.map((row) => row.ad_id) }, (batch) => {
    for (const { dispute_id } of stale) {
      const [task, record] = [batch.reads.tasks.get(dispute_id), batch.reads.disputes.get(dispute_id)];
      if (task && record?.closed_at === null) closeDispute(batch, task, record, 'expired');
    }
  });
  return stale.length === DISPUTES_PER_SWEEP;
}

/** Deletes the oldest disputes that closed before `cutoff`. Returns whether more wait. */
export async function deleteOldDisputes({ kysely, seam }: Database, cutoff: number): Promise<boolean> {
  const closed = kysely.selectFrom('disputes').select('dispute_id').where('closed_at', 'is not', null);
  const old = await closed.where('closed_at', '<', cutoff).orderBy('closed_at').limit(DISPUTES_PER_SWEEP).execute();
  if (old.length > 0)
    await kysely
      .deleteFrom('disputes')
      .where(
        seam.anyOf(
          'dispute_id',
          old.map((row) => row.dispute_id),
        ),
      )
      .execute();
  return old.length === DISPUTES_PER_SWEEP;
}
