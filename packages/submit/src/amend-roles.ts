import type { Database, Queries } from '@jobcache/database';
import { lockTasks, tasksOfRoles } from '@jobcache/tasks/internal';
import { Batch } from './batch.js';
import { lockAdsAndDevices, readDisputes } from './read-batch.js';
import { writeBatch } from './write-batch.js';

/**
 * For a change that no Observation brings, such as an operator's. It locks the tasks at these URLs, their disputes and
 * these ads, lets `decide` change them in a batch, and writes that as a submit would. `decide` may run more than once.
 */
export function amendRoles<Result>(
  database: Database,
  { digests, adIds }: { digests: Iterable<string>; adIds: readonly string[] },
  decide: (batch: Batch, tx: Queries) => Result | Promise<Result>,
): Promise<Result> {
  return database.transaction(async (tx) => {
    const found = await tasksOfRoles(tx, digests);
    const tasks = await lockTasks(
      tx,
      found.map((task) => task.task_id),
    );
    const disputes = await readDisputes(tx, tasks.values());
    const locked = await lockAdsAndDevices(tx, disputes, adIds, []);
    const batch = new Batch({ tasks, disputes, ...locked }, database.now(), database.random);
    const result = await decide(batch, tx);
    await writeBatch(tx, batch);
    return result;
  });
}
