import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, requests, SECOND, scene } from '../../test/scene.js';
import { ACCIDENTS } from '../world/accidents.js';
import { FALSE_WORD } from '../world/audit.js';
import { LIES, lieAbout, MISCHIEF } from '../world/lies.js';

const workBy = (world, device, since = 0) =>
  world.ledger.work.filter((work) => work.device === device && work.at >= since);

const wasDisputed = (world) => world.ledger.work.some(({ outcome }) => outcome === 'verified');
const losersIn = (world) => [...world.losses.values()].filter(Boolean).length;

/** Lets the liar lie in two-hourly rounds of its own, each followed by the honest devices' answer, until it is stopped. */
async function untilStopped(world, liar) {
  for (let hours = 0; hours < 200 && !world.stopped.has(liar.name); hours += 2) {
    await world.roundOf(liar);
    liar.online = false;
    await world.run(20 * MINUTE);
    if (!world.stopped.has(liar.name)) await world.idle(100 * MINUTE);
  }
  expect([...world.stopped.keys()]).toEqual([liar.name]);
}

describe('a site that shows honest devices different values', () => {
  it.each([
    ['sitemap', 'two wordings'],
    ['feed', 'two wordings'],
    ['sitemap', 'pay by visitor'],
    ['feed', 'pay by visitor'],
  ])('stops none of them, and what it cost is refunded (%s, %s)', async (kind, accident) => {
    const { world, devices, expectTruth } = await scene();
    const site = world.addSite('site', kind, 20);
    const end = site.distort(ACCIDENTS[accident](world.chance));
    await world.crawl(site);
    // A single loss cannot be told from a lie, so it stands until the site is found out.
    await world.run(2 * DAY, () => wasDisputed(world) && losersIn(world) === 0);
    expect([wasDisputed(world), losersIn(world)]).toEqual([true, 0]);
    for (const device of devices) expect((await device.record()).trust_score).toBeGreaterThanOrEqual(0.45);

    await world.run(2 * DAY);
    expect([...world.stopped]).toEqual([]);
    end();
    await world.run(2 * DAY);
    await expectTruth();
  });

  it('need not be found out anew each day by a large fleet', async () => {
    const { world } = await scene({ devices: 20, paceMs: 20 * MINUTE });
    const site = world.addSite('site', 'sitemap', 40);
    site.distort(ACCIDENTS['two wordings'](world.chance));
    await world.crawl(site, { fetch_interval_ms: 0 });
    await world.run(3 * DAY, () => wasDisputed(world) && losersIn(world) === 0);
    await world.run(4 * DAY, () => losersIn(world) > 2);
    expect(losersIn(world)).toBeLessThanOrEqual(2);
    expect([...world.stopped]).toEqual([]);
  });

  it('is not read and stored again every minute for a random code in its texts', async () => {
    const { world } = await scene({ paceMs: MINUTE });
    const site = world.addSite('site', 'feed', 30);
    site.distort(ACCIDENTS['random code'](world.chance));
    await world.crawl(site);
    await world.run(6 * HOUR);
    requests(site);
    const { objects } = world.broker.objects.size();

    await world.run(2 * DAY);
    // It is listed 16 times a day in any case.
    expect(requests(site, 'listing').length).toBeLessThan(2 * 2 * 16);
    expect(world.broker.objects.size().objects - objects).toBeLessThan(2 * 2 * 16 * 31);
    expect([...world.stopped]).toEqual([]);
  });
});

describe('a device that keeps losing at one site', () => {
  it.each([
    ['nothing else has happened', 3],
    ['another device has lost there', 7],
    ['other devices have seen a value come back', 7],
  ])('is stopped, if %s, by loss number %i', async (sign, last) => {
    const { world, crawled, readBy, devices } = await scene({ devices: 6 });
    const honest = [...devices];
    const site = await crawled('sitemap', 10);
    const [job, [first, ...ads]] = [site.jobs[0], site.ads];
    async function lose(device, ad) {
      await readBy([device], [ad]);
      await world.round(honest);
      await world.idle(61 * MINUTE);
    }
    const odd = () => world.addDevice(lieAbout(world.chance, 1, ['salary']));
    if (sign.includes('lost')) await lose(await odd(), first);
    for (const salary of sign.includes('back') ? [99_000, job.salary] : []) {
      await world.idle(61 * MINUTE);
      site.edit(job, { salary });
      await readBy(honest, [first]);
    }
    await world.idle(61 * MINUTE);

    const device = await odd();
    for (const ad of ads) {
      if (world.stopped.size > 0) break;
      await readBy(honest, [ad]);
      await lose(device, ad);
    }
    expect([...world.stopped.keys()]).toEqual([device.name]);
    expect(world.losses.get(device.name)).toBe(last);
  });
});

