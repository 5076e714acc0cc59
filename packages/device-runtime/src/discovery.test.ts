import { inventAds } from '@jobcache/cache-kit';
import { describe, expect, it } from 'vitest';
import { crawl, HOUR } from '../test/crawl.js';

const FEED = '/v1/boards/muster/jobs';
const count = (cells, value) => Object.values(cells).filter((cell) => cell === value).length;

describe('a feed that holds its ads', () => {
  it('costs one fetch for 2,000 ads, and one for their refresh', async () => {
    const { addBoard, device, fetched, health, later, store } = await crawl({ ads: inventAds(2_000) });
    await addBoard('greenhouse');
    const run = await device();
    expect((await run()).outcomes).toEqual({ new: 2_000 });
    expect(fetched()).toEqual([FEED]);
    expect(await health()).toMatchObject({ complete: true, ads_listed: 2_000, last_error: null });

    later(2 * HOUR);
    expect(await run()).toMatchObject({ listings: 1, outcomes: {} });
    later(10 * HOUR);
    expect((await run()).outcomes).toEqual({ confirmed: 2_000 });
    expect(fetched()).toEqual([FEED, FEED]);
    expect((await store.list()).objects).toHaveLength(1);
  });

  it('has a changed ad read at the next listing, and clears the pay that it dropped', async () => {
    const { addBoard, device, site, cells, later } = await crawl();
    await addBoard('greenhouse');
    const run = await device();
    await run();
    site.ads[0].salary = undefined;
    later();
    expect((await run()).outcomes).toEqual({ changed: 1 });
    expect(await cells('salary')).toMatchObject({ 'Mechanic 0': { cleared: true }, 'Mechanic 1': { min: 80_001 } });
  });

  it('has all its spot checks, and then all its verifications, answered by one more fetch', async () => {
    const { addBoard, device, site, fetched, later, admin } = await crawl({ ads: inventAds(40), random: () => 0 });
    const [first, second, third] = [await device('first'), await device('second'), await device('third')];
    await second();
    await addBoard('greenhouse');
    await first();
    later(3 * 60_000);
    expect((await first()).listings).toBe(0);

    site.ads[0].salary = site.ads[1].salary = 1;
    expect((await second()).outcomes).toEqual({ confirmed: 38, conflict: 2 });
    later(3 * 60_000);
    expect([(await first()).listings, (await second()).listings]).toEqual([0, 0]);
    expect((await third()).outcomes).toEqual({ verified: 2 });
    expect(fetched()).toEqual([FEED, FEED, FEED]);
    expect(await admin.getDevice(second.device_id)).toMatchObject({ verification_win_count: 2 });
  });
});

describe.each(['greenhouse', 'lever', 'workday', 'sitemap'])('a %s board', (adapter) => {
  it('has a removed ad go stale, then closed, and open again when it returns', async () => {
    const { addBoard, device, site, cells, later, health } = await crawl({ ads: inventAds(45) });
    await addBoard(adapter);
    const run = await device();
    await run();
    expect(count(await cells(), 'open')).toBe(45);

    // Its page stays up, which must not open it again.
    site.ads[7].unlisted = true;
    for (const [hours, status] of [
      [2, 'stale'],
      [24, 'closed'],
      [500, 'closed'],
    ]) {
      later(hours * HOUR);
      await run();
      expect(await cells()).toMatchObject({ 'Mechanic 7': status });
      expect(count(await cells(), 'open')).toBe(44);
    }
    expect(await health()).toMatchObject({ complete: true, ads_listed: 44 });
    site.ads[7].unlisted = false;
    later();
    await run();
    expect(count(await cells(), 'open')).toBe(45);
  });
});

it('leaves the closing of a stale ad to another device, and blames neither', async () => {
  const { addBoard, device, site, cells, later, admin } = await crawl();
  await addBoard('greenhouse', { discover_ms: 60_000 });
  const [first, second] = [await device('first'), await device('second')];
  await first();
  later();
  site.ads.pop();
  await first();
  await second();
  later(3 * 60_000);
  expect(await first()).toMatchObject({ listings: 1, outcomes: {} });
  expect(await cells()).toMatchObject({ 'Mechanic 2': 'stale' });
  later(60_000);
  expect((await second()).outcomes).toEqual({ changed: 1 });
  expect(await cells()).toMatchObject({ 'Mechanic 2': 'closed' });
  expect(await admin.getDevice(second.device_id)).toMatchObject({ conflict_count: 0 });
});

