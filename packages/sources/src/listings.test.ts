import { addDevice, observationOf, testDatabase } from '@jobcache/cache-kit';
import { urlDigest } from '@jobcache/identity';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { failLeases, listTasks } from '@jobcache/tasks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addBoard, finishListing, getSource, removeSource, reportListing } from './index.js';

const ORIGIN = 'https://jobs.example.com';
const ADAPTER = { name: 'board', version: '1' };
const urlOf = (id) => `${ORIGIN}/jobs/${id}`;
const held = (id, rest) => ({ url: urlOf(id), language: 'de', fingerprint: 'one', ...rest });
const linked = (id, rest) => ({ url: urlOf(id), ...rest });
const sorted = (ads) =>
  ads.map((ad) => ({ ad, digest: urlDigest(ad.url) })).sort((a, b) => (a.digest < b.digest ? -1 : 1));

/** No device here fetches anything: each is told what to list. */
async function board() {
  const kit = await testDatabase();
  onTestFinished(kit.close);
  const { database, clock } = kit;
  const add = (path) => addBoard(database, { url: ORIGIN + path, adapter: ADAPTER, fetch_interval_ms: 0 });
  const { source_id } = await add('/feed');

  async function hire(name) {
    const device = await addDevice(database, name, [ADAPTER]);
    const holder = { device_id: device.device_id, session_id: device.session_id };
    const answer = (lease) => {
      const values = lease.absence ? { listing_status: lease.absence } : { title: 'Koch', listing_status: 'open' };
      return device.submit(lease, observationOf(lease.url, values));
    };
    const send = ({ lease_id }, part) =>
      reportListing(database, { ...holder, lease_id, complete: true, last: true, ...part });
    const finish = ({ lease_id }, error) => finishListing(database, { ...holder, lease_id, error });
    /** Lists these ads at the next regular time, and answers every lease that comes of it. */
    async function list(ads, error) {
      clock.advance(2 * HOUR);
      const lease = await device.leaseOne();
      const all = sorted(ads);
      const replies = [];
      for (let from: string | undefined, done = false; !done; done = !from) {
        const rest = all.filter(({ digest }) => digest >= (from ?? ''));
        const part = {
          from,
          ads: rest.slice(0, 1_000).map(({ ad }) => ad),
          last: rest.length <= 1_000,
          complete: !error,
        };
        replies.push(await send(lease, part));
        await Promise.all(replies.at(-1).leases.map(answer));
        from = replies.at(-1).next ?? undefined;
      }
      await finish(lease, error);
      return { leases: replies.flatMap((reply) => reply.leases), refused: replies.flatMap((reply) => reply.refused) };
    }
    return { ...device, holder, answer, send, finish, list };
  }
  async function statuses() {
    const ads = await database.kysely.selectFrom('ads').select(['url', 'listing_status']).execute();
    return Object.fromEntries(ads.map((ad) => [ad.url.split('/').at(-1), JSON.parse(ad.listing_status)]));
  }
  const queued = async () => (await listTasks(database, { state: 'queued', limit: 10_000 })).map((task) => task.url);
  return { ...kit, source_id, add, hire, statuses, queued, device: await hire('honest') };
}

it('writes no payload, and gives the same leases anew for a part that is sent again', async () => {
  const { device, statuses, database, source_id } = await board();
  const lease = await device.leaseOne();
  const part = { ads: sorted([held(1), held(2), linked(3)]).map(({ ad }) => ad) };
  const [lost, again] = [await device.send(lease, part), await device.send(lease, part)];
  expect(await statuses()).toEqual({});
  expect(again.leases.map(({ url }) => url)).toEqual(lost.leases.map(({ url }) => url));
  expect(again.leases).toMatchObject([{ needs_fetch: false }, { needs_fetch: false }]);
  await Promise.all(again.leases.map(device.answer));
  expect((await device.send(lease, part)).leases).toEqual([]);
  await device.finish(lease);
  expect((await getSource(database, source_id)).health).toMatchObject({ complete: true, ads_listed: 3 });
});

it('does not count one listing as two absences', async () => {
  const { device, clock, statuses } = await board();
  await device.list([held(1)]);
  clock.advance(2 * HOUR);
  const lease = await device.leaseOne();
  for (let time = 0; time < 3; time++)
    await Promise.all((await device.send(lease, { ads: [] })).leases.map(device.answer));
  expect(await statuses()).toEqual({ 1: 'stale' });
});

it('writes no row for an ad that is listed as before', async () => {
  const { device, statementsOf } = await board();
  const ads = Array.from({ length: 50 }, (_, id) => (id % 2 ? held(id) : linked(id)));
  await device.list(ads);
  const statements = await statementsOf(() => device.list(ads));
  expect(statements.filter(({ sql, changes }) => changes > 1 && !/queues|lease_grants/.test(sql))).toEqual([]);
});

it('takes a large listing in bounded parts, and drops the ads that left it unread', async () => {
  const { device, queued, statementsOf } = await board();
  const ads = Array.from({ length: 5_000 }, (_, id) => linked(id));
  await device.list(ads);
  expect(await queued()).toHaveLength(5_000);
  const statements = await statementsOf(() => device.list(ads.slice(0, 3)));
  expect((await queued()).sort()).toEqual([0, 1, 2].map(urlOf));
  expect(Math.max(...statements.map(({ rows, changes }) => Math.max(rows.length, changes)))).toBeLessThanOrEqual(2_003);
});

it("keeps an ad open when only its URL's spelling changes", async () => {
  const { device, statuses } = await board();
  await device.list([held(1)]);
  await device.list([held(1, { url: `${urlOf(1)}?utm_source=feed` })]);
  await device.list([held(1, { url: `${urlOf(1)}?utm_source=feed` })]);
  expect(await statuses()).toEqual({ 1: 'open' });
});