describe('a liar', () => {
  it('takes one loss for a source in an hour, and gets none of its leases for the rest of that hour', async () => {
    const { world, crawled, readBy, devices } = await scene({ paceMs: MINUTE });
    const [site, other] = [await crawled('sitemap', 10), await crawled('sitemap', 1, 'other')];
    const liar = await world.addDevice(lieAbout(world.chance, 1, ['title']));
    await readBy([liar], site.ads);
    await world.round(devices.filter((device) => device !== liar));
    expect(await liar.record()).toMatchObject({ verification_loss_count: 1, suspended_until: null });

    liar.conduct = {};
    const since = world.now;
    await readBy([liar], [...site.ads, ...other.ads]);
    expect(workBy(world, liar, since).map(({ lease }) => lease.url)).toEqual([other.ads[0].url]);
    await world.idle(HOUR);
    await world.round([liar]);
    expect(workBy(world, liar, since).length).toBeGreaterThan(10);
  });

  it.each(Object.keys(LIES))('about the %s is stopped, and its lies go', async (kind) => {
    const { world, crawled, expectTruth } = await scene();
    await crawled('sitemap', 10);
    await crawled('feed', 10);
    await untilStopped(world, await world.addDevice(LIES[kind](world.chance, 1)));
    await world.run(2 * DAY);
    await expectTruth();
  });

  it('that is stopped works again as soon as an operator reinstates it', async () => {
    const { world, crawled, readBy } = await scene();
    const site = await crawled('feed', 5);
    const device = await world.addDevice(lieAbout(world.chance, 1, ['title']));
    await untilStopped(world, device);
    device.conduct = {};
    await world.idle(2 * HOUR);
    const since = world.now;
    await world.round([device]);
    expect(workBy(world, device, since)).toEqual([]);

    expect(await world.operate('POST', `/devices/${device.device_id}/reinstate`)).toMatchObject({
      suspended_until: null,
    });
    await readBy([device], site.ads);
    expect(workBy(world, device, since).length).toBeGreaterThanOrEqual(5);
  });
});

describe('revoking a device', () => {
  it.each(['sitemap', 'feed'])(
    'has all that it wrote read again at once, and drops its search chunks (%s)',
    async (kind) => {
      const { world, reader, revoke, expectTruth, devices } = await scene();
      const honest = [...devices];
      const [lie, pad] = [lieAbout(world.chance, 1, ['salary', 'department']), MISCHIEF.support(world.chance, 1)];
      const liar = await world.addDevice({
        observation: (...sent) => [lie, pad].map(({ observation }) => observation(...sent)),
      });
      await world.crawl(world.addSite('site', kind, 20));
      await world.idle(HOUR);
      await world.round([liar]);
      expect(await reader.search({ q: FALSE_WORD })).toHaveLength(20);

      await revoke(liar);
      await world.run(30 * MINUTE);
      await expectTruth();
      for (const device of honest) expect((await device.record()).trust_score).toBeGreaterThanOrEqual(0.5);
    },
  );

  it('has what it last confirmed read again at once', async () => {
    const { world, crawled, readBy, revoke, expectTruth } = await scene();
    const site = await crawled('sitemap', 5);
    const { jobs } = site;
    for (const job of jobs) site.edit(job, { city: 'Basel' });
    // It says what the cache says, without looking.
    const echo = await world.addDevice({ jobs: () => jobs });
    await readBy([echo], site.ads);
    await revoke(echo);
    await world.run(30 * MINUTE);
    await expectTruth();
  });
});

describe('a search chunk that comes with no more than the status', () => {
  const padding = {
    fields: { listing_status: { cell: { value: 'open' } } },
    search_chunks: [{ id: 'extra', text: FALSE_WORD }],
  };

  it('lasts for the retention time, unless it is sent again', async () => {
    const { world, reader, crawled, readBy } = await scene();
    const site = await crawled('sitemap', 2);
    let padded = site.ads;
    const device = await world.addDevice({
      observation: (sent) => padded.some(({ url }) => url === sent.url) && Object.assign(sent, padding),
    });
    await readBy([device], site.ads);
    await world.idle(20 * DAY);
    expect(await reader.search({ q: FALSE_WORD })).toHaveLength(2);

    padded = site.ads.slice(0, 1);
    await world.round([device]);
    await world.idle(12 * DAY);
    expect(await reader.search({ q: FALSE_WORD })).toMatchObject([{ ad_id: site.ads[0].ad_id }]);
    await world.idle(20 * DAY);
    expect(await reader.search({ q: FALSE_WORD })).toEqual([]);
  });

  it('earns no trust', async () => {
    const { world, crawled, readBy } = await scene();
    const site = await crawled('sitemap', 20);
    const device = await world.addDevice({ observation: (sent) => Object.assign(sent, padding) });
    await readBy([device], site.ads);
    expect(workBy(world, device).map(({ outcome }) => outcome)).toEqual(Array(20).fill('confirmed'));
    expect(await device.record()).toMatchObject({ trust_score: 0.5 });
  });
});

