import { describe, expect, it } from 'vitest';
import { DAY, HOUR, idIn, MINUTE, requests, scene } from '../../test/scene.js';

const WRONG = { valid_through: '2001-01-01', department: 'Ask for the casino' };

describe('a wrong import', () => {
  it.each(['sitemap', 'feed'])('is undone by the next reading of the %s, also in cells that it lacks', async (kind) => {
    const { world, reader, crawled, importAd, expectTruth } = await scene();
    const site = await crawled(kind, Array(20).fill({ validThrough: undefined }));
    for (const ad of site.ads) await importAd(ad, WRONG);
    expect(await reader.search()).toEqual([]);

    await world.run(2 * DAY);
    await expectTruth();
    expect([...world.stopped]).toEqual([]);
  });

  it('is undone at once by a verification', async () => {
    const { world, crawled, importAd, expectTruth } = await scene();
    const [ad] = (await crawled('sitemap', [{ validThrough: undefined }])).ads;
    await importAd(ad, WRONG);
    await world.operate('POST', `/ads/${ad.ad_id}/verify`);
    await world.run(10 * MINUTE);
    await expectTruth();
  });
});

describe('an ad that only an import gave', () => {
  it('is fetched, corrected, and closed when its page goes', async () => {
    const { world, importAd, expectTruth, statuses } = await scene();
    const site = world.addSite('lone', 'pages', 1);
    const { ads, jobs } = site;
    await importAd(ads[0], { ...WRONG, title: 'Host at the casino' });
    await world.run(2 * DAY);
    await expectTruth();

    site.close(jobs[0]);
    await world.run(2 * DAY);
    expect(await statuses(ads)).toEqual(['closed']);
  });

  it('is fetched at the pace that its host allows', async () => {
    const { world, importAd } = await scene();
    const site = world.addSite('lone', 'pages', 12);
    for (const ad of site.ads) await importAd(ad);
    await world.run(DAY);
    const times = requests(site).map(({ at }) => at);
    expect(times.length).toBeGreaterThan(12);
    expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThanOrEqual(1_000);
  });

  it('is not fetched where robots.txt forbids it, and expires after 60 days', async () => {
    const { world, importAd, expectExpiry } = await scene();
    const site = world.addSite('lone', 'pages', 1);
    site.distort({ answer: ({ asks }) => (asks === 'robots' ? { body: 'User-agent: *\nDisallow: /' } : undefined) });
    await importAd(site.ads[0]);
    await expectExpiry(site.ads, 2);
    expect(requests(site, 'page')).toEqual([]);
  });
});

describe('an import with no language', () => {
  it.each(['sitemap', 'feed'])('leaves no second ad beside that of the %s, open or closed', async (kind) => {
    const { world, reader, crawled, importAd, expectTruth } = await scene();
    const site = await crawled(kind, 3);
    const [ad] = site.ads;
    await importAd({ ...ad, language: null });
    await world.run(2 * DAY);
    await expectTruth();
    // A workspace has stored this id.
    expect(await reader.ad(idIn(ad, 'und'))).toMatchObject({ ad_id: ad.ad_id, status: 'open' });

    site.close(site.jobs[0]);
    await world.run(2 * DAY);
    await expectTruth();
    expect(await reader.ad(idIn(ad, 'und'))).toMatchObject({ status: 'closed' });
  });

  it('does not outlive a job that had closed already', async () => {
    const { world, crawled, importAd, expectTruth } = await scene();
    const site = await crawled('sitemap', 3);
    const [ad] = site.ads;
    site.close(site.jobs[0]);
    await world.run(DAY);
    await importAd({ ...ad, language: null });
    await world.run(2 * DAY);
    await expectTruth();
  });
});

describe('a capture that is drained after its ad closed', () => {
  it.each(['sitemap', 'feed', 'pages'])('neither looks freshly seen nor stays open (%s)', async (kind) => {
    const { world, reader, crawled, importAd, expectTruth, statuses } = await scene();
    const site = await crawled(kind, 3);
    const [[ad], at] = [site.ads, world.now];
    site.close(site.jobs[0]);
    await world.run(2 * DAY);
    await world.idle(HOUR);
    const { status, last_observed_at } = await reader.ad(ad.ad_id);
    expect(status).toBe('closed');

    await importAd(ad, {}, { at });
    expect(await reader.ad(ad.ad_id)).toMatchObject({ last_observed_at });
    await world.run(2 * DAY);
    expect(await statuses([ad])).toEqual(['closed']);
    await expectTruth();
  });

  it('gives a new ad the age of the capture', async () => {
    const { world, reader, importAd } = await scene();
    const [ad] = world.addSite('lone', 'pages', 1).ads;
    const at = world.now - 10 * DAY;
    await importAd(ad, {}, { at });
    expect(await reader.ad(ad.ad_id)).toMatchObject({ last_observed_at: new Date(at).toISOString() });
  });
});

describe('a replayed ad', () => {
  it('is not fetched, and expires after 60 days', async () => {
    const { world, replayAds, expectExpiry } = await scene();
    const site = world.addSite('lone', 'pages', 2);
    await replayAds(site.ads);
    await expectExpiry(site.ads, 2);
    expect(site.visits).toEqual([]);
  });
});

describe('a whole reading', () => {
  it("clears a replay's cell that the page lacks, and leaves an operator's and another adapter's", async () => {
    const { world, reader, crawled, replayAds } = await scene();
    const site = await crawled('sitemap', 3);
    const [replayed, corrected, enriched] = site.ads;
    const department = { cell: { value: 'Care' } };
    await replayAds([replayed], { department: 'Care' });
    await world.operate('POST', `/ads/${corrected.ad_id}/correct`, { field: 'department', ...department });
    const other = await world.addDevice({
      observation: ({ fields, adapter }) => adapter.name === 'job-page' && Object.assign(fields, { department }),
    });
    await world.operate('POST', '/tasks', { urls: [enriched.url] });
    await world.round([other]);
    // From here on only the sitemap's adapter is at work.
    for (const device of world.devices) device.online = false;
    const call = (sent, send) =>
      send(
        sent.path === '/v1/sessions'
          ? { ...sent, body: { adapters: sent.body.adapters.filter(({ name }) => name === 'sitemap') } }
          : sent,
      );
    for (let count = 0; count < 3; count++) await world.addDevice({ call });

    await world.run(2 * DAY);
    const ads = await reader.lookUp(site.ads.map(({ ad_id }) => ({ ad_id })));
    expect(ads.map(({ payload }) => payload.department)).toEqual([undefined, 'Care', 'Care']);
  });
});

describe('an annotation', () => {
  it.each(['notes', 'Notes', 'status_id'])('of the private kind %s is refused, and nothing is shared', async (kind) => {
    const { world, reader, importAd } = await scene();
    const [ad] = world.addSite('lone', 'pages', 1).ads;
    const annotations = [{ id: 'mine', kind, value: 'Ask for more pay' }];
    expect(await importAd(ad, {}, { rest: { annotations } })).toMatchObject({ error: { code: 'metadata_in_payload' } });
    expect(await reader.ad(ad.ad_id)).toBeNull();
    expect(JSON.stringify([...(await world.broker.backUp())])).not.toContain('Ask for more pay');
  });
});
