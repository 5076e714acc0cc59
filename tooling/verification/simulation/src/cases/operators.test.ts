import { retryParkedTasks } from '@jobcache/tasks';
import { describe, expect, it } from 'vitest';
import { DAY, distortFor, HOUR, idIn, MINUTE, requests, scene } from '../../test/scene.js';
import { ACCIDENTS } from '../world/accidents.js';
import { pageOf } from '../world/site-formats.js';

const takeDown = (world, ad_id) => world.operate('POST', `/ads/${ad_id}/take-down`, { reason: 'Asked for' });

describe('a takedown', () => {
  it('holds when an import or a replay gives the ad with no language, or in another', async () => {
    const { world, reader, crawled, importAd, replayAds } = await scene();
    const [ad] = (await crawled('sitemap', 1)).ads;
    await takeDown(world, ad.ad_id);
    for (const language of [null, 'de', 'fr']) {
      expect(await importAd({ ...ad, language })).toMatchObject({ status: 'refused' });
      expect(await replayAds([{ ...ad, language }])).toMatchObject({ accepted: 0 });
    }
    await world.run(DAY);
    expect(await reader.export()).toEqual([]);
    expect(await reader.lookUp([{ url: ad.url }])).toEqual([null]);
  });

  it.each(['sitemap', 'feed'])('holds when the %s gives the ad in another language', async (kind) => {
    const { world, reader, crawled } = await scene();
    const site = await crawled(kind, 1);
    await takeDown(world, site.ads[0].ad_id);
    site.edit(site.jobs[0], { languages: ['fr'] });
    await world.run(2 * DAY);
    expect(await reader.export()).toEqual([]);
    expect([...world.stopped]).toEqual([]);
  });

  it('of an ad with no language holds when an import or a crawl gives it one', async () => {
    const { world, reader, importAd } = await scene();
    const site = world.addSite('site', 'sitemap', 1);
    const [ad] = site.ads;
    await importAd({ ...ad, language: null });
    await takeDown(world, idIn(ad, 'und'));
    expect(await importAd(ad)).toMatchObject({ status: 'refused' });
    await world.crawl(site);
    await world.run(DAY);
    expect(await reader.export()).toEqual([]);
  });

  it('also removes the copy with no language', async () => {
    const { world, reader, crawled, importAd } = await scene();
    const [ad] = (await crawled('sitemap', 1)).ads;
    await importAd({ ...ad, language: null });
    await takeDown(world, ad.ad_id);
    await world.idle(MINUTE);
    expect(await reader.export()).toEqual([]);
    expect(await reader.ad(idIn(ad, 'und'))).toBeNull();
  });

  it('leaves a translation refreshed, also after its page has once served the text that was taken down', async () => {
    const { world, crawled, expectTruth } = await scene();
    const site = await crawled('sitemap', [{ languages: ['de', 'fr'] }]);
    const [german] = site.ads;
    await takeDown(world, german.ad_id);
    distortFor(site, 1, 'page', { answer: () => pageOf(site.jobs[0], 'de', site.company) });
    await world.run(DAY + HOUR);

    site.edit(site.jobs[0], { city: 'Basel' });
    await world.run(2 * DAY);
    await expectTruth([german.ad_id]);
  });
});

describe('a paused source', () => {
  it('gets no request under the leases that are out', async () => {
    const { world, expectTruth } = await scene();
    const site = await world.crawl(world.addSite('site', 'sitemap', 20));
    let pausedAt;
    const end = site.distort({
      answer({ asks }) {
        if (asks !== 'page') return;
        end();
        world.timeline.inLine(async () => {
          await world.operate('POST', `/sources/${site.source_id}/pause`);
          pausedAt = world.now;
        });
      },
    });
    await world.run(2 * HOUR);
    expect(world.ledger.granted).toBeGreaterThan(2);
    expect(site.visits.filter(({ at }) => at > pausedAt)).toEqual([]);

    await world.operate('POST', `/sources/${site.source_id}/resume`);
    await world.run(HOUR);
    await expectTruth();
  });

  it('gets no request for tasks that were queued before it existed, or by an import', async () => {
    const { world, importAd, expectTruth } = await scene();
    const site = world.addSite('site', 'sitemap', 4);
    await world.operate('POST', '/tasks', { urls: site.ads.slice(1).map(({ url }) => url) });
    await world.crawl(site);
    await world.operate('POST', `/sources/${site.source_id}/pause`);
    await importAd(site.ads[0]);
    await world.run(DAY);
    expect(site.visits).toEqual([]);

    await world.operate('POST', `/sources/${site.source_id}/resume`);
    await world.run(HOUR);
    await expectTruth();
  });
});

describe('a removed source', () => {
  it.each(['sitemap', 'feed'])('is never asked again, and its ads expire after 60 days (%s)', async (kind) => {
    const { world, crawled, expectExpiry } = await scene();
    const site = await crawled(kind, 3);
    await world.operate('DELETE', `/sources/${site.source_id}`);
    requests(site);
    await expectExpiry(site.ads, 3);
    expect(site.visits).toEqual([]);
  });

  it('is not crawled again by a retry of its tasks', async () => {
    const { world, crawled, tasks } = await scene();
    const site = await crawled('sitemap', 3);
    await world.operate('POST', '/tasks', { urls: [`${site.origin}/jobs/7`] });
    const end = site.distort(ACCIDENTS.outage());
    await world.run(3 * DAY);
    const task_ids = (await tasks()).map(({ task_id }) => task_id);
    expect((await tasks('parked')).length).toBeGreaterThan(0);
    end();

    await world.operate('DELETE', `/sources/${site.source_id}`);
    requests(site);
    await retryParkedTasks(world.broker.database);
    await world.operate('POST', '/tasks/retry', { task_ids }).catch((error) => expect(error.status).toBe(404));
    await world.run(2 * DAY);
    expect(site.visits).toEqual([]);
  });

  it('is crawled as before when it is added again', async () => {
    const { world, crawled, expectTruth } = await scene();
    const site = await crawled('sitemap', 3);
    await world.operate('DELETE', `/sources/${site.source_id}`);
    site.edit(site.jobs[0], { city: 'Basel' });
    site.close(site.jobs[1]);
    await world.crawl(site);
    await world.run(2 * DAY);
    await expectTruth();
  });
});

describe('after a restore', () => {
  it("a reader's cursor from the lost history is refused, however far the database has moved on", async () => {
    const { world, reader, importAd } = await scene();
    const [lost, kept] = [world.addSite('lost', 'pages', 50), world.addSite('kept', 'pages', 60)];
    const backup = await world.broker.backUp();
    for (const ad of lost.ads) await importAd(ad);
    await reader.follow();

    await world.broker.restore(backup);
    for (const ad of kept.ads) await importAd(ad);
    await reader.follow();
    const ids = (ads) => [...ads].map(({ ad_id }) => ad_id).sort();
    expect(reader.restarts).toBe(1);
    expect(ids(reader.copy.values())).toEqual(ids(kept.ads));
    expect(ids(await reader.search())).toEqual(ids(kept.ads));
  });

  it('a cursor from before the backup goes on', async () => {
    const { world, reader, importAd } = await scene();
    const [before, after] = world.addSite('site', 'pages', 2).ads;
    await importAd(before);
    await reader.follow();
    await world.broker.restore(await world.broker.backUp());
    await importAd(after);
    await reader.follow();
    expect([reader.restarts, reader.copy.size]).toEqual([0, 2]);
  });
});
