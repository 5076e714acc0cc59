import { TEST_SERVER, testDatabase } from '@jobcache/cache-kit';
import { captureOf, enqueueCaptures, startCloudflare } from '@jobcache/d1-kit';
import { connectDatabase, migrate, randomId, sql } from '@jobcache/database';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import entry from './worker.js';

async function workerWith(drainer, ads) {
  const cloudflare = await startCloudflare({ drainer });
  onTestFinished(cloudflare.close);
  const captures = Array.from({ length: ads }, (_, ad) =>
    captureOf(`https://jobs.example.com/${ad}`, { title: 'Köchin' }),
  );
  await enqueueCaptures(cloudflare.d1, captures);
  const states = () =>
    cloudflare.rows('SELECT outcome, attempts, count(*) AS count FROM jobcache_commands GROUP BY 1, 2');
  return { ...cloudflare, states };
}

const titles = ({ kysely }) => kysely.selectFrom('ads').select('title').execute();

if (!TEST_SERVER) console.warn('Skipped: the Worker needs PostgreSQL, and JOBCACHE_TEST_DATABASE_URL is not set');

describe.skipIf(!TEST_SERVER)('the Worker', () => {
  test('drains D1 into PostgreSQL, also when its runs overlap', async () => {
    const { url, database, close } = await testDatabase();
    onTestFinished(close);
    const worker = await workerWith({ bindings: { JOBCACHE_DATABASE_URL: url } }, 1_200);

    expect(await Promise.all([worker.cron(), worker.cron()])).toEqual(['ok', 'ok']);
    expect(await worker.states()).toEqual([{ outcome: 'applied', attempts: 1, count: 1_200 }]);
    expect(await titles(database)).toEqual(Array(1_200).fill({ title: '"Köchin"' }));
  });

  test('connects through a Hyperdrive binding, and claims nothing until the database is migrated', async () => {
    // The binding passes on no options, so a schema of its own will not do.
    const name = randomId('test_', 6);
    const server = await connectDatabase(TEST_SERVER);
    await sql.raw(`create database ${name}`).execute(server.kysely);
    const url = Object.assign(new URL(TEST_SERVER), { pathname: name, search: '' });
    url.password ||= 'unused';
    const database = await connectDatabase(url.href);
    onTestFinished(async () => {
      await database.close();
      await sql.raw(`drop database ${name}`).execute(server.kysely).finally(server.close);
    });
    const worker = await workerWith({ hyperdrives: { HYPERDRIVE: url.href } }, 1);

    expect(await worker.cron()).toBe('exception');
    expect(await worker.states()).toEqual([{ outcome: null, attempts: 0, count: 1 }]);
    await migrate(database);
    expect(await worker.cron()).toBe('ok');
    expect(await titles(database)).toHaveLength(1);
  });

  test('gives up on a run that hangs', async () => {
    const { url, close } = await testDatabase();
    onTestFinished(close);
    let answer;
    const all = vi.fn(
      () =>
        new Promise((resolve) => {
          answer = resolve;
        }),
    );
    const DB = { prepare: () => ({ bind: () => ({ all }) }) };
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const failure = entry.scheduled({}, { DB, JOBCACHE_DATABASE_URL: url }).catch((error) => error);
    await vi.waitFor(() => expect(all).toHaveBeenCalled(), { timeout: 9_000 });

    await vi.advanceTimersByTimeAsync(120_000);
    expect((await failure).message).toContain('no answer in time');
    // Lets the run end, and so close its connection.
    all.mockResolvedValue({ results: [] });
    answer({ results: [] });
  });
});
