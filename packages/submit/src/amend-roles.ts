import type { Database, Queries } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { lockTasks, tasksOfRoles } from '@jobcache/tasks/internal';
import { Batch } from './batch.js';
import { lockAdsAndDevices, readDisputes } from './locks.js';
import { readSources } from './read-context.js';
import { writeBatch } from './write-batch.js';

/**
 * For a change that no Observation brings, such as an operator's. It locks these ads with the tasks and disputes of
 * their roles, lets `decide` change them in a batch, and writes that as a submit would. `decide` may run more than once.
 * `urls` are those that it may make tasks for.
 */
export function amendRoles<Result>(
  database: Database,
  { adIds, urls = [] }: { adIds: readonly string[]; urls?: readonly string[] },
  decide: (batch: Batch, tx: Queries) => Result | Promise<Result>,
): Promise<Result> {
  return database.transaction(async (tx) => {
    const found = await tasksOfRoles(
      tx,
      adIds.flatMap((adId) => parseAdId(adId)?.digest ?? []),
    );
    const tasks = await lockTasks(
      tx,
      found.map((task) => task.task_id),
    );
    const disputes = await readDisputes(tx, tasks.values());
    const locked = await lockAdsAndDevices(tx, disputes, adIds, []);
    const batch = new Batch(
      { tasks, disputes, ...locked, ...(await readSources(tx, tasks.values(), urls)) },
      database.now(),
      database.random,
    );
    const result = await decide(batch, tx);
    await writeBatch(tx, batch);
    return result;
  });
}
