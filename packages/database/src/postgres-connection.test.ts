import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pgbouncerProgram, postgresPrograms, startPgbouncer, startPostgres } from '@jobcache/cache-kit';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectDatabase, migrate, sql } from './index.js';

const TABLE = 'jobcache_migration_lock';
const add = ({ kysely }, lock_id) => kysely.insertInto(TABLE).values({ lock_id, holder: '', expires_at: 0 }).execute();
const find = ({ kysely }, id) => kysely.selectFrom(TABLE).select('lock_id').where('lock_id', '=', id).execute();
const remove = ({ kysely }, id) => kysely.deleteFrom(TABLE).where('lock_id', '=', id).execute();

async function open(url, options) {
  const database = await connectDatabase(url, options);
  onTestFinished(database.close);
  return database;
}

describe.skipIf(!postgresPrograms() || !pgbouncerProgram())('with PostgreSQL and PgBouncer installed', () => {
  let postgres, pooler;
  beforeAll(async () => {
    postgres = await startPostgres({ fsync: 'off' });
    pooler = await startPgbouncer(postgres.url, 1);
    const database = await connectDatabase(pooler.url);
    await migrate(database).finally(database.close);
  });
  afterAll(() => pooler?.stop().then(postgres.stop));

  it("never runs another connection's statement on a session that they share", async () => {
    const [reader, deleter] = [await open(pooler.url), await open(pooler.url)];
    await add(await open(postgres.url), 1);
    expect(await find(reader, 1)).toEqual([{ lock_id: 1 }]);
    await deleter.transaction((tx) => sql`deallocate all`.execute(tx.kysely));
    await remove(deleter, 2);
    expect([await find(reader, 1), await find(reader, 1)]).toEqual([[{ lock_id: 1 }], [{ lock_id: 1 }]]);
    expect([reader.retries(), deleter.retries()]).toEqual([0, 0]);
  });

  it('sends a pooler a statement only once the one before is answered', async () => {
    let [unanswered, most] = [0, 0];
    const counter = createServer((client) => {
      const server = connect(new URL(pooler.url).port, '127.0.0.1');
      client.on('data', (bytes) => {
        unanswered += bytes.toString('latin1').match(/begin|select|insert|commit/g)?.length ?? 0;
        most = Math.max(most, unanswered);
      });
      server.on('data', () => {
        unanswered = 0;
      });
      client.pipe(server).pipe(client);
    });
    await once(counter.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void counter.close());
    const database = await open(Object.assign(new URL(pooler.url), { port: counter.address().port }).href);
    const [, , found] = await database.transaction((tx) =>
      tx.inOrder(
        (tx) => find(tx, 3),
        (tx) => add(tx, 3),
        (tx) => find(tx, 3),
      ),
    );
    expect([found, most]).toEqual([[{ lock_id: 3 }], 1]);
  });

  it('gives a text the same name on every connection, and no other text that name', async () => {
    const prepared = async (...calls) => {
      const database = await open(postgres.url, { poolSize: 1 });
      for (const call of calls) await call(database, 4);
      return database.select(sql`select name, statement from pg_prepared_statements order by name`);
    };
    const [one, other] = [await prepared(find, remove), await prepared(remove, find)];
    expect(one).toHaveLength(2);
    expect(other).toEqual(one);
  });

  it.each(['direct', 'pooled'])(
    'runs a transaction again on a new connection when the server ends its own: %s',
    async (way) => {
      const database = await open(way === 'direct' ? postgres.url : pooler.url);
      let attempts = 0;
      await database.transaction(async (tx) => {
        await add(tx, 8);
        if (++attempts === 1) await sql`select pg_terminate_backend(pg_backend_pid())`.execute(tx.kysely);
      });
      expect([attempts, await find(database, 8)]).toEqual([2, [{ lock_id: 8 }]]);
      await remove(database, 8);
    },
  );

  it('reads and writes at READ COMMITTED on what calls itself CockroachDB, whatever its default', async () => {
    const admin = await open(postgres.url);
    await sql`create schema other; create function other.version() returns text return 'CockroachDB'`.execute(
      admin.kysely,
    );
    const options = '-c search_path=other,pg_catalog -c default_transaction_isolation=serializable';
    const database = await open(`${postgres.url}?options=${encodeURIComponent(options)}`, { poolSize: 1 });
    const isolation = ({ select }) => select(sql`select current_setting('transaction_isolation') as level`);
    await expect(database.select(sql`select 1 / 0`)).rejects.toThrow('division by zero');
    expect([await isolation(database), await database.transaction(isolation)].flat()).toEqual(
      Array(2).fill({ level: 'read committed' }),
    );
  });

  it('goes on without names when a session turns out to have been swapped', async () => {
    const database = await open(postgres.url, { poolSize: 1 });
    await add(database, 5);
    await sql`deallocate all`.execute(database.kysely);
    await add(database, 6);
    expect([await find(database, 6), database.retries()]).toEqual([[{ lock_id: 6 }], 1]);
    expect(await database.select(sql`select name from pg_prepared_statements`)).toEqual([]);
  });

  it.each(['direct', 'pooled'])(
    'keeps no write of a transaction that fails before BEGIN is answered: %s',
    async (way) => {
      const database = await open(way === 'direct' ? postgres.url : pooler.url, { poolSize: 1 });
      const failing = database.transaction((tx) =>
        tx.inOrder(
          (tx) => add(tx, 7),
          () => Promise.reject(new Error('at once')),
        ),
      );
      await expect(failing).rejects.toThrow('at once');
      expect(await find(database, 7)).toEqual([]);
    },
  );
});
