import { testDatabase } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { sql } from './index.js';

const add = (tx, holder, lock_id) =>
  tx.kysely.insertInto('jobcache_migration_lock').values({ lock_id, holder, expires_at: 0 }).execute();
const holders = async (tx) =>
  (await tx.select(sql`select holder from jobcache_migration_lock order by lock_id`)).map((row) => row.holder);

async function fresh() {
  const { database, close } = await testDatabase();
  onTestFinished(close);
  return database;
}

it('runs steps in their order, however each is written, and those within a step before the next', async () => {
  const database = await fresh();
  const [, first, [, second], third] = await database.transaction((tx) =>
    tx.inOrder(
      (tx) => add(tx, 'a', 1),
      holders,
      (tx) =>
        tx.inOrder(
          (tx) => add(tx, 'b', 2),
          holders,
          async (tx) => await add(tx, 'c', 3),
        ),
      holders,
    ),
  );
  expect([first, second, third]).toEqual([['a'], ['a', 'b'], ['a', 'b', 'c']]);
});

it('fails a step that writes after a later step has had its turn, and keeps nothing', async () => {
  const database = await fresh();
  const late = (tx) => holders(tx).then(() => add(tx, 'a', 1));
  const work = database.transaction((tx) => tx.inOrder(late, (tx) => add(tx, 'b', 2)));
  await expect(work).rejects.toThrow('Step 1 of inOrder waited');
  expect(await holders(database)).toEqual([]);
});

it('lets any step read on, and the last one write on', async () => {
  const database = await fresh();
  await database.transaction((tx) =>
    tx.inOrder(
      (tx) => add(tx, 'a', 1).then(() => holders(tx)),
      (tx) => holders(tx).then(() => add(tx, 'b', 2)),
    ),
  );
  expect(await holders(database)).toEqual(['a', 'b']);
});
