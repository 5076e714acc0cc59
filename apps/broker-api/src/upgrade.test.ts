/*
 * The fixtures were stored by the program at database version 4, in the middle of its work: a lease is out, a dispute
 * is open and a change is not yet indexed. Beside each stands what that program served. Every later migration runs here.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  ADMIN_TOKEN,
  brokerEnvironment,
  observationOf,
  postgresPrograms,
  runApp,
  scratchDatabase,
  startPostgres,
  TEST_SERVER,
} from '@jobcache/cache-kit';
import { connectDatabase, openDatabase, sql } from '@jobcache/database';
import { submitObservation } from '@jobcache/submit';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createBroker } from './index.js';

/** What migrations may drop or rewrite, since it is derived or their own. Add to this only with a reason. */
const NOT_KEPT = /^(jobcache_migration|sqlite_|search_terms|ad_vectors|ad_index\.valid_through)/;

/** Migrates, and kills itself right after the first statement that no run before it got to. */
const DYING_MIGRATOR = `
  import { hash } from 'node:crypto';
  import { writeSync } from 'node:fs';
  import { connectDatabase, migrate } from '@jobcache/database';
  const { url, passed } = JSON.parse(process.argv[1]);
  const database = await connectDatabase(url, {
    now: () => Date.now() + passed.length * 3_600_000,
    onStatement({ sql }) {
      const name = hash('md5', sql);
      if (sql.startsWith('select') || passed.includes(name)) return;
      writeSync(1, name);
      process.kill(process.pid, 'SIGKILL');
    },
  });
  await migrate(database).finally(database.close);`;

async function migrateDying(url) {
  const passed = [];
  for (;;) {
    const child = spawn(
      process.execPath,
      ['--input-type=module', '-e', DYING_MIGRATOR, JSON.stringify({ url, passed })],
      {
        cwd: new URL('..', import.meta.url),
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    const [name, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    if (signal !== 'SIGKILL') return { code, kills: passed.length };
    passed.push(name);
  }
}

const fixture = (name) => new URL(`../fixtures/busy-v4.${name}`, import.meta.url);

/** Every row of every table. */
async function contentsOf(url) {
  const database = await connectDatabase(url);
  const tables = await database.select(
    database.seam.ddl.engine === 'sqlite'
      ? sql`select name from sqlite_schema where type = 'table'`
      : sql`select table_name as name from information_schema.tables where table_schema = current_schema()`,
  );
  const contents = {};
  for (const { name } of tables.filter(({ name }) => !NOT_KEPT.test(name)))
    contents[name] = await database.select(sql`select * from ${sql.table(name)}`);
  await database.close();
  return contents;
}

function expectKept(before, after) {
  for (const [table, rows] of Object.entries(before)) {
    expect(rows.length, `the fixture's ${table}`).toBeGreaterThan(0);
    const columns = Object.keys(rows[0]).filter((column) => !NOT_KEPT.test(`${table}.${column}`));
    const linesOf = (some) => some?.map((row) => JSON.stringify(columns.map((column) => row[column]))).sort();
    expect(linesOf(after[table]), table).toEqual(linesOf(rows));
  }
}

const countsOf = (contents) =>
  Object.fromEntries(Object.entries(contents).map(([table, rows]) => [table, rows.length]));

describe.for(['sqlite', 'postgres'])('a database stored on %s at version 4', (engine) => {
  const absent = engine === 'postgres' && !(TEST_SERVER && postgresPrograms());
  const served = JSON.parse(readFileSync(fixture(`${engine}.json`), 'utf8'));
  // The dump is PostgreSQL's own, which the suite's server need not be.
  let postgres;
  beforeAll(async () => {
    if (engine === 'postgres' && !absent) postgres = await startPostgres({ fsync: 'off' });
  });
  afterAll(() => postgres?.stop());

  async function restored() {
    const scratch = await scratchDatabase(postgres?.url ?? null);
    onTestFinished(scratch.remove);
    if (postgres) {
      const database = await connectDatabase(scratch.url);
      await sql
        .raw(readFileSync(fixture('postgres.sql'), 'utf8'))
        .execute(database.kysely)
        .finally(database.close);
    } else copyFileSync(fixture('sqlite3'), join(scratch.directory, 'jobcache.sqlite3'));
    return scratch;
  }

  async function expectWorking({ url }) {
    const database = await openDatabase(url, { now: () => served.now + 1_000 });
    const app = await createBroker({ database, adminToken: ADMIN_TOKEN });
    onTestFinished(() => app.close().then(database.close));
    const ask = (path, token = served.token) =>
      app.inject({ url: path, headers: { authorization: `Bearer ${token}` } });
    const get = async (path, token?) => (await ask(path, token)).json();
    const idsOf = (items) => items.map(({ ad_id }) => ad_id);

    // At version 4 only a board had a health.
    const sources = served.sources.map(({ health, ...source }) => ({ ...source, ...(health && { health }) }));

    for (const ad of served.ads) expect(await get(`/v1/ads/${ad.ad_id}`)).toMatchObject(ad);
    expect((await ask(`/v1/ads/${served.taken_down}`)).statusCode).toBe(404);
    expect(await get('/v1/admin/devices', ADMIN_TOKEN)).toMatchObject({ devices: served.devices });
    expect(await get('/v1/admin/sources', ADMIN_TOKEN)).toMatchObject({ sources });
    expect(await get('/v1/admin/tasks?state=parked', ADMIN_TOKEN)).toMatchObject({ tasks: served.parked });
    expect(idsOf((await get(`/v1/changes?cursor=${served.cursor}`)).changes)).toContain(served.changed);
    expect(idsOf((await get('/v1/search?q=Projektleitung')).results)).toEqual([served.changed]);
    expect((await get('/v1/search?q=Pflegefachperson')).results).toHaveLength(1);

    const { url: leased, ...lease } = served.lease;
    const answer = { provenance: { kind: 'lease', ...lease }, observation: observationOf(leased, { title: 'Koch' }) };
    expect(await submitObservation(database, answer)).toMatchObject({ status: 'accepted', outcome: 'new' });
  }

  it.skipIf(absent)('opens whole after `jobcache migrate`, and its work goes on', async () => {
    const scratch = await restored();
    const before = await contentsOf(scratch.url);
    const { stdout } = await runApp('broker-api', ['migrate', '--json'], brokerEnvironment(scratch));
    expect(JSON.parse(stdout)).toMatchObject({ from_version: 4 });
    expectKept(before, await contentsOf(scratch.url));
    await expectWorking(scratch);
  });

  it.skipIf(absent)('does so when the migration is killed after each of its statements', async () => {
    const [scratch, undisturbed] = [await restored(), await restored()];
    const before = await contentsOf(scratch.url);
    const { code, kills } = await migrateDying(scratch.url);
    expect([code, kills > 4]).toEqual([0, true]);
    await runApp('broker-api', ['migrate'], brokerEnvironment(undisturbed));
    const after = await contentsOf(scratch.url);
    expectKept(before, after);
    expect(countsOf(after)).toEqual(countsOf(await contentsOf(undisturbed.url)));
    await expectWorking(scratch);
  });
});