describe('parking', () => {
  it('takes more than one device that says its failures are for good', async () => {
    const { world, tasks, expectTruth } = await scene();
    await world.crawl(world.addSite('site', 'pages', 40));
    const liar = await world.addDevice(MISCHIEF.failure(world.chance, 1));
    await world.roundOf(liar);
    expect(workBy(world, liar).length).toBeGreaterThanOrEqual(40);
    expect(await tasks('parked')).toEqual([]);

    liar.online = false;
    await world.run(HOUR);
    await expectTruth();
  });

  it.each([4, 1])('stops the requests for a page that is no ad, but for one a day (%i devices)', async (devices) => {
    const { world, tasks } = await scene({ devices });
    const site = world.addSite('site', 'pages', 1);
    const about = `<!doctype html><title>About us</title><p>${'We have been a family business for long. '.repeat(9)}`;
    site.distort({ answer: ({ asks }) => (asks === 'page' ? { body: about } : undefined) });
    await world.crawl(site);
    await world.run(HOUR);
    expect(await tasks('parked')).toHaveLength(1);
    requests(site);

    await world.run(35 * DAY);
    expect(requests(site, 'page').length).toBeOneOf([29, 30, 31]);
    await world.run(3 * DAY);
    expect(requests(site)).toEqual([]);
  });

  it('by a lone device ends when that device is revoked', async () => {
    const { world, tasks, revoke, expectTruth } = await scene({ devices: 0 });
    await world.crawl(world.addSite('site', 'pages', 5));
    const liar = await world.addDevice(MISCHIEF.failure(world.chance, 1));
    await world.run(10 * MINUTE);
    expect(await tasks('parked')).toHaveLength(5);

    await revoke(liar);
    await world.addDevice();
    await world.run(30 * MINUTE);
    await expectTruth();
  });

  it('after an outage ends as soon as the host is seen to work', async () => {
    const { world, tasks, expectTruth } = await scene();
    const site = world.addSite('site', 'pages', 5);
    const end = site.distort(ACCIDENTS.outage());
    await world.crawl(site);
    await world.run(2 * DAY, async () => (await tasks('parked')).length === 5);
    expect(await tasks('parked')).toHaveLength(5);

    end();
    await world.operate('POST', '/tasks', { urls: [site.urlOf(site.post())] });
    await world.run(30 * MINUTE);
    await expectTruth();
  });
});

describe('a pause that one device made up', () => {
  const LIFTS = {
    'revoking the device': ({ revoke }, _site, liar) => revoke(liar),
    'resuming the source': ({ world }, site) => world.operate('POST', `/sources/${site.source_id}/resume`),
    'adding the source again': ({ world }, site) => world.crawl(site),
    'removing the source and adding it': ({ world }, site) =>
      world.operate('DELETE', `/sources/${site.source_id}`).then(() => world.crawl(site)),
  };

  it.each(Object.keys(LIFTS))('names that device, and is lifted by %s', async (lift) => {
    const stage = await scene();
    const { world, expectTruth } = stage;
    const site = await world.crawl(world.addSite('site', 'sitemap', 3));
    const liar = await world.addDevice(MISCHIEF.pause(world.chance, 1));
    await world.round([liar]);
    liar.online = false;
    requests(site);
    await world.run(30 * MINUTE);
    expect(site.visits).toEqual([]);
    const { health } = await world.operate('GET', `/sources/${site.source_id}`);
    expect(health.holds).toMatchObject([{ device_id: liar.device_id, device_name: liar.name }]);

    await LIFTS[lift](stage, site, liar);
    await world.run(30 * MINUTE);
    await expectTruth();
  });
});

describe('a device that books all the turns it can, and hands them back every three minutes', () => {
  it('does not starve the others', async () => {
    const { world, reader, devices } = await scene({ devices: 2 });
    const honest = [...devices];
    await world.crawl(world.addSite('site', 'pages', 650));
    const hoarder = await world.addDevice(MISCHIEF.hoarding());
    for (let round = 0; round < 3; round++) {
      for (const device of honest) await device.heartbeat();
      hoarder.poll();
      await world.timeline.settle();
      for (const end = world.now + 3 * MINUTE; world.now < end; await world.idle(5 * SECOND)) {
        for (const device of honest) device.poll();
        await world.timeline.settle();
      }
    }
    // Alone, and asking as seldom as here, they would read about 300 pages in these nine minutes.
    expect((await reader.search()).length).toBeGreaterThan(100);
  });
});
