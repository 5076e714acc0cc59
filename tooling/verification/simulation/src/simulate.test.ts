import { expect, it } from 'vitest';
import { scene } from '../test/scene.js';
import { runMixture } from './runs/mixture.js';
import { audit } from './world/audit.js';

it.each([1, 2, 3])('keeps the promise through the faults of seed %i', { timeout: 600_000 }, async (seed) => {
  const { failures, faults, trace } = await runMixture(seed);
  expect(failures, [...faults, ...trace].join('\n')).toEqual([]);
});

it('notices, through every way of reading, a cache that lags behind its site', async () => {
  const { world, reader, crawled } = await scene();
  const site = await crawled('sitemap', 2);
  const [edited, closed] = site.jobs;
  site.edit(edited, { city: 'Basel' });
  site.close(closed);
  const posted = site.post();

  const differences = await audit(reader, world.sites);
  for (const way of ['look-up by id', 'search', 'export', 'feed']) {
    const urls = differences.filter(({ through }) => through === way).map(({ url }) => url);
    expect(urls.sort(), way).toEqual([edited, closed, posted].map((job) => site.urlOf(job)));
  }
});