it("refuses URLs outside the source's hosts, and takes the rest", async () => {
  const { device, queued, database, source_id } = await board();
  const { refused } = await device.list([
    linked(1),
    linked(2, { url: 'https://other.example.com/jobs/2' }),
    linked(3, { fetch_url: 'https://other.example.com/api/3' }),
    linked(4, { url: 'https://user:secret@jobs.example.com/jobs/4' }),
  ]);
  expect(refused.map(({ code }) => code).sort()).toEqual(['host_not_allowed', 'host_not_allowed', 'invalid_url']);
  expect(await queued()).toEqual([urlOf(1)]);
  expect((await getSource(database, source_id)).health).toMatchObject({ ads_listed: 1, ads_refused: 3 });
});

it('refuses a part that is out of order, or not under its own discover lease', async () => {
  const { device, hire } = await board();
  const lease = await device.leaseOne();
  const ads = sorted([held(1), held(2)]).map(({ ad }) => ad);
  await expect(device.send(lease, { ads: ads.toReversed() })).rejects.toMatchObject({ code: 'listing_out_of_order' });
  await expect(device.send(lease, { ads: [], last: false })).rejects.toMatchObject({ code: 'listing_out_of_order' });
  await expect((await hire('other')).send(lease, { ads })).rejects.toMatchObject({ code: 'lease_not_yours' });
  const [observe] = (await device.send(lease, { ads })).leases;
  await expect(device.send(observe, { ads })).rejects.toMatchObject({ code: 'lease_kind_mismatch' });
});

it('does not list again and again for a task that no listing answers', async () => {
  const { device, database, clock } = await board();
  for (const ads of [[held(1)], [], [], []]) await device.list(ads);
  await database.kysely.updateTable('tasks').set({ due_at: clock.now }).where('kind', '=', 'observe').execute();
  await device.list([]);
  clock.advance(10 * MINUTE);
  expect(await device.lease()).toEqual([]);
});

it('ends the leases of a source that is removed, and starts afresh if it is added again', async () => {
  const { device, database, source_id, add, clock } = await board();
  await device.list([held(1), linked(2)]);
  clock.advance(2 * HOUR);
  const lease = await device.leaseOne();
  await removeSource(database, source_id);
  await expect(device.send(lease, { ads: [] })).rejects.toMatchObject({ code: 'lease_closed' });
  clock.advance(10 * DAY);
  expect(await device.lease(10)).toEqual([]);
  await add('/feed');
  expect((await device.list([held(1)])).leases).toHaveLength(1);
});

describe('a device that lies in a listing', () => {
  it('has the ads that it hid reopened, and the ones that it made up closed', async () => {
    const { device, hire, statuses, queued } = await board();
    await device.list([held(1)]);
    const liar = await hire('liar');
    await liar.list([held(666), linked(667)]);
    await liar.list([held(666), linked(667)]);
    expect(await statuses()).toEqual({ 1: 'closed', 666: 'open' });
    await device.list([held(1)]);
    await device.list([held(1)]);
    expect([await statuses(), await queued()]).toEqual([{ 1: 'open', 666: 'closed' }, []]);
  });

  it("cannot keep an ad pointed at another's content", async () => {
    const { device, hire, database } = await board();
    await device.list([held(1)]);
    await (await hire('liar')).list([linked(1, { language: 'de', fetch_url: urlOf(2) })]);
    await device.list([held(1)]);
    const live = database.kysely.selectFrom('tasks').select('fetch_url').where('due_at', 'is not', null);
    expect(await live.where('kind', '=', 'observe').execute()).toEqual([{ fetch_url: null }]);
  });

  it("cannot take over another source's ads", async () => {
    const { device, add, clock } = await board();
    await device.list([held(1)]);
    await add('/second-feed');
    clock.advance(MINUTE);
    const reply = await device.send(await device.leaseOne(), { ads: [held(1)] });
    expect(reply).toMatchObject({ leases: [], refused: [{ code: 'listed_elsewhere' }] });
  });

  it('cannot park the board, nor keep it from other devices', async () => {
    const { device, hire, clock, database, statuses } = await board();
    const liar = await hire('liar');
    const { lease_id } = await liar.leaseOne();
    await failLeases(database, {
      ...liar.holder,
      items: [{ lease_id, error: { code: 'no', message: 'no', permanent: true } }],
    });
    clock.advance(MINUTE);
    await liar.finish(await liar.leaseOne());
    clock.advance(90 * MINUTE);
    expect(await liar.lease()).toEqual([]);
    await device.list([held(1)]);
    expect(await statuses()).toEqual({ 1: 'open' });
  });
});

it("lets a careers page leave its ads to an ATS, and to no other site, under the source's company", async () => {
  const { database, close } = await testDatabase();
  onTestFinished(close);
  await addBoard(database, { url: `${ORIGIN}/careers`, company: 'Muster AG' });
  const device = await addDevice(database, 'honest', [{ name: 'careers', version: '1' }]);
  const { lease_id } = await device.leaseOne();
  const hosted = 'https://jobs.lever.co/muster/1';
  const ads = sorted([held(1, { url: hosted }), held(2, { url: 'https://other.example/2' })]).map(({ ad }) => ad);
  const { device_id, session_id } = device;
  expect(
    await reportListing(database, { device_id, session_id, lease_id, ads, complete: true, last: true }),
  ).toMatchObject({
    leases: [{ url: hosted, company: 'Muster AG' }],
    refused: [{ code: 'host_not_allowed' }],
  });
});
