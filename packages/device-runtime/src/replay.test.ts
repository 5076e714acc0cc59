import { Readable } from 'node:stream';
import { ADMIN_TOKEN, addDevice, observationOf, testDatabase } from '@jobcache/cache-kit';
import { createBroker } from '@jobcache/cache-kit/broker';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { AdminClient, DeviceClient, replay } from './index.js';
import { MAX_LINE_BYTES } from './replay-lines.js';

const line = (id, title, url = `https://jobs.example.com/${id}`) => JSON.stringify(observationOf(url, { title }));

let test, app, url, device, admin;
beforeEach(async () => {
  test = await testDatabase();
  app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
  url = await app.listen({ host: '127.0.0.1', port: 0 });
  device = await addDevice(test.database, 'replay');
  admin = new AdminClient({ url, token: ADMIN_TOKEN });
});
afterEach(() => app.close().then(test.close));

async function load(...parts) {
  const refused = [];
  const tally = await replay(Readable.from(parts.map((part) => Buffer.from(part))), {
    admin,
    device: new DeviceClient({ url, token: device.token }),
    onRefused: ({ number, error }) => refused.push([number, error.code]),
  });
  const ads = await test.database.kysely.selectFrom('ads').select('title').orderBy('title').execute();
  return { ...tally, refused, titles: ads.map((ad) => JSON.parse(ad.title)) };
}

it("applies one ad's lines in the file's order, under any spelling of its URL and across rounds", async () => {
  const lines = Array.from({ length: 1_200 }, (_, index) =>
    line(0, `v${index}`, `https://jobs.example.com/${index % 3 ? 'de/' : ''}${index % 100}`),
  );
  const { accepted, titles } = await load(lines.join('\n'));
  expect([accepted, titles]).toEqual([1_200, Array.from({ length: 100 }, (_, index) => `v${1_100 + index}`)]);
});

it('reads a file with a BOM, CRLF and blank lines, however its chunks fall', async () => {
  const bytes = Buffer.from(`\ufeff${line(1, 'Zürich\u2028Bern')}\r\n\r\n  \r\n${line(2, 'Genève')}\r\n`);
  expect(await load(...[...bytes].map((byte) => [byte]))).toMatchObject({
    refused: [],
    titles: ['Genève', 'Zürich Bern'],
  });
});

it('names each refused line and its cause, and carries on', async () => {
  const { refused, titles } = await load(
    `${line(1, 'A')}\n{"url":\n\n${line(2, '')}\n${line(3, 'B', 'https://user:secret@jobs.example.com/3')}\n`,
    Buffer.from(`${line(4, 'Zürich')}\n`, 'latin1'),
    'x'.repeat(MAX_LINE_BYTES + 1),
    `\n${line(5, 'C')}`,
  );
  expect(refused.sort()).toEqual([
    [2, 'invalid_json'],
    [4, 'invalid_value'],
    [5, 'invalid_url'],
    [6, 'invalid_encoding'],
    [7, 'observation_too_large'],
  ]);
  expect(titles).toEqual(['A', 'C']);
});

it('runs again at once after an interruption that left leases and tasks behind, and leaves other work alone', async () => {
  await admin.enqueue({ urls: [1, 2, 3].map((id) => `https://jobs.example.com/${id}`), device_id: device.device_id });
  await device.lease(2);
  await admin.enqueue({ urls: ['https://jobs.example.com/ordinary'] });
  expect(await load(`${line(1, 'A')}\n${line(2, 'B')}`)).toMatchObject({ accepted: 2, titles: ['A', 'B'] });
  expect((await admin.call('GET', '/v1/admin/tasks')).tasks).toContainEqual(
    expect.objectContaining({ url: 'https://jobs.example.com/ordinary', state: 'queued' }),
  );
});

it('says so when the broker is away or refuses the token', async () => {
  await expect(new DeviceClient({ url, token: 'wrong' }).openSession([])).rejects.toMatchObject({
    status: 401,
    code: 'unauthorized',
  });
  await app.close();
  await expect(new AdminClient({ url, token: ADMIN_TOKEN, patienceMs: 0 }).registerDevice('x')).rejects.toMatchObject({
    code: 'broker_unreachable',
  });
});
