import { observationOf } from '@jobcache/cache-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { DAY } from '@jobcache/observation-schema';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { audit } from '../src/world/audit.js';
import { Reader } from '../src/world/reader.js';
import { World } from '../src/world/world.js';

export { DAY, HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';

const TRACE_LINES = 60;

/** A world for one test, by default with four honest devices. A test that fails prints the end of its trace. */
export async function scene(options = {}) {
  const world = await World.create(options);
  const reader = new Reader(world.broker);
  let suspect: string | undefined;
  onTestFinished(() => world.close());
  onTestFailed(() => {
    const url = suspect ?? world.sites[0]?.ads[0]?.url;
    console.log(world.trace.explain(url).slice(-TRACE_LINES).join('\n'));
  });

  /** The status of each of these ads, as a look-up by id gives it. */
  async function statuses(ads) {
    const found = await reader.lookUp(ads.map(({ ad_id }) => ({ ad_id })));
    return [...new Set(found.map((ad) => ad?.status ?? 'unknown'))];
  }

  return {
    world,
    reader,
    devices: world.devices,
    /** A site whose jobs have been crawled, with the spot checks done. */
    async crawled(kind, jobs, name = kind) {
      const site = world.addSite(name, kind, Array.isArray(jobs) ? 0 : jobs);
      if (Array.isArray(jobs)) for (const job of jobs) site.post(job);
      await world.crawl(site);
      await world.run(20 * 60_000);
      return site;
    },
    /** Search, look-up, export and a feed reader give just what the sites say. */
    async expectTruth(takenDown = []) {
      const differences = await audit(reader, world.sites, new Set(takenDown));
      suspect = differences[0]?.url;
      expect(differences).toEqual([]);
    },
    statuses,
    /** These ads, which are all there are, are open on day 59 and expired on day 61. Devices work for the first days. */
    async expectExpiry(ads, crawledDays) {
      await world.run(crawledDays * DAY);
      await world.idle((59 - crawledDays) * DAY);
      expect(await statuses(ads)).toEqual(['open']);

      await world.run(2 * DAY);
      expect(await statuses(ads)).toEqual(['expired']);
      expect(await reader.search()).toEqual([]);
    },
    /** The languages in which search finds ads. */
    languages: async () => (await reader.search()).map(({ language }) => language).sort(),
    /** Has the ads read now, by these devices alone. */
    async readBy(crew, ads) {
      for (const { url } of ads) await world.operate('POST', '/tasks', { urls: [url], adapter: 'sitemap' });
      await world.round(crew);
    },
    importAd: ({ url, language, payload }, values = {}, rest = {}) =>
      world.import({ url, language, values: { ...payload, ...values }, ...rest }),
    replayAds: (ads, values = {}) =>
      world.replay(
        ads.map(({ url, language, payload }) => observationOf(url, { ...payload, ...values }, { language })),
      ),
    revoke: ({ device_id }) => world.operate('POST', `/devices/${device_id}/revoke`),
    tasks: async (state = '') => (await world.operate('GET', `/tasks?limit=1000${state && `&state=${state}`}`)).tasks,
  };
}

export const idIn = ({ url }, language) => adIdFromUrl(url, language);

/** The requests that a site has had for pages or for its listing since the last call. */
export const requests = (site, asks = undefined) =>
  site.visits.splice(0).filter((visit) => (asks ? visit.asks === asks : true));

/** Lets `distortion` last for so many requests of one kind. */
export function distortFor(site, count, asks, distortion) {
  let left = count;
  const end = site.distort({
    answer(visit) {
      if (visit.asks !== asks) return undefined;
      if (left-- > 0) return distortion.answer?.(visit);
      end();
    },
    jobs: (jobs, visit) => (left >= 0 && visit.asks === asks && distortion.jobs?.(jobs, visit)) || jobs,
  });
}
