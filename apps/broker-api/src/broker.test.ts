import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  ADMIN_TOKEN,
  brokerEnvironment,
  observationOf,
  runApp,
  scratchDatabase,
  spawnBroker,
  testDatabase,
} from '@jobcache/cache-kit';
import { MAX_BODY_BYTES } from '@jobcache/observation-schema';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createBroker } from './broker.js';

const URL = 'https://jobs.example.com/de/stellen/4711?utm_source=x';
const ADAPTERS = [{ name: 'job-page', version: '1' }];

async function openBroker(options = {}) {
  const test = await testDatabase();
  const app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN, ...options });
  onTestFinished(() => app.close().then(test.close));
  const send = (token, url, payload?, headers = {}) =>
    app.inject({
      method: payload ? 'POST' : 'GET',
      url,
      payload,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    });
  const call = async (...args) => (await send(...args)).json();
  return { test, send, call, ...(await call(ADMIN_TOKEN, '/v1/admin/devices', { name: 'one' })) };
}

describe('the routes', () => {
  it('take an ad from its task through a lease to its read, with one result for each item, in order', async () => {
    const { call, token, device_id, test } = await openBroker();
    await call(ADMIN_TOKEN, '/v1/admin/tasks', { urls: [URL] });
    const { session_id } = await call(token, '/v1/sessions', { adapters: ADAPTERS });
    const { leases } = await call(token, '/v1/leases', { session_id, max: 10 });
    expect(leases).toMatchObject([{ kind: 'observe', url: URL, expires_at: '2027-01-04T09:02:00.000Z' }]);
    const items = [{ status_id: 1 }, undefined, observationOf(URL, { title: ' Koch ', salary: null })].map(
      (observation) => ({ lease_id: leases[0].lease_id, observation }),
    );
    const { results } = await call(token, '/v1/observations', { session_id, items });
    expect(results.map((result) => result.status)).toEqual(['refused', 'refused', 'accepted']);
    const { ad_id, role_id } = results[2];
    const ad = await call(ADMIN_TOKEN, `/v1/ads/${ad_id}`);
    expect([ad, ad.payload]).toEqual([
      expect.objectContaining({ ad_id, role_id, url: URL, language: 'de' }),
      { title: 'Koch' },
    ]);
    expect(await call(ADMIN_TOKEN, `/v1/admin/devices/${device_id}`)).toMatchObject({
      device_id,
      success_count: 0,
      last_conflict_at: null,
      last_observed_at: '2027-01-04T09:00:00.000Z',
    });
    expect(
      JSON.stringify(await test.database.kysely.selectFrom('tokens').select(['token_hash', 'token_id']).execute()),
    ).not.toContain(token.slice(-20));
  });

  it.each([
    [400, 'invalid_json', undefined, '{"session_id":'],
    [400, 'invalid_request', 'items', { session_id: 's' }],
    [400, 'invalid_request', 'items.0.lease_id', { session_id: 's', items: [{ lease_id: 7 }] }],
    [400, 'body_too_deep', undefined, '['.repeat(100_000)],
    [413, 'batch_too_large', 'items', { session_id: 's', items: Array(1_001).fill({ lease_id: 'l' }) }],
    [413, 'body_too_large', undefined, `"${'x'.repeat(MAX_BODY_BYTES)}"`],
  ])('answer %i %s', async (status, code, path, payload) => {
    const { send, token } = await openBroker();
    const reply = await send(token, '/v1/observations', payload);
    expect([reply.statusCode, reply.json()]).toEqual([status, { error: { code, message: expect.any(String), path } }]);
  });

  it.each([
    [404, 'unknown_route', '/v1/nothing'],
    [404, 'unknown_device', '/v1/admin/devices/dev_0'],
    [400, 'invalid_request', '/v1/admin/devices/a%00b'],
    [400, 'invalid_request', '/v1/admin/devices/%zz'],
    [400, 'invalid_request', '/v1/admin/tasks?limit=many'],
  ])('answer %i %s to GET %s', async (status, code, url) => {
    const reply = await (await openBroker()).send(ADMIN_TOKEN, url);
    expect([reply.statusCode, reply.json().error.code]).toEqual([status, code]);
  });

  it("answer 429 with Retry-After above a token's rate, and serve other tokens", async () => {
    const { send, token } = await openBroker({ rateLimit: 5 });
    const replies = await Promise.all(
      Array.from({ length: 20 }, () => send(token, '/v1/sessions', { adapters: ADAPTERS })),
    );
    const refused = replies.find((reply) => reply.statusCode === 429);
    expect([refused.json().error.code, refused.headers['retry-after']]).toEqual(['rate_limited', '1']);
    expect((await send(ADMIN_TOKEN, '/v1/admin/devices')).statusCode).toBe(200);
  });
});

describe('the jobcache command', () => {
  it('migrates, and manages devices, tokens and tasks, as text and as JSON', async () => {
    const scratch = await scratchDatabase();
    onTestFinished(scratch.remove);
    const run = (...args) => runApp('broker-api', args, brokerEnvironment(scratch));
    const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
    expect(await json('migrate')).toMatchObject({ from_version: 0 });
    const { device_id } = await json('device', 'add', 'laptop\x1b[2J');
    expect((await run('device', 'list')).stdout).toMatch(
      new RegExp(`^device_id +name.*\n${device_id} +laptop \\[2J +0.5`),
    );
    expect(await json('device', 'revoke', device_id)).toMatchObject({ revoked_at: expect.any(String) });
    const { token_id } = await json('token', 'add', 'site');
    await run('token', 'revoke', token_id);
    expect(await json('token', 'list')).toContainEqual(
      expect.objectContaining({ token_id, kind: 'read', revoked_at: expect.any(String) }),
    );
    await run('task', 'add', URL);
    expect(await json('task', 'list', '--state', 'queued')).toMatchObject([{ url: URL }]);
    expect(await json('task', 'add', 'nonsense')).toMatchObject({ error: { code: 'invalid_url', path: 'urls.0' } });
    expect(await run('device', 'show', 'dev_0')).toMatchObject({
      code: 1,
      stderr: 'jobcache: No device has this id\n',
    });
  });

  it('serves with no set-up, keeps its admin token private across starts, logs JSON and stops cleanly', async () => {
    const { directory, remove } = await scratchDatabase(null);
    onTestFinished(remove);
    const file = join(directory, 'data', 'admin-token');
    let token;
    for (const signal of ['SIGTERM', 'SIGINT']) {
      const broker = await spawnBroker({ JOBCACHE_DATA_DIR: join(directory, 'data') });
      token ??= readFileSync(file, 'utf8').trim();
      const reply = await fetch(`${broker.url}/v1/admin/devices`, { headers: { authorization: `Bearer ${token}` } });
      expect([reply.status, (await fetch(`${broker.url}/healthz`)).status, await broker.stop(signal)]).toEqual([
        200, 200, 0,
      ]);
      expect(broker.log.map((line) => JSON.parse(line).msg)).toContain('shutting down');
      expect(broker.log.join()).not.toContain(token);
    }
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });
});
