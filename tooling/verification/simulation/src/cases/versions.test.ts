import { describe, expect, it } from 'vitest';
import { DAY, HOUR, scene } from '../../test/scene.js';
import { atVersion } from '../world/versions.js';

const NEWER = '99';

/** The older reader misses the company, and words the title in its own way. */
const older = () =>
  atVersion('1', (fields) => {
    delete fields.company;
    fields.title.cell = { value: `${fields.title.cell.value} (m/w/d)` };
  });

async function storedAtVersionOne(world, kind) {
  const site = world.addSite('site', kind, 6);
  const name = { feed: 'recruitee', sitemap: 'sitemap', pages: 'job-page' }[kind];
  const adapter = { name, version: '1' };
  if (kind === 'pages') await world.operate('POST', '/tasks', { urls: site.ads.map(({ url }) => url), adapter });
  else await world.operate('POST', '/boards', { url: site.listingUrl, adapter });
  return site;
}

describe.each(['sitemap', 'feed', 'pages'])('tasks stored at adapter version 1 (%s)', (kind) => {
  it('are taken by newer devices with no step by an operator', async () => {
    const { world, expectTruth } = await scene({ devices: 0 });
    await storedAtVersionOne(world, kind);
    for (let count = 0; count < 2; count++) await world.addDevice(atVersion(NEWER));
    await world.run(HOUR);
    await expectTruth();
  });

  it('give work to old and newer devices, which neither dispute nor rewrite each other in turns', async () => {
    const { world, reader, devices } = await scene({ devices: 0 });
    const site = await storedAtVersionOne(world, kind);
    for (const conduct of [older(), older()]) await world.addDevice(conduct);
    await world.run(HOUR);
    for (const conduct of [atVersion(NEWER), atVersion(NEWER)]) await world.addDevice(conduct);
    const since = world.now;
    const titles = new Map(site.ads.map(({ ad_id }) => [ad_id, []]));
    world.watchers.add(async () => {
      await reader.follow();
      for (const { ad_id, payload } of reader.copy.values())
        if (titles.get(ad_id).at(-1) !== payload.title) titles.get(ad_id).push(payload.title);
    });
    await world.run(10 * DAY);

    for (const { ad_id, payload } of site.ads)
      expect(titles.get(ad_id)).toEqual([`${payload.title} (m/w/d)`, payload.title]);
    for (const device of devices) {
      expect(world.ledger.work.filter((work) => work.device === device && work.at > since)).not.toEqual([]);
      expect(await device.record()).toMatchObject({ conflict_count: 0, verification_loss_count: 0 });
    }
  });

  it('stay current when only old devices are left', async () => {
    const { world, reader, devices } = await scene({ devices: 0 });
    const site = await storedAtVersionOne(world, kind);
    await world.addDevice(atVersion(NEWER));
    await world.run(HOUR);
    devices[0].online = false;
    for (const conduct of [older(), older()]) await world.addDevice(conduct);
    const [closed, edited] = site.ads;
    site.edit(site.jobs[1], { city: 'Basel' });
    site.close(site.jobs[0]);
    await world.run(2 * DAY);
    expect(await reader.ad(closed.ad_id)).toMatchObject({ status: 'closed' });
    expect(await reader.ad(edited.ad_id)).toMatchObject({ payload: { locations: [{ city: 'Basel' }] } });
  });
});
