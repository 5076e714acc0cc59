import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import {
  brokerEnvironment,
  inventAds,
  pageOf,
  runApp,
  spawnApp,
  spawnBroker,
  startCareersSite,
  testDatabase,
} from '@jobcache/cache-kit';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { afterAll, describe, expect, it } from 'vitest';

const kit = await testDatabase();
const env = brokerEnvironment(kit);
const [site, broker] = await Promise.all([startCareersSite(inventAds(3)), spawnBroker(env)]);
const jobcache = async (...args) => JSON.parse((await runApp('broker-api', [...args, '--json'], env)).stdout);
const { token } = await jobcache('device', 'add', 'laptop');
const deviceEnv = { JOBCACHE_BROKER_URL: broker.url, JOBCACHE_DEVICE_TOKEN: token };
const device = (...args) => runApp('device-cli', args, deviceEnv);
afterAll(async () => {
  await Promise.all([broker.stop(), site.close()]);
  await kit.close();
});

function save(path, content) {
  const file = join(kit.directory, path);
  mkdirSync(join(file, '..'), { recursive: true });
  writeFileSync(file, content);
  return file;
}

describe('run', () => {
  it('does what the manual says, on a loopback site', async () => {
    const [, commands] = /```sh\n([^`]*)```/.exec(readFileSync(repositoryPath('docs/devices.md'), 'utf8'));
    const outputs = [];
    for (const line of commands.trim().split('\n')) {
      const [program, ...args] = line.replace(/ *#.*/, '').split(' ');
      if (program === 'jobcache-device')
        outputs.push(
          await device(...args.map((arg) => (arg === 'TOKEN' ? token : arg)), '--allow-private', '--until-idle'),
        );
      else if (args[0] !== 'serve') {
        const local = args.flatMap((arg) =>
          arg.startsWith('https:') ? [site.origin, '--fetch-interval', '20ms'] : arg,
        );
        outputs.push(await runApp('broker-api', local, env));
      }
    }
    expect(outputs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(outputs[2].stdout).toBe('3 new, 6 requests, 1 listings\n');
    expect(outputs[3].stdout).toMatch(/healthy +sitemap +3/);
  });

  it('hands its leases back on SIGTERM', async () => {
    await jobcache('task', 'add', ...site.ads.map(site.pageUrl));
    const child = spawnApp('device-cli', ['run', '--allow-private', '127.0.0.0/8', '--json'], deviceEnv);
    site.intercept = () => new Promise(() => child.kill('SIGTERM'));
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    site.intercept = undefined;
    expect([code, JSON.parse(stdout).handed_back]).toEqual([0, 3]);
    expect(await jobcache('task', 'list', '--state', 'leased')).toEqual([]);
  });

  it("crawls with an adapter from a user's package", async () => {
    save('own/package.json', '{"name":"own","type":"module","exports":{"import":"./main.js"}}');
    save(
      'own/main.js',
      `export default { name: 'own', version: '1', *read({ url }) {
        const { status } = yield { url };
        const lists = { evidence_refs: [], annotations: [], unread: [], diagnostics: [] };
        return { outcome: 'open', fragment: { url, language: 'en', fields: { title: { cell: { value: 'Status ' + status } } }, ...lists } };
      } };`,
    );
    await jobcache('task', 'add', `${site.origin}/own`, '--adapter', 'own');
    await device('run', '--allow-private', '--until-idle', '--adapter-package', join(kit.directory, 'own'));
    expect(await kit.database.kysely.selectFrom('ads').select('title').execute()).toContainEqual({
      title: '"Status 404"',
    });
  });

  it("runs the library's example", async () => {
    await jobcache('task', 'add', `${site.origin}/private`);
    const folder = repositoryPath('packages/device-runtime');
    const [, example] = /```ts\n([^`]*)```/.exec(readFileSync(join(folder, 'README.md'), 'utf8'));
    const options = { cwd: folder, env: { ...process.env, ...deviceEnv } };
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '-e', example],
      options,
    );
    expect([stdout, stderr]).toEqual(['{}\n', expect.stringContaining('private_address')]);
  });

  it.each([
    [['--token', 'wrong'], 'Send a valid token'],
    [['--adapter-package', 'absent'], 'absent cannot be loaded'],
    [['--adapter-package', save('empty.mjs', 'export default {}')], 'must export by default an adapter'],
    [['--embeddings-model', 'small'], 'need both'],
    [['--allow-private', 'intranet'], 'no IP address or CIDR range'],
  ])('does not start with %j, and says why', async (args, reason) => {
    expect(await device('run', '--until-idle', ...args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(reason),
    });
  });
});

describe('read', () => {
  const page = save('page.html', pageOf(site.ads[0]).body);
  const job = { id: 7, title: 'Koch', content: 'Sie kochen.' };
  const title = (value) => ({ fields: { title: { cell: { value } } } });
  const AD_URL = 'https://boards.greenhouse.io/muster/jobs/7';

  it.each([
    ['a page', page, 'https://jobs.example.com/7', 0, { adapter: 'job-page', ...title('Mechanic 0') }],
    ["a board's page", page, AD_URL, 0, { adapter: 'job-page', ...title('Mechanic 0') }],
    ["a board's one ad", save('ad.json', JSON.stringify(job)), AD_URL, 0, { adapter: 'greenhouse', ...title('Koch') }],
    [
      'a feed',
      save('feed.json', JSON.stringify({ jobs: [job] })),
      AD_URL,
      0,
      { complete: true, entries: [{ fragment: title('Koch') }] },
    ],
    ['no ad', save('login.html', '<p>Hello</p>'), 'https://jobs.example.com/7', 2, { outcome: 'error' }],
  ])('prints what is seen in %s', async (_name, file, url, code, seen) => {
    const result = await device('read', file, '--url', url);
    expect({ code: result.code, ...JSON.parse(result.stdout) }).toMatchObject({ code, ...seen });
  });
});
