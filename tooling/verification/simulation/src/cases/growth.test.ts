import { expect, it } from 'vitest';
import { DAY, HOUR, scene } from '../../test/scene.js';
import { lieAbout } from '../world/lies.js';

it('forgets closed disputes, finished checks and corrections, replays, and hosts that nobody asks', async () => {
  const { world, crawled, readBy, replayAds, expectTruth } = await scene();
  const site = await crawled('sitemap', 5);
  const liar = await world.addDevice();
  await world.run(DAY);
  const tables = ['disputes', 'tasks', 'devices', 'tokens', 'hosts', 'queues'];
  const counts = async () => {
    const sizes = await world.broker.sizes();
    return Object.fromEntries(tables.map((table) => [table, sizes[table].count]));
  };
  const before = await counts();

  liar.conduct = {
    ...lieAbout(world.chance, 1, ['description']),
    async call(call, send) {
      if (call.path === '/v1/turns') {
        const origin = `https://${world.chance.below(1e6)}.example`;
        await send({ ...call, body: { ...call.body, origin } }).catch(() => {});
      }
      return send(call);
    },
  };
  await readBy(world.devices.slice(0, 1), site.ads);
  await readBy([liar], site.ads);
  liar.conduct = {};
  await world.run(HOUR);
  await world.operate('POST', `/ads/${site.ads[0].ad_id}/verify`);
  await replayAds(site.ads);
  await world.run(HOUR);
  for (const { ad_id, payload } of site.ads)
    await world.operate('POST', `/ads/${ad_id}/correct`, { field: 'title', cell: { value: payload.title } });
  const grown = await counts();
  for (const table of ['disputes', 'tasks', 'devices']) expect(grown[table], table).toBeGreaterThan(before[table]);

  await world.run(2 * DAY);
  await world.idle(32 * DAY);
  await world.run(2 * DAY);
  // The one device more stands for the operator.
  expect(await counts()).toEqual({ ...before, devices: before.devices + 1 });
  await expectTruth();
});
