import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import {
  ADMIN_TOKEN,
  brokerEnvironment,
  importObservation,
  observationOf,
  spawnBroker,
  testDatabase,
} from '@jobcache/cache-kit';
import { startWorker } from '@jobcache/d1-kit';
import { resolvePayload } from '@jobcache/payload-vocabulary';
import { afterAll, expect, it } from 'vitest';
import * as reads from './index.js';

const url = 'https://jobs.example.com/stellen?job=1&a=b+c';
const test = await testDatabase({ now: Date.now });
const values = { title: 'C++ Koch', workplace: 'remote', locations: [{ city: 'Bern' }], department: null };
const { ad_id, role_id } = await importObservation(test.database, 1, observationOf(url, values));
await importObservation(test.database, 2, observationOf(url, { date_posted: '2027-01-01' }, { language: 'fr' }));
await reads.catchUp(test.database);
const broker = await spawnBroker(brokerEnvironment(test));
const worker = await startWorker(fileURLToPath(new URL('../test/client-worker.ts', import.meta.url)));
afterAll(() => Promise.all([worker.close(), broker.stop()]).then(test.close));

const call = (method, args, token = ADMIN_TOKEN) =>
  worker.post({ options: { url: `${broker.url}/`, token }, method, args });

it.each([
  ['readAd', [ad_id], true],
  ['readAd', ['../no ad'], false],
  ['readAdByUrl', [{ url, language: ['de', 'fr'] }], true],
  ['lookUpAds', [{ items: [{ ad_id }] }], true],
  ['readRole', [role_id], true],
  ['readRole', ['none'], false],
  ['searchAds', [{ q: 'c++', place: ['Thun', 'Bern'], workplace: ['hybrid', 'remote'], fold: false, limit: 5 }], true],
  ['searchAds', [{ near: 'Thun', radius_km: 40, sort: 'posted', facets: ['place', 'workplace'] }], true],
  ['similarAds', [ad_id], false],
  ['readChanges', [], true],
])('in workerd, %s answers as the library does (%#)', async (method, args, found) => {
  const { result, error } = await call(method, args);
  expect([error, result]).toEqual([undefined, await Reflect.get(reads, method)(test.database, ...args)]);
  expect(JSON.stringify(result ?? null).includes(ad_id)).toBe(found);
});

it('streams an export', async () => {
  expect((await call('exportAds', [])).result).toBe(await text(reads.exportAds(test.database, {})));
});

it("throws the broker's refusal", async () => {
  expect((await call('searchAds', [{ workplace: 'remot' }])).error).toEqual({
    name: 'RefusedError',
    code: 'invalid_request',
    path: 'workplace',
  });
  expect((await call('readAd', [ad_id], 'wrong')).error.code).toBe('unauthorized');
});

it('gives ads that resolvePayload takes, whole or as their payload', async () => {
  const { result: ad } = await call('readAd', [ad_id]);
  const tree = { role: { department: { value: 'Küche' } }, workspaceJob: { title: { value: 'Mine' } } };
  expect(resolvePayload({ ...tree, ad })).toEqual({
    payload: { title: 'Mine', workplace: 'remote', locations: [{ city: 'Bern' }], date_posted: '2027-01-01' },
    levels: { title: 'workspaceJob', workplace: 'ad', locations: 'ad', department: 'ad', date_posted: 'role' },
  });
  expect(resolvePayload({ ad: ad.payload }).payload).toEqual(ad.payload);
  expect(() => resolvePayload({ ad: ad.cells })).toThrow('ad.title has no value');
});
