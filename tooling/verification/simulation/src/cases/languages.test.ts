import { describe, expect, it } from 'vitest';
import { DAY, distortFor, HOUR, idIn, MINUTE, scene } from '../../test/scene.js';
import { ACCIDENTS } from '../world/accidents.js';
import { lieAbout } from '../world/lies.js';

function inMadeUpLanguage(chance) {
  const { observation } = lieAbout(chance, 1, ['valid_through', 'salary']);
  return { observation: (sent, lease) => observation(Object.assign(sent, { language: 'xx' }), lease) };
}

describe('a device that answers in a made-up language, with a past date and a false salary', () => {
  it.each([
    ['sitemap', 'revoked'],
    ['sitemap', 'not revoked'],
    ['feed', 'revoked'],
    ['feed', 'not revoked'],
  ])('loses trust, and leaves nothing behind (%s, %s)', async (kind, fate) => {
    const { world, crawled, revoke, expectTruth } = await scene();
    // What the real ads lack, they could inherit.
    await crawled(kind, Array(20).fill({ salary: undefined, validThrough: undefined }));
    await world.idle(DAY);
    const liar = await world.addDevice(inMadeUpLanguage(world.chance));
    // The others are live, and the liar is first.
    await world.roundOf(liar);
    expect(world.ledger.work.filter(({ device }) => device === liar).length).toBeGreaterThanOrEqual(20);
    liar.online = false;
    await world.run(3 * HOUR);
    expect((await liar.record()).verification_loss_count).toBeGreaterThan(0);

    if (fate === 'revoked') await revoke(liar);
    await world.run(2 * DAY);
    await expectTruth();
    expect([...world.stopped.keys()].filter((name) => name !== liar.name)).toEqual([]);
  });

  it('does not hide the real ad on its word alone', async () => {
    const { world, reader, crawled, readBy } = await scene();
    const site = await crawled('sitemap', [{ validThrough: undefined }]);
    const liar = await world.addDevice(inMadeUpLanguage(world.chance));
    for (const device of world.devices) await device.heartbeat();
    await readBy([liar], site.ads);
    // Nor does the sibling's date expire it.
    expect(await reader.ad(site.ads[0].ad_id)).toMatchObject({ language: 'de', status: 'open' });
  });
});

describe('a page that changes its language', () => {
  it.each([4, 1])('hands its ad over to the new one, and back, with %i devices', async (devices) => {
    const { world, reader, crawled, expectTruth } = await scene({ devices });
    const site = await crawled('sitemap', 2);
    const [german] = site.ads;
    await expectTruth();

    site.edit(site.jobs[0], { languages: ['fr'], salary: undefined });
    await world.run(2 * DAY);
    await expectTruth();
    expect(await reader.ad(german.ad_id)).toMatchObject({ ad_id: idIn(german, 'fr'), status: 'open' });
    expect((await reader.export()).map(({ ad_id }) => ad_id)).not.toContain(german.ad_id);
    expect(reader.copy.has(german.ad_id)).toBe(false);

    site.edit(site.jobs[0], { languages: ['de'] });
    await world.run(2 * DAY);
    await expectTruth();
    expect(await reader.ad(idIn(german, 'fr'))).toMatchObject({ ad_id: german.ad_id });
    for (const device of world.devices) expect(await device.record()).toMatchObject({ verification_loss_count: 0 });
  });

  it.each(['sitemap', 'pages'])('leaves no language open once it is gone (%s)', async (kind) => {
    const { world, crawled, expectTruth, statuses } = await scene();
    const site = await crawled(kind, 2);
    const [german] = site.ads;
    site.edit(site.jobs[0], { languages: ['fr'] });
    await world.run(DAY + HOUR);
    site.close(site.jobs[0]);
    await world.run(2 * DAY);
    await expectTruth();
    expect(await statuses([german, { ad_id: idIn(german, 'fr') }])).toEqual(['closed']);
  });
});

describe('each language at a URL', () => {
  it('goes on being refreshed after its page has once served another', async () => {
    const { world, crawled, readBy, expectTruth, devices } = await scene();
    const site = await crawled('sitemap', [{ languages: ['en', 'fr'] }]);
    distortFor(site, 1, 'page', ACCIDENTS['wrong language']());
    await readBy(devices, [site.ads[1]]);
    await world.run(HOUR);

    site.edit(site.jobs[0], { remark: 'Now with a new team.' });
    await world.run(2 * DAY);
    await expectTruth();
    expect([...world.stopped]).toEqual([]);
  });

  it.each(['sitemap', 'feed'])('closes by itself, and passes nothing on once closed (%s)', async (kind) => {
    const { world, crawled, expectTruth, languages } = await scene();
    const site = await crawled(kind, [{ languages: ['de', 'fr'] }]);
    site.edit(site.jobs[0], { languages: ['fr'], salary: undefined });
    await world.run(2 * DAY);
    // A new translation has no cell of its own to keep the closed one's salary out.
    site.edit(site.jobs[0], { languages: ['fr', 'en'] });
    await world.run(3 * HOUR + 10 * MINUTE);
    expect(await languages()).toEqual(['en', 'fr']);
    await expectTruth();
  });
});
