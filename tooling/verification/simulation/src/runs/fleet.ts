import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { LIES } from '../world/lies.js';
import { Reader } from '../world/reader.js';
import { World } from '../world/world.js';
import { LieMeter } from './lie-meter.js';
import { liveOn, postJob } from './site-life.js';
import { judge, type Verdict, workOf } from './verdict.js';

const BOARDS = ['sitemap', 'sitemap', 'feed', 'feed'] as const;
const JOBS_PER_BOARD = 100;
const JOB_LIFE_MS = 30 * DAY;
const LYING_MS = 21 * DAY;
const HEALING_MS = 2 * DAY;
const LIE_RATE = 0.5;

/** Three weeks on 400 jobs, in which 4 of 20 devices lie at every second chance. Two earn trust for a week first. */
export async function runFleet(seed: number, explain?: string): Promise<Verdict> {
  const world = await World.create({ seed, devices: 20, paceMs: 15 * MINUTE });
  try {
    const chance = world.chance.fork();
    for (const [index, kind] of BOARDS.entries()) {
      const site = world.addSite(`${kind}-${index}`, kind);
      while (site.jobs.length < JOBS_PER_BOARD) postJob(site, chance);
      await world.crawl(site, { fetch_interval_ms: index === 0 ? undefined : 0 });
    }
    const lives = world.sites.map((site) => liveOn(world, site, JOB_LIFE_MS));
    // On the first day every ad and every device is new, so half of all writes are checked.
    await world.run(DAY);
    const since = world.now;
    const liars = world.devices.slice(0, 4);
    const faults = chance.someOf(Object.entries(LIES), liars.length).map(([kind, lie], index) => {
      const [device, conduct] = [liars[index], lie(chance.fork(), LIE_RATE)];
      world.after(index % 2 === 0 ? 0 : 7 * DAY + HOUR, () => Object.assign(device ?? {}, { conduct }));
      return `${device?.name}: ${kind} at ${LIE_RATE}`;
    });
    const reader = new Reader(world.broker);
    const meter = new LieMeter(world, reader, new Set(liars.map(({ device_id }) => device_id)));
    await world.run(LYING_MS);
    const figures = { cells: meter.stop(), ...workOf(world, since) };

    for (const device of liars) device.conduct = {};
    for (const end of lives) end();
    await world.run(HEALING_MS);
    return { faults, ...figures, ...(await judge({ world, reader, liars, persistent: liars, explain })) };
  } finally {
    await world.close();
  }
}
