import { testDatabase } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { sql } from './index.js';

const addHost = (tx, host, clause = '') =>
  sql`insert ${sql.raw(clause)} into hosts (host, next_at, paused_until, free_at) values (${host}, 0, 0, 0)`.execute(
    tx.kysely,
  );

it('reports the statement that failed, not one of those that failed because of it', async () => {
  const { database, close } = await testDatabase();
  onTestFinished(close);
  const failing = database.transaction(async (tx) => {
    await addHost(tx, 'a');
    const twice = addHost(tx, 'a').finally(() => new Promise(setImmediate));
    await Promise.all([twice, addHost(tx, 'b')]);
  });
  await expect(failing).rejects.toThrow(/unique/i);
});

it('commits nothing that was on its way when SQLite rolled back by itself, as it may on a full disk', async () => {
  const { database, close } = await testDatabase({ server: null });
  onTestFinished(close);
  const failing = database.transaction((tx) =>
    Promise.all([addHost(tx, 'a'), addHost(tx, 'a', 'or rollback'), addHost(tx, 'b')]),
  );
  await expect(failing).rejects.toThrow(/unique/i);
  expect(await database.kysely.selectFrom('hosts').select('host').execute()).toEqual([]);
});
