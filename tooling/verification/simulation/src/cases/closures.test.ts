import { describe, expect, it } from 'vitest';
import { DAY, distortFor, HOUR, MINUTE, requests, scene } from '../../test/scene.js';
import { ACCIDENTS } from '../world/accidents.js';
import { LIES } from '../world/lies.js';
import { NOT_FOUND } from '../world/site-formats.js';

describe('a board that answers 404', () => {
  it.each(['sitemap', 'feed'])('loses its ads when the whole %s is gone', async (kind) => {
    const { world, crawled, expectTruth } = await scene();
    const site = await crawled(kind, 12);
    for (const job of site.jobs) site.close(job);
    site.distort({ answer: () => NOT_FOUND });
    await world.run(5 * DAY);
    await expectTruth();
  });

  it('keeps the ads of a feed that is back within three days', async () => {
    const { world, crawled, statuses } = await scene();
    const site = await crawled('feed', 12);
    site.distort(ACCIDENTS['listing not found']());
    await world.run(3 * DAY - 2 * HOUR);
    expect(await statuses(site.ads)).toEqual(['open']);
  });

  it('has its pages read one by one when only the sitemap is gone', async () => {
    const { world, crawled, expectTruth } = await scene();
    const site = await crawled('sitemap', 4);
    site.distort(ACCIDENTS['listing not found']());
    await world.run(4 * DAY);
    site.close(site.jobs[0]);
    site.edit(site.jobs[0], { city: 'Basel' });
    await world.run(2 * DAY);
    await expectTruth();
  });
});

describe('a listing that loses most of its ads at once', () => {
  it.each(['feed', 'sitemap'])('costs nobody anything if the %s is empty once', async (kind) => {
    const { world, crawled, expectTruth, devices } = await scene();
    const site = await crawled(kind, 30);
    distortFor(site, 1, 'listing', ACCIDENTS['empty listing']());
    await world.run(6 * HOUR);
    await expectTruth();
    expect([...world.stopped]).toEqual([]);
    for (const device of devices) expect((await device.record()).verification_loss_count).toBeLessThanOrEqual(1);
  });

  it('is verified once, and not for each ad', async () => {
    const { world, crawled, expectTruth } = await scene();
    const site = await crawled('feed', 30);
    distortFor(site, 1, 'listing', ACCIDENTS['empty listing']());
    await world.run(3 * HOUR);
    await expectTruth();
    expect(world.ledger.work.filter(({ lease }) => lease.kind === 'verify-observation')).toHaveLength(1);
  });

  it('leaves them stale for a day, and closes them after that', async () => {
    const { world, crawled, statuses } = await scene();
    const site = await crawled('feed', 10);
    const lost = site.ads.slice(0, 6);
    for (const job of site.jobs.slice(0, 6)) site.close(job);
    await world.run(DAY - HOUR);
    expect(await statuses(lost)).toEqual(['stale']);
    await world.run(8 * HOUR);
    expect(await statuses(lost)).toEqual(['closed']);
    expect(await statuses(site.ads)).toEqual(['open']);
  });

  it('is told from the usual few, which close within hours', async () => {
    const { world, crawled, statuses } = await scene();
    const site = await crawled('feed', 10);
    const lost = site.ads.slice(0, 5);
    for (const job of site.jobs.slice(0, 5)) site.close(job);
    await world.run(5 * HOUR);
    expect(await statuses(lost)).toEqual(['closed']);
  });
});

describe('a closure', () => {
  it('is undone when pages give 404 for hours while the sitemap lists them', async () => {
    const { world, crawled, expectTruth, statuses } = await scene();
    const site = await crawled('sitemap', 10);
    const end = site.distort(ACCIDENTS['pages not found']());
    await world.run(2 * DAY);
    expect(await statuses(site.ads)).toEqual(['closed']);
    end();
    await world.run(DAY + HOUR);
    await expectTruth();
    expect([...world.stopped]).toEqual([]);
  });

  it('cannot be confirmed by the device that made it up', async () => {
    const { world, crawled, expectTruth, statuses } = await scene();
    const site = await crawled('pages', 3);
    const liar = await world.addDevice(LIES.closure(world.chance, 1));
    // For two days the liar is first to every lease, while the others are live.
    for (let hours = 0; hours < 48; hours += 2) {
      await world.idle(2 * HOUR);
      await world.roundOf(liar);
    }
    expect(await statuses(site.ads)).toEqual(['closed']);
    liar.online = false;
    await world.run(2 * DAY);
    await expectTruth();
  });

  it.each([4, 1])('that is true leads to few further requests, with %i devices', async (devices) => {
    const { world, crawled } = await scene({ devices });
    const site = await crawled('pages', 1);
    site.close(site.jobs[0]);
    await world.run(4 * DAY);
    requests(site);
    await world.run(8 * DAY);
    expect(requests(site, 'page').length).toBeLessThanOrEqual(2);
  });
});

describe('an ad that moves', () => {
  it.each([
    ['sitemap', true],
    ['sitemap', false],
    ['feed', false],
  ])('is served once, at its new URL (%s, redirect: %s)', async (kind, redirect) => {
    const { world, reader, crawled, expectTruth } = await scene();
    const site = await crawled(kind, 2);
    site.move(site.jobs[0], { redirect });
    await world.run(5 * HOUR + 30 * MINUTE);
    await expectTruth();
    expect(await reader.search()).toHaveLength(2);
  });
});

describe.each(['outage', 'no connection', 'login wall', 'rate limit'])('two days of %s', (accident) => {
  it('close nothing, and hold nothing up afterwards', async () => {
    const { world, crawled, expectTruth, statuses, tasks } = await scene();
    const sites = [await crawled('pages', 3), await crawled('sitemap', 3), await crawled('feed', 3)];
    const ends = sites.map((site) => site.distort(ACCIDENTS[accident]()));
    await world.run(2.5 * DAY);
    expect(await statuses(sites.flatMap(({ ads }) => ads))).toEqual(['open']);

    for (const end of ends) end();
    for (const site of sites) for (const job of site.jobs) site.edit(job, { city: 'Basel' });
    await world.run(2 * DAY);
    await expectTruth();
    expect(await tasks('parked')).toEqual([]);
    expect([...world.stopped]).toEqual([]);
  });
});
