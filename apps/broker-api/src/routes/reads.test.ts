import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  ADMIN_TOKEN,
  addDevice,
  brokerEnvironment,
  importObservation,
  observationOf,
  runApp,
  type TestDatabase,
  testDatabase,
} from '@jobcache/cache-kit';
import { createToken } from '@jobcache/devices';
import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import type { FastifyInstance, InjectOptions } from 'fastify';
import * as v from 'valibot';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createBroker } from '../broker.js';
import { readRoutes } from './reads.js';

const URL_DE = 'https://jobs.example.com/de/stellen/4711';
const [AD, ROLE] = [adIdFromUrl(URL_DE, 'de'), roleIdFromUrl(URL_DE)];

let test: TestDatabase;
let app: FastifyInstance;
let token: string;

beforeAll(async () => {
  test = await testDatabase();
  app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
  ({ token } = await createToken(test.database, { name: 'reader', kind: 'read' }));
  const observation = observationOf(URL_DE, {
    title: 'C++ Entwickler \u001b[31m',
    description: 'Erste Zeile\nZweite \u001b[2J Zeile',
    locations: [{ city: 'Zürich' }],
    workplace: 'hybrid',
    workload: { min: 80, max: 100 },
  });
  await importObservation(test.database, 1, observation);
});
afterAll(() => app.close().then(test.close));

const send = (url: string, options: InjectOptions = {}, bearer = token) =>
  app.inject({ url, ...options, headers: { authorization: `Bearer ${bearer}`, ...options.headers } });
const manual = (): string => readFileSync(new URL('../../../../docs/reading.md', import.meta.url), 'utf8');

describe('over HTTP', () => {
  it.each(readRoutes)('$method $path answers in its schema, and not to a device', async (route) => {
    const path = route.path.replace(':ad_id', AD).replace(':role_id', ROLE);
    const url = path === '/v1/ads' ? `${path}?url=${encodeURIComponent(URL_DE)}` : path;
    const options = { method: route.method, payload: route.body && { items: [{ url: URL_DE }] } };
    const response = await send(url, options, route.access === 'read' ? token : ADMIN_TOKEN);
    expect(response.statusCode).toBe(200);
    if (route.reply) expect(v.parse(route.reply, response.json())).toEqual(response.json());
    expect((await send(url, options, (await addDevice(test.database, 'device')).token)).statusCode).toBe(403);
  });

  it('answers 304 until the ad, or what it inherits, has changed', async () => {
    const { etag = '' } = (await send(`/v1/ads/${AD}`)).headers;
    const again = () => send(`/v1/ads/${AD}`, { headers: { 'if-none-match': `"other", W/${etag}` } });
    expect(await again()).toMatchObject({ statusCode: 304, body: '', headers: { etag } });
    await importObservation(test.database, 2, observationOf(URL_DE, { date_posted: '2027-01-01' }, { language: 'fr' }));
    expect((await again()).json().payload.date_posted).toBe('2027-01-01');
  });

  it.each([
    ['/v1/search?cursor=nonsense', 400, 'cursor'],
    ['/v1/changes?cursor=%00', 400, 'cursor'],
    ['/v1/search?q=a&q=b', 400, 'q'],
    ['/v1/search?workplace=moon', 400, 'workplace'],
    ['/v1/export?pay_min=1', 400, 'pay_currency'],
    ['/v1/ads?url=nonsense', 400, 'url'],
    ['/v1/ads', 400, 'url'],
    ['/v1/ads/nonsense', 404, 'ad_id'],
    ['/v1/roles/nonsense', 404, 'role_id'],
  ])('refuses %s with a %i that names %s', async (url, status, path) => {
    const response = await send(url);
    expect([response.statusCode, response.json().error.path]).toEqual([status, path]);
  });

  it("finds the ad with the manual's requests", async () => {
    const urls = [...manual().matchAll(/^curl .*'http:\/\/127.0.0.1:8787(.*)'$/gm)].map(([, url = '']) => url);
    expect(urls).not.toEqual([]);
    for (const url of urls) expect((await send(url)).body, url).toContain(AD);
  });
});

describe('on the command line', () => {
  const jobcache = (...args: string[]) => runApp('broker-api', args, brokerEnvironment(test));

  it("finds the ad with the manual's commands, and lets no text steer the terminal", async () => {
    const commands = [...manual().matchAll(/^jobcache (.*)$/gm)].map(([, line = '']) => line.split(' '));
    expect(commands).not.toEqual([]);
    for (const args of [...commands, ['show', AD], ['show', ROLE]]) {
      const { code, stdout } = await jobcache(...args);
      expect([code, stdout], args.join(' ')).toEqual([0, expect.stringContaining(AD)]);
      expect(stdout).not.toContain('\u001b');
    }
  });

  it('prints what the routes reply', async () => {
    const { stdout } = await jobcache('--json', 'search', 'zurich', '--place', 'Bern', '--place', 'Zuerich');
    expect(JSON.parse(stdout)).toEqual((await send('/v1/search?q=zurich&place=Bern&place=Zuerich')).json());
  });

  it('replaces a file only with a whole export, in the format of its name', async () => {
    const file = join(test.directory, 'ads.CSV');
    writeFileSync(file, 'before');
    expect(await jobcache('export', '-o', file, '--status', 'gone')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('status must'),
    });
    expect(readFileSync(file, 'utf8')).toBe('before');
    await jobcache('export', '-o', file);
    expect(readFileSync(file, 'utf8')).toBe((await send('/v1/export?format=csv')).body);
  });

  it('fails for an ad that is not there', async () => {
    const { code, stdout } = await jobcache('--json', 'show', `${URL_DE}0`);
    expect([code, JSON.parse(stdout).error.code]).toEqual([1, 'unknown_ad']);
  });
});
