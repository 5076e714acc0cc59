import { observationOf } from '@jobcache/cache-kit';
import { DAY, HOUR } from '@jobcache/observation-schema';
import { audit, describeDifference } from '../world/audit.js';
import { LIES } from '../world/lies.js';
import { Reader } from '../world/reader.js';
import type { TrueAd } from '../world/site.js';
import { World } from '../world/world.js';
import { capture } from './imports.js';
import { liveOn, postJob } from './site-life.js';

const JOBS = { sitemap: 20, feed: 20 };
const JOB_LIFE_MS = 30 * DAY;
const MONTH_MS = (365 * DAY) / 12;
/** A table is flat if its last three months are at most this much, and a few rows, above the three a half-year before. */
const TOLERANCE = { share: 0.25, rows: 10 };

type Sizes = Awaited<ReturnType<World['broker']['sizes']>>;

export interface Year {
  /** At the end of each month. */
  months: Sizes[];
  growing: string[];
  differences: string[];
  leases: number;
}

/** Closed ads are kept, so with `turnover` it is the size for each ad that has to be flat. */
function growingIn(months: readonly Sizes[], turnover: boolean): string[] {
  const mean = (name: string, from: number, measure: 'count' | 'bytes'): number =>
    months.slice(from, from + 3).reduce((sum, sizes) => sum + (sizes[name]?.[measure] ?? 0), 0) / 3;
  const moreAds = turnover ? mean('ads', 9, 'count') / mean('ads', 3, 'count') : 1;
  return Object.keys(months[0] ?? {}).filter((name) => {
    const rowBytes = mean(name, 9, 'bytes') / Math.max(mean(name, 9, 'count'), 1);
    const grew = (measure: 'count' | 'bytes', unit: number): boolean =>
      mean(name, 9, measure) > mean(name, 3, measure) * moreAds * (1 + TOLERANCE.share) + TOLERANCE.rows * unit;
    return grew('count', 1) || grew('bytes', rowBytes);
  });
}

/**
 * A year of crawling sites of a constant size, with imports, corrections, replays and a rare liar. With `turnover`
 * jobs close and new ones come, and otherwise the same jobs are edited.
 */
export async function runYear(seed: number, turnover: boolean): Promise<Year> {
  const world = await World.create({ seed, devices: 5, crew: 3, paceMs: 2 * HOUR });
  try {
    const chance = world.chance.fork();
    for (const [kind, jobs] of Object.entries(JOBS) as [keyof typeof JOBS, number][]) {
      const site = world.addSite(kind, kind);
      while (site.jobs.length < jobs) postJob(site, chance);
      await world.crawl(site, { fetch_interval_ms: 0 });
    }
    const lives = world.sites.map((site) => liveOn(world, site, JOB_LIFE_MS, turnover));
    const liar = chance.oneOf(world.devices);
    liar.conduct = LIES.field(chance.fork(), 0.02);
    const reader = new Reader(world.broker);
    const months: Sizes[] = [];
    while (months.length < 12) {
      for (let week = 0; week < 4; week++) {
        const anyAd = (): TrueAd => chance.oneOf(chance.oneOf(world.sites).ads);
        // An import without a language is one more ad.
        capture(world, chance, anyAd(), DAY, turnover ? undefined : 0);
        const { ad_id, url, language, payload } = anyAd();
        await world.replay([observationOf(url, payload, { language })]);
        await world.operate('POST', `/ads/${ad_id}/correct`, { field: 'title', cell: { value: 'Corrected' } });
        await world.run(MONTH_MS / 4);
        await reader.follow();
      }
      months.push(await world.broker.sizes());
    }
    liar.conduct = {};
    for (const end of lives) end();
    await world.run(2 * DAY);
    const differences = (await audit(reader, world.sites)).map(describeDifference);
    return { months, growing: growingIn(months, turnover), differences, leases: world.ledger.work.length };
  } finally {
    await world.close();
  }
}