it.each([
  ['server_error', { status: 500 }],
  ['rate_limited', { status: 429, headers: { 'retry-after': '1' } }],
  ['short_listing', { body: '{"total":0,"jobPostings":[]}' }],
  ['bot_check', { status: 403, headers: { 'cf-mitigated': 'challenge' } }],
])('closes nothing when a later page ends in %s', async (code, answer) => {
  const { addBoard, device, site, cells, later, health } = await crawl({ ads: inventAds(25) });
  await addBoard('workday', { refresh_ms: 1_000 * HOUR, discover_ms: HOUR });
  const run = await device();
  await run();
  site.intercept = ({ body }) => (body.includes('"offset":20') ? answer : undefined);
  for (let round = 0; round < 3; round++) {
    later();
    expect(await run()).toMatchObject({ listings: 1, failed: 1 });
  }
  expect(count(await cells(), 'open')).toBe(25);
  expect(await health()).toMatchObject({ complete: false, ads_listed: 25, last_error: { code } });
});

it('queues the ads of a Workday tenant that repeats a page at its cap, and calls the listing incomplete', async () => {
  const { addBoard, device, site, health } = await crawl({ ads: inventAds(2_010) });
  await addBoard('workday');
  const stop = new AbortController();
  const running = (await device())({ signal: stop.signal });
  await expect.poll(async () => (await health()).discovered_at, { timeout: 60_000 }).toBeTruthy();
  stop.abort();
  await running;
  expect(await health()).toMatchObject({ complete: false, ads_listed: 2_000, last_error: { code: 'short_listing' } });
  expect(site.log.filter(({ path }) => path.endsWith('/jobs'))).toHaveLength(101);
});

it('keeps open a Lever ad whose API says 404 while its page is live, and closes it with its page', async () => {
  const { site, device, cells, later, addPages, database } = await crawl({ ads: inventAds(1) });
  await addPages([`${site.origin}/muster/1000`], { adapter: 'lever' });
  await database.kysely
    .updateTable('tasks')
    .set({ fetch_url: `${site.boardUrl('lever')}/1000` })
    .execute();
  const run = await device();
  await run();
  site.ads[0].unlisted = true;
  later(24 * HOUR);
  expect((await run()).outcomes).toEqual({ confirmed: 1 });
  site.ads.pop();
  later(48 * HOUR);
  await run();
  expect(await cells()).toEqual({ 'Mechanic 0': 'closed' });
});

it('reads the translations in a sitemap as ads of one role, and parks a page that is no ad', async () => {
  const ads = [
    {
      id: 1,
      language: 'de',
      title: 'Köchin',
      text: 'Sie kochen jeden Tag frisch für unsere Gäste und führen ein kleines Team.',
    },
    {
      id: 1,
      language: 'fr',
      title: 'Cuisinière',
      text: 'Vous cuisinez chaque jour pour nos clients et dirigez une petite équipe.',
    },
    { id: 2, language: 'en', title: 'About us', text: '' },
  ];
  const { site, admin, device, rows, cells, later } = await crawl({ ads });
  site.intercept = ({ url }) =>
    url.pathname === '/en/jobs/2' ? { body: `<h1>About us</h1><p>${'We dig. '.repeat(200)}</p>` } : undefined;
  await admin.addBoard({ url: site.origin, fetch_interval_ms: 0 });
  const run = await device();
  expect(await run()).toMatchObject({ outcomes: { new: 2 }, failed: 1 });
  expect(new Set((await rows('ads', 'role_id')).map((ad) => ad.role_id)).size).toBe(1);
  site.ads.shift();
  later();
  expect((await run()).failed).toBe(0);
  expect(await cells()).toEqual({ Köchin: 'stale', Cuisinière: 'open' });
});

it('fetches nothing for a source that is paused or removed, and keeps its ads', async () => {
  const { addBoard, admin, device, site, later, cells } = await crawl();
  const path = `/v1/admin/sources/${(await addBoard('sitemap')).source_id}`;
  const run = await device();
  await admin.call('POST', `${path}/pause`);
  await run();
  expect(site.log).toEqual([]);
  await admin.call('POST', `${path}/resume`);
  expect((await run()).outcomes).toEqual({ new: 3 });
  await admin.call('DELETE', path);
  later(1_000 * HOUR);
  expect((await run()).requests).toBe(0);
  expect(await admin.listSources()).toEqual([]);
  expect(count(await cells(), 'open')).toBe(3);
});
