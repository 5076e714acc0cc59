import { readFileSync } from 'node:fs';
import { cockroachTraps, scratchDatabase, TEST_SERVER, testDatabase } from '@jobcache/cache-kit';
import { brokerMigrations } from '@jobcache/migrations';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  columnsOf,
  connectDatabase,
  insertRows,
  LostRaceError,
  migrate,
  openDatabase,
  sql,
  TABLES,
  updateRows,
} from './index.js';

async function fresh(options = {}) {
  const test = await testDatabase(options);
  onTestFinished(test.close);
  return test;
}

describe('the migrator', () => {
  it('makes every table with the columns that the code names', async () => {
    const { database } = await fresh();
    for (const table of Object.keys(TABLES)) {
      await expect(database.kysely.selectFrom(table).select(columnsOf(table)).limit(0).execute()).resolves.toEqual([]);
    }
  });

  it('applies each migration once when three race', async () => {
    const { url, remove } = await scratchDatabase();
    const databases = await Promise.all([1, 2, 3].map(() => connectDatabase(url)));
    onTestFinished(() => Promise.all(databases.map((database) => database.close())).then(remove));
    const reports = await Promise.all(databases.map((database) => migrate(database)));
    expect(reports.map(({ from }) => from).sort()).toEqual([0, brokerMigrations.length, brokerMigrations.length]);
  });

  it('runs every statement again without harm, and takes over the lock of a migrator that died', async () => {
    const { database, clock } = await fresh();
    await database.kysely.deleteFrom('jobcache_migrations').execute();
    await database.kysely
      .insertInto('jobcache_migration_lock')
      .values({ lock_id: 1, holder: 'dead', expires_at: clock.now - 1 })
      .execute();
    expect(await migrate(database)).toEqual({ from: 0, to: brokerMigrations.length });
  });

  it('refuses a newer database untouched', async () => {
    const { url, remove } = await scratchDatabase();
    onTestFinished(remove);
    const newer = await connectDatabase(url);
    await migrate(newer, [...brokerMigrations, { name: 'later', statements: () => [] }]).finally(newer.close);
    const bytes = () => (TEST_SERVER ? '' : readFileSync(url.slice('sqlite:'.length), 'hex'));
    const before = bytes();
    const sent = [];
    const database = await connectDatabase(url, { onStatement: (statement) => sent.push(statement.sql) });
    await expect(migrate(database).finally(database.close)).rejects.toMatchObject({ code: 'database_too_new' });
    await expect(openDatabase(url)).rejects.toMatchObject({ code: 'database_too_new' });
    expect(sent.filter((text) => !text.startsWith('select'))).toEqual([]);
    expect(bytes()).toBe(before);
  });

  it.skipIf(!TEST_SERVER)('leaves a server for `jobcache migrate` (needs JOBCACHE_TEST_DATABASE_URL)', async () => {
    const { url, remove } = await scratchDatabase();
    await expect(openDatabase(url).finally(remove)).rejects.toMatchObject({ code: 'database_not_migrated' });
  });
});

it('keeps SQLite durable', async () => {
  const { kysely } = (await fresh({ server: null })).database;
  const { rows } = await sql`select journal_mode, synchronous from pragma_journal_mode, pragma_synchronous`.execute(
    kysely,
  );
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: 2 }]);
});

it('carries any value through a batch', async () => {
  const { database } = await fresh();
  const texts = ['NULL', '{"a",b}', '\\', "'", 'Zürich 😀', '123', ''];
  const rows = texts.map((text, index) => ({
    lock_id: index,
    holder: text,
    expires_at: (-1) ** index * (2 ** 52 + index),
  }));
  await insertRows(database, 'jobcache_migration_lock', rows).execute();
  await updateRows(database, 'jobcache_migration_lock', [{ lock_id: 5, expires_at: 0 }], ['expires_at']);
  const read = database.kysely
    .selectFrom('jobcache_migration_lock')
    .select(columnsOf('jobcache_migration_lock'))
    .where(database.seam.anyOf('holder', texts))
    .orderBy('lock_id');
  expect(await read.execute()).toEqual(rows.map((row) => (row.lock_id === 5 ? { ...row, expires_at: 0 } : row)));
});

describe('a transaction', () => {
  const lock = { lock_id: 1, holder: 'a', expires_at: 0 };
  const count = async ({ kysely }) =>
    (await kysely.selectFrom('jobcache_migration_lock').select('holder').execute()).length;

  it('runs again from the start after a lost race', async () => {
    const { database } = await fresh();
    let attempts = 0;
    await database.transaction(async (tx) => {
      await insertRows(tx, 'jobcache_migration_lock', [lock]).execute();
      if (++attempts < 3) throw new LostRaceError();
    });
    expect([attempts, await count(database)]).toEqual([3, 1]);
  });

  it('is not repeated for bad input, and keeps none of the statements sent with it', async () => {
    const { database } = await fresh();
    let attempts = 0;
    const work = (tx) => {
      attempts++;
      return Promise.all(
        [lock, lock, { ...lock, lock_id: 2 }].map((row) => insertRows(tx, 'jobcache_migration_lock', [row]).execute()),
      );
    };
    await expect(database.transaction(work)).rejects.toThrow(/unique/i);
    expect([attempts, await count(database)]).toEqual([1, 0]);
  });
});

it.each([
  'select pg_advisory_xact_lock(1)',
  'create table if not exists t (n integer)',
  'select xmax from t',
  'select * from t',
  'select a from unnest($1, $2::text[]) as u(a, b)',
  'with d as (delete from t where a = 1) insert into t values (1)',
  "select websearch_to_tsquery('simple', $1)",
  "select 1 from t where v @@ to_tsquery('simple', $1)",
  'drop database d with (force)',
  `select "task_id" from (select 1) as "b" cross join "tasks" where ("task_id" >= "b"."digest" and "task_id" < ("b"."digest" || '~')) for update`,
  'update queues set ready_at = coalesce((select due_at from tasks where tasks.queue_id = queues.queue_id order by due_at limit 1), 0)',
  'select (select min(due_at) from tasks where queue_id = q.queue_id) from queues as q',
  'select (select count(*) from (select 1 from m where m.k = b.k limit 9) as few) from b',
  'select 1 from q cross join t where q.s = $1 and t.q = q.q order by q.q desc, due_at desc limit 25',
  'select "batch_id" from "change_outbox" order by "batch_id" limit $1',
  'select "grant_id" from "lease_grants" where "check_at" <= $1 order by "check_at" limit $2',
])('the check of every statement sent catches: %s', (statement) => expect(cockroachTraps(statement)).toHaveLength(1));
