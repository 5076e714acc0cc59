import {
  ADMIN_TOKEN,
  addDevice,
  brokerEnvironment,
  importObservation,
  observationOf,
  runApp,
  testDatabase,
} from '@jobcache/cache-kit';
import { createToken } from '@jobcache/devices';
import { adIdFromUrl } from '@jobcache/identity';
import { pruneHistory } from '@jobcache/indexer';
import { DAY, HOUR } from '@jobcache/observation-schema';
import { putSource } from '@jobcache/sources';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createBroker } from '../broker.js';

const PAGE = 'https://jobs.example.com/de/stellen/1';
const AD = adIdFromUrl(PAGE, 'de');

let test;
let app;
let [a, b, c] = [];
beforeEach(async () => {
  test = await testDatabase();
  app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
  await putSource(test.database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
  [a, b, c] = await Promise.all(['a', 'b', 'c'].map((name) => addDevice(test.database, name)));
});
afterEach(() => app.close().then(test.close));

const get = (query = '', token = ADMIN_TOKEN) =>
  app.inject({ url: `/v1/ads/${AD}/history${query}`, headers: { authorization: `Bearer ${token}` } });
const act = (action, payload) =>
  app.inject({
    method: 'POST',
    url: `/v1/admin/ads/${AD}/${action}`,
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    payload,
  });
const steps = async (query?) =>
  (await get(query)).json().changes.map((c) => [c.cause, c.writer_name, c.before?.value, c.after.value]);
const stored = () => test.database.kysely.selectFrom('ad_history').select('replaced').execute();

it('tells who changed each value and why, and keeps an overwritten correction with its note', async () => {
  await a.observe(PAGE, { title: 'Koch' });
  await b.observe(PAGE, { title: 'Wirt' });
  await c.observe(PAGE, { title: 'Koch' });
  await act('correct', { field: 'title', cell: { value: 'Küchenchef' }, note: 'The employer wrote in' });
  test.clock.advance(HOUR);
  await a.observe(PAGE, { title: 'Koch', company: 'Krone' });
  await importObservation(test.database, 1, observationOf(PAGE, { company: null }));

  expect(await steps()).toEqual([
    ['import', null, 'Krone', undefined],
    ['changed', 'a', undefined, 'Krone'],
    ['changed', 'a', 'Küchenchef', 'Koch'],
    ['correction', 'Operator', 'Koch', 'Küchenchef'],
    ['verification', 'c', 'Wirt', 'Koch'],
    ['conflict', 'b', 'Koch', 'Wirt'],
    ['new', 'a', undefined, 'Koch'],
  ]);
  const { changes } = (await get()).json();
  expect(changes[0]).toMatchObject({ after: { cleared: true }, changed_at: new Date(test.clock.now).toISOString() });
  expect(changes[3].note).toBe('The employer wrote in');

  const { token } = await createToken(test.database, { kind: 'read', name: 'reader' });
  expect((await get('', token)).json().changes).toEqual(changes.map((c) => ({ ...c, note: null, writer_name: null })));
  const run = (...args) => runApp('broker-api', ['ad', 'history', AD, ...args], brokerEnvironment(test));
  expect(JSON.parse((await run('--json')).stdout).changes).toEqual(changes);
  expect((await run('--field', 'title')).stdout).toMatch(
    /correction +Operator +Koch +Küchenchef +The employer wrote in/,
  );
});

it('gives the changes of one commit in their order, a page at a time', async () => {
  const titles = ['1', '2', '3', '4', '5'];
  const send = (title) => importObservation(test.database, Number(title), observationOf(PAGE, { title }));
  await Promise.all(titles.slice(0, 3).map(send));
  await Promise.all(titles.slice(3).map(send));
  const seen = [];
  for (let cursor = ''; cursor !== undefined; ) {
    const { changes, next } = (await get(`?limit=3${cursor}`)).json();
    seen.push(...changes.map(({ before, after }) => `${before?.value ?? ''}>${after.value}`));
    cursor = next ? `&cursor=${next}` : undefined;
  }
  expect(seen).toEqual(['4>5', '3>4', '2>3', '1>2', '>1']);
  for (const bad of ['?limit=0', '?cursor=x', '?field=notes']) expect((await get(bad)).statusCode).toBe(400);
});

it('costs a new ad and a confirmation nothing, and stores no value twice', async () => {
  const statements = await test.statementsOf(async () => {
    await a.observe(PAGE, { title: 'Koch', description: 'Old' });
    await b.observe(PAGE, { title: 'Koch', description: 'Old' });
  });
  expect(statements.filter(({ sql }) => sql.includes('ad_history'))).toEqual([]);
  test.clock.advance(DAY);
  await a.observe(PAGE, { title: 'Koch', description: 'New' });
  expect(await stored()).toEqual([{ replaced: '"Old"' }]);
});

it('forgets changes after the retention time, and all at a takedown', async () => {
  for (const title of ['Koch', 'Wirt', 'Chef']) {
    await a.observe(PAGE, { title });
    test.clock.advance(20 * DAY);
  }
  expect(await pruneHistory(test.database)).toBeUndefined();
  expect(await steps()).toEqual([['changed', 'a', 'Wirt', 'Chef']]);
  await act('take-down', { reason: 'Asked for' });
  expect([(await get()).statusCode, await stored()]).toEqual([404, []]);
});
