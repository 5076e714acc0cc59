import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  ADMIN_TOKEN,
  brokerEnvironment,
  importObservation,
  observationOf,
  runApp,
  spawnBroker,
  testDatabase,
} from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';

it('a broker and the commands share one index, read their own writes, and outlive its deletion', async () => {
  const test = await testDatabase({ now: Date.now });
  const env = brokerEnvironment(test);
  const broker = await spawnBroker(env);
  onTestFinished(() => broker.stop().then(test.close));
  const urlOf = (name: number): string => `https://jobs.example.com/jobs/${name}`;
  const put = (name: number, title: string) =>
    importObservation(test.database, 1, observationOf(urlOf(name), { title }));
  const get = (path: string) =>
    fetch(`${broker.url}/v1/${path}`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  const found = async () => (await get('search?q=pflege')).json();
  const indexes = () => readdirSync(test.directory).filter((name) => /search.*sqlite3$/.test(name));

  await put(1, 'Pflegefachfrau Onkologie');
  expect(await found()).toMatchObject({ total: 1, behind: false });
  rmSync(join(test.directory, indexes()[0]));
  await put(2, 'Altenpfleger Onkologie');
  expect(await found()).toMatchObject({ total: 2, behind: false });

  const jobcache = (...args: string[]) => runApp('broker-api', args, env);
  const [search, exported, similar, mistyped] = await Promise.all([
    jobcache('search', 'onkolgie', '-altenpfleger', '-Vue'),
    jobcache('export', 'pflege', '-onsite', '-pflegefachfrau'),
    jobcache('similar', urlOf(1)),
    jobcache('search', '--plaec', 'Bern'),
  ]);
  expect(search).toMatchObject({
    stdout: expect.stringMatching(/^.*\n.*Pflegefachfrau.*\n$/),
    stderr: expect.stringContaining('"onkologie"'),
  });
  expect(JSON.parse(exported.stdout).url).toBe(urlOf(2));
  expect(similar.stdout).toContain('Altenpfleger');
  expect(mistyped).toMatchObject({ stdout: '', stderr: expect.stringContaining("unknown option '--plaec'") });
  expect(indexes()).toHaveLength(1);

  const refused = await get('export?source=nobody&format=csv');
  expect([refused.status, refused.headers.get('content-disposition'), await refused.json()]).toMatchObject([
    404,
    null,
    { error: { code: 'unknown_source' } },
  ]);
  expect(await broker.stop()).toBe(0);
  expect(broker.log.filter((line) => /"level":(50|60|"error")/.test(line))).toEqual([]);
});
