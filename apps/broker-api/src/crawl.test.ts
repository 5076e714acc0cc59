import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokerEnvironment, inventAds, runApp, spawnBroker, startCareersSite, testDatabase } from '@jobcache/cache-kit';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';

const PATIENT = { timeout: 60_000, interval: 200 };

let kit, env, site;
beforeEach(async () => {
  [kit, site] = await Promise.all([testDatabase(), startCareersSite(inventAds(3))]);
  env = brokerEnvironment(kit);
});
afterEach(() => Promise.all([kit.close(), site.close()]));

const jobcache = async (...args) => JSON.parse((await runApp('broker-api', [...args, '--json'], env)).stdout);
const rowsOf = (table, column) => kit.database.kysely.selectFrom(table).select(column).execute();
const logged = (broker, text) => vi.waitUntil(() => broker.log.some((line) => line.includes(text)), PATIENT);

async function serve(...flags) {
  const broker = await spawnBroker(env, 0, ['--crawl', ...flags]);
  onTestFinished(() => broker.stop('SIGKILL'));
  return broker;
}

it('fills the cache from a source with no token to copy, as the same device after a restart', async () => {
  const broker = await serve('--allow-private', '--contact', 'ops@example.com');
  await jobcache('source', 'add', site.boardUrl('greenhouse'), '--adapter', 'greenhouse', '--fetch-interval', '0');
  await vi.waitUntil(async () => (await rowsOf('ads', 'ad_id')).length === 3, PATIENT);
  expect(site.log[0].headers['user-agent']).toMatch(/^JobCacheBot\/.*ops@example.com/);
  expect(await broker.stop()).toBe(0);
  expect(broker.log.join()).not.toContain('jc_device_');
  expect(statSync(join(kit.directory, 'device-token')).mode & 0o777).toBe(0o600);

  await logged(await serve(), '"crawling"');
  expect(await rowsOf('devices', 'device_id')).toHaveLength(1);
});

it('fetches from no private address unless it is told to, and replaces a token that the database does not know', async () => {
  writeFileSync(join(kit.directory, 'device-token'), 'jc_device_of_another_database\n');
  const broker = await serve();
  await jobcache('task', 'add', site.pageUrl(site.ads[0]));
  await logged(broker, 'crawl notice');
  expect(site.log).toEqual([]);
});

it('goes on serving when its device is revoked, and does not make itself a new one', async () => {
  const first = await serve();
  await logged(first, '"crawling"');
  await jobcache('device', 'revoke', (await rowsOf('devices', 'device_id'))[0].device_id);
  await logged(first, 'the device is revoked');
  expect((await fetch(`${first.url}/readyz`)).status).toBe(200);
  await logged(await serve(), 'the device is revoked');
  expect(await rowsOf('devices', 'device_id')).toHaveLength(1);
});

it.each([
  [['--crawl', '--contact', 'zürich'], 'The contact must be'],
  [['--allow-private'], 'goes with --crawl'],
])('does not start with %j', async (flags, message) => {
  const { code, stderr } = await runApp('broker-api', ['serve', '--port', '0', ...flags], env);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
});
