import { brokerEnvironment, runApp, testDatabase } from '@jobcache/cache-kit';
import { afterAll, expect, it } from 'vitest';

// No device runs here, so no board is ever fetched.
const kit = await testDatabase();
afterAll(kit.close);
const source = (...args) => runApp('broker-api', ['source', ...args], brokerEnvironment(kit));
const json = async (...args) => JSON.parse((await source(...args, '--json')).stdout);

it('recognises a board, and pauses, resumes and removes it by id, URL or name', async () => {
  const added = await json('add', 'jobs.lever.co/muster/', '--refresh', '6h', '--host', 'Jobs.Example.com');
  expect(added).toMatchObject({
    board: { adapter: { name: 'lever' }, url: 'https://api.lever.co/v0/postings/muster' },
    hosts: ['api.lever.co', 'jobs.example.com', 'jobs.lever.co'],
    refresh_ms: 6 * 3_600_000,
    health: { discovered_at: null },
  });
  await source('pause', added.source_id);
  expect((await source('list')).stdout).toMatch(/paused +lever +0/);
  expect(await json('resume', 'https://jobs.lever.co/muster')).toMatchObject({ paused_at: null });
  await source('remove', added.name);
  expect(await json('list')).toEqual([]);
});

it('sets a policy for a host with no board', async () => {
  const policy = await json('policy', 'jobs.example.com', '--fetch-interval', '2.5s');
  expect(policy).toMatchObject({ hosts: ['jobs.example.com'], fetch_interval_ms: 2_500, health: { state: 'waiting' } });
  await source('remove', 'jobs.example.com');
});

it.each([
  [['add', 'stripe'], 'no web address'],
  [['add', '-'], 'no web address'],
  [['add', 'ftp://example.com/'], 'url:'],
  [['add', 'example.com', '--refresh', '12'], 'with its unit'],
  [['pause', 'nobody'], 'No source has this id, name or URL'],
])('refuses %j, and says why', async (args, reason) => {
  expect(await source(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
});
