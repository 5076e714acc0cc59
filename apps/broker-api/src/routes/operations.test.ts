import { readFileSync } from 'node:fs';
import {
  ADMIN_TOKEN,
  addDevice,
  brokerEnvironment,
  runApp,
  type TestDatabase,
  testDatabase,
} from '@jobcache/cache-kit';
import { sql } from '@jobcache/database';
import { adIdFromUrl } from '@jobcache/identity';
import { readAd } from '@jobcache/reads';
import { Validator } from '@seriousme/openapi-schema-validator';
import type { FastifyInstance } from 'fastify';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { createBroker } from '../broker.js';
import { ROUTES } from './index.js';

const AD_URL = 'https://jobs.example.com/de/stellen/4711';
const AD = adIdFromUrl(AD_URL, 'de');

let test: TestDatabase;
let app: FastifyInstance;

beforeEach(async () => {
  test = await testDatabase();
  app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
  await (await addDevice(test.database, 'a')).observe(AD_URL, { title: 'Koch', company: 'Muster AG' });
});
afterEach(() => app.close().then(test.close));

const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
const get = (url: string) => app.inject({ url, headers });
const hide = (table: string) => sql.raw(`alter table ${table} rename to away`).execute(test.database.kysely);
const docs = (page: string) => readFileSync(new URL(`../../../../docs/${page}.md`, import.meta.url), 'utf8');

describe('/readyz', () => {
  it('is ready without a token', async () => {
    expect((await app.inject('/readyz')).json()).toEqual({ status: 'ready' });
  });

  it('is not ready, though alive, while the schema is behind', async () => {
    await hide('jobcache_migrations');
    const reply = await app.inject('/readyz');
    expect([reply.statusCode, reply.json().error.code]).toEqual([503, 'not_ready']);
    expect(reply.json().error.message).toContain('migrate');
    expect((await app.inject('/healthz')).statusCode).toBe(200);
  });

  it('is not ready while the database is gone', async () => {
    const database = { ...test.database, hasTable: () => Promise.reject(new Error('ECONNREFUSED db.internal')) };
    const reply = await (await createBroker({ database, adminToken: ADMIN_TOKEN })).inject('/readyz');
    expect(reply.json()).toEqual({ error: { code: 'not_ready', message: 'The database does not answer' } });
  });
});

describe('/metrics', () => {
  it('counts Observations and requests, and measures the cache', async () => {
    await (await addDevice(test.database, 'b')).observe(AD_URL, { title: 'Wirt' });
    await (await addDevice(test.database, 'c')).submit({ lease_id: 'none' }, {});
    await get(`/v1/ads/${AD}`);
    await get('/made/up');
    const reply = await get('/metrics');
    expect(reply.headers['content-type']).toBe('text/plain; version=0.0.4; charset=utf-8');
    expect(reply.body.split('\n')).toEqual(
      expect.arrayContaining([
        'jobcache_observations_total{outcome="new"} 1',
        'jobcache_observations_total{outcome="conflict"} 1',
        'jobcache_observations_total{outcome="confirmed"} 0',
        expect.stringMatching(/^jobcache_observations_refused_total\{code="\w+"\} 1$/),
        'jobcache_http_request_duration_seconds_count{method="GET",route="/v1/ads/:ad_id",status="200"} 1',
        'jobcache_http_request_duration_seconds_count{method="GET",route="unknown",status="404"} 1',
        'jobcache_ads 1',
        'jobcache_tasks_due 1',
        'jobcache_disputes_open 1',
        'jobcache_ads_fresh_ratio 1',
        expect.stringMatching(/^process_resident_memory_bytes \d+$/),
      ]),
    );
    const served = [...reply.body.matchAll(/^# TYPE (jobcache_\w+)/gm)].map(([, name]) => name);
    const documented = [...docs('monitoring').matchAll(/^\| `(jobcache_\w+)`/gm)].map(([, name]) => name);
    expect(documented.sort()).toEqual(served.sort());
  });

  it('leaves out what it cannot measure', async () => {
    await hide('ad_state');
    const { body } = await get('/metrics');
    expect(body).toContain('jobcache_database_up 0');
    expect(body).not.toContain('jobcache_ads');
  });
});

describe('/openapi.json', () => {
  it('is valid OpenAPI, and has every route under a name of its own', async () => {
    const document = (await get('/openapi.json')).json();
    expect(await new Validator().validate(document)).toEqual({ valid: true });
    const operations = Object.values(document.paths).flatMap(Object.values);
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(ROUTES.length);
  });

  it("states the routes' tokens, parameters, limits and replies", async () => {
    const { paths } = (await get('/openapi.json')).json();
    const lease = paths['/v1/leases'].post;
    expect(lease.security).toEqual([{ device: [] }]);
    expect(lease.requestBody.content['application/json'].schema).toMatchObject({
      required: ['session_id', 'max'],
      properties: { max: { type: 'integer', minimum: 1, maximum: 1_000 } },
    });
    const ad = paths['/v1/ads/{ad_id}'].get;
    expect(ad.parameters).toMatchObject([{ name: 'ad_id', in: 'path' }]);
    expect(ad.responses[200].content['application/json'].schema.properties.payload.properties).toHaveProperty('salary');
    expect(paths['/v1/search'].get.parameters).toContainEqual(expect.objectContaining({ name: 'q', in: 'query' }));
    const { items } = paths['/v1/observations'].post.requestBody.content['application/json'].schema.properties;
    expect(items.items.properties.observation.properties.fields.properties).toHaveProperty('title');
  });
});

describe("an operator's actions", () => {
  it('run as admin routes', async () => {
    const act = (action: string, payload?: object) =>
      app.inject({ method: 'POST', url: `/v1/admin/ads/${AD}/${action}`, headers, payload });
    expect((await act('correct', { field: 'title', cell: { value: 'Wirt' } })).json()).toMatchObject({
      outcome: 'changed',
    });
    expect((await act('correct', { field: 'notes', cell: { value: 'x' } })).json().error.path).toBe('field');
    expect((await act('verify')).json().fields).toEqual(['title', 'company']);
    expect((await act('verify', { fields: ['title'] })).statusCode).toBe(409);
    expect((await act('take-down', { reason: 'Asked for' })).json()).toMatchObject({ ad_id: AD, url: AD_URL });
    expect((await get(`/v1/ads/${AD}`)).statusCode).toBe(404);
  });

  it('run as the commands that the manual shows', async () => {
    const payloads = [];
    for (const [, line] of docs('console').matchAll(/^jobcache (ad .*)$/gm)) {
      const args = line
        .replace('AD_ID', AD)
        .match(/'[^']*'|\S+/g)
        .map((word) => word.replaceAll("'", ''));
      expect(await runApp('broker-api', args, brokerEnvironment(test)), line).toMatchObject({ code: 0 });
      payloads.push((await readAd(test.database, AD))?.payload);
    }
    expect(payloads.slice(-2)).toEqual([{ title: 'Küchenchef', workload: { min: 80, max: 100 } }, undefined]);
  });
});

it('stores its last counts when it closes', async () => {
  await app.close();
  const counts = await test.database.kysely.selectFrom('counters').select(['name', 'amount']).distinct().execute();
  expect(counts).toEqual([{ name: 'new', amount: 1 }]);
});
