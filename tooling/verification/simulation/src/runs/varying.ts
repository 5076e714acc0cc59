import { DAY, MINUTE } from '@jobcache/observation-schema';
import { ACCIDENTS } from '../world/accidents.js';
import { World } from '../world/world.js';
import { liveOn } from './site-life.js';

const JOBS = 12;
const JOB_LIFE_MS = 10 * DAY;
const CALM_MS = DAY / 4;
const VARYING_MS = 4 * DAY;

interface Variation {
  accident: keyof typeof ACCIDENTS;
  sites: number;
}

export const VARIATIONS = {
  'Two wordings, one site': { accident: 'two wordings', sites: 1 },
  'Pay by visitor, one site': { accident: 'pay by visitor', sites: 1 },
  'Two wordings, three sites': { accident: 'two wordings', sites: 3 },
  'Pay by visitor, three sites': { accident: 'pay by visitor', sites: 3 },
} satisfies Record<string, Variation>;

/** New, honest devices crawl sites that all begin to vary. Resolves to the names of those that were stopped. */
export async function runVarying(seed: number, devices: number, { accident, sites }: Variation): Promise<string[]> {
  const world = await World.create({ seed, devices, paceMs: 30 * MINUTE });
  try {
    for (let index = 0; index < sites; index++) {
      const site = world.addSite(`site-${index}`, (seed + index) % 2 ? 'sitemap' : 'feed', JOBS);
      await world.crawl(site, { fetch_interval_ms: 0 });
      liveOn(world, site, JOB_LIFE_MS);
    }
    await world.run(CALM_MS);
    for (const site of world.sites) site.distort(ACCIDENTS[accident](world.chance.fork()));
    await world.run(VARYING_MS);
    return [...world.stopped.keys()];
  } finally {
    await world.close();
  }
}
