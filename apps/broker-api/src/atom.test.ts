import { ADMIN_TOKEN, addDevice, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { createToken } from '@jobcache/devices';
import { XMLParser } from 'fast-xml-parser';
import { afterAll, expect, it } from 'vitest';
import { createBroker } from './broker.js';

const test = await testDatabase();
const app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
afterAll(() => app.close().then(test.close));
const { token } = await createToken(test.database, { name: 'reader', kind: 'read' });

let sequence = 0;
const put = (name, values) =>
  importObservation(test.database, ++sequence, observationOf(`https://jobs.example.com/?a=1&job=${name}`, values));
const basic = (credentials) => ({ authorization: `Basic ${btoa(credentials)}` });
const get = (query, headers = basic(`me:${token}`)) => app.inject({ url: `/v1/search${query}`, headers });
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  htmlEntities: true,
  isArray: (name) => ['entry', 'link'].includes(name),
});
const feedAt = async (query) => parser.parse((await get(query)).body, true).feed;

it("keeps an ad's text as text, and its entry's id when it changes", async () => {
  const title = 'Koch <b>&amp;</b> ]]> "Chef"';
  await put(1, { title, company: 'A & B', description: 'Kochen\u001b im\uffff Team', date_posted: '2027-01-02' });
  const response = await get('?q=koch&format=atom');
  expect(response.headers['content-type']).toBe('application/atom+xml; charset=utf-8');
  expect(['\u001b', '\uffff'].filter((character) => response.body.includes(character))).toEqual([]);
  const [entry] = (await feedAt('?q=koch&format=atom')).entry;
  expect(entry).toMatchObject({
    title,
    author: { name: 'A & B' },
    published: '2027-01-02T00:00:00Z',
    link: [{ href: 'https://jobs.example.com/?a=1&job=1' }],
  });

  test.clock.advance(1_000);
  const poll = () => get('?q=koch&format=atom', { ...basic(`${token}:`), 'if-none-match': response.headers.etag });
  expect((await poll()).statusCode).toBe(304);
  await put(1, { title: 'Koch' });
  expect((await poll()).statusCode).toBe(200);
  expect((await feedAt('?q=koch&format=atom')).entry).toMatchObject([{ id: entry.id, title: 'Koch' }]);
});

it('links to its next page, and is a whole feed when empty', async () => {
  for (const name of [2, 3]) await put(name, { title: `Maler ${name}` });
  const first = await feedAt('?q=maler&limit=1&format=atom');
  const second = await feedAt(first.link.find(({ rel }) => rel === 'next').href);
  expect([...first.entry, ...second.entry].map(({ title }) => title).sort()).toEqual(['Maler 2', 'Maler 3']);
  expect(second.id).toBe(first.id);
  expect(Object.keys(await feedAt('?workplace=remote&format=atom'))).toEqual(
    expect.arrayContaining(['id', 'title', 'updated', 'author']),
  );
});

it('puts the newest first, however well the others match', async () => {
  await put(4, { title: 'Gärtner', date_posted: '2026-12-01' });
  await put(5, { title: 'Hauswart', description: 'Auch als Gärtner', date_posted: '2027-01-03' });
  const titles = async (query) => (await feedAt(`?q=gartner&format=atom${query}`)).entry.map(({ title }) => title);
  expect(await titles('&posted_since=90d')).toEqual(['Hauswart', 'Gärtner']);
  expect(await titles('&sort=relevance')).toEqual(['Gärtner', 'Hauswart']);
});

it('asks a feed reader for its password, which opens nothing but reads', async () => {
  for (const headers of [{}, basic('me:wrong')])
    expect(await get('?format=atom', headers)).toMatchObject({
      statusCode: 401,
      headers: { 'www-authenticate': expect.stringMatching(/^Basic realm=/) },
    });
  const device = await addDevice(test.database, 'device');
  expect((await get('?format=atom', basic(`me:${device.token}`))).statusCode).toBe(403);
  expect((await app.inject({ url: '/v1/admin/devices', headers: basic(`me:${ADMIN_TOKEN}`) })).statusCode).toBe(401);
});
