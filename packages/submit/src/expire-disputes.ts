import type { Database } from '@jobcache/database';
import { lockTasks } from '@jobcache/tasks/internal';
import { DISPUTE_LIFETIME_MS } from '@jobcache/trust';
import { Batch } from './batch.js';
import { closeDispute } from './disputes.js';
import { lockAdsAndDevices, readDisputes } from './read-batch.js';
import { writeBatch } from './write-batch.js';

const DISPUTES_PER_SWEEP = 200;

/** Closes the oldest disputes that nobody has verified in a day, unscored and refunded. Returns whether more wait. */
export async function expireDisputes(database: Database): Promise<boolean> {
  const stale = await database.kysely
    .selectFrom('disputes')
    .select('dispute_id')
    .where('closed_at', 'is', null)
    .where('opened_at', '<=', database.now() - DISPUTE_LIFETIME_MS)
    .orderBy('opened_at')
    .limit(DISPUTES_PER_SWEEP)
    .execute();
  if (stale.length === 0) return false;

  await database.transaction(async (tx) => {
    const tasks = await lockTasks(
      tx,
      stale.map((row) => row.dispute_id),
    );
    const disputes = await readDisputes(tx, tasks.values());
    const locked = await lockAdsAndDevices(tx, disputes, [], []);
    const batch = new Batch({ tasks, disputes, ...locked }, database.now(), database.random);
    for (const task of tasks.values()) {
      const record = disputes.get(task.task_id);
      if (record?.closed_at === null) closeDispute(batch, task, record, 'expired');
    }
    await writeBatch(tx, batch);
  });
  return stale.length === DISPUTES_PER_SWEEP;
}
