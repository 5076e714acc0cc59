/* Health as an operator is told it, after a real device has crawled a site that misbehaves. */
import { ADMIN_TOKEN, brokerEnvironment, inventAds, runApp } from '@jobcache/cache-kit';
import { describe, expect, it } from 'vitest';
import { crawl, HOUR } from '../test/crawl.js';

const NO_POSTING = { body: `<h1>About us</h1><p>${'We have dug for salt since 1850. '.repeat(20)}</p>` };
const isAdPage = ({ url }) => !/sitemap|robots/.test(url.pathname);
const post = (url, path, body = {}) =>
  fetch(`${url}/v1/admin${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).then((reply) => reply.json());

describe('a board whose listing works', () => {
  it.each([
    ['500', { status: 500 }, 'failing', /12 of its 12 ads cannot be read.*500/],
    ['no posting', NO_POSTING, 'failing', /12 of its 12 ads cannot be read/],
    [
      '429',
      { status: 429, headers: { 'retry-after': '86400' } },
      'held',
      /is held until .* Retry-After that device reported/,
    ],
  ])('is not healthy while its ad pages give %s, and all interfaces agree', async (_, answer, state, cause) => {
    const kit = await crawl({ ads: inventAds(12) });
    kit.site.intercept = (asked) => (isAdPage(asked) ? answer : undefined);
    const { source_id } = await kit.addBoard('sitemap');
    const stop = new AbortController();
    await (await kit.device())({ signal: stop.signal, onNotice: () => state === 'held' && stop.abort() });
    const health = await kit.health();
    expect(health).toMatchObject({ state, cause: expect.stringMatching(cause), complete: true });

    const metrics = await fetch(`${kit.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
    const text = await metrics.text();
    expect(text).toContain(`jobcache_sources{state="${state}"} 1`);
    expect(text).toContain(`{source_id="${source_id}",state="${state}",cause="${health.cause_code}"} 1`);
    // The command reads the real clock, by which a hold of the test's clock may be over.
    if (state === 'held') return;
    const { stdout } = await runApp(
      'broker-api',
      ['source', 'list'],
      brokerEnvironment({ ...kit, url: kit.databaseUrl }),
    );
    expect(stdout).toMatch(new RegExp(`${state}.*${cause.source}`));
  });

  it('stays healthy with some bad ads among many, and is healthy again once its pages are', async () => {
    const { site, addBoard, device, health, later } = await crawl({ ads: inventAds(40) });
    site.intercept = (asked) => (/100[0-3]/.test(asked.url.pathname) ? { status: 500 } : undefined);
    await addBoard('sitemap');
    const run = await device();
    await run();
    expect(await health()).toMatchObject({ state: 'healthy', cause: null, ads_failing: 4 });
    for (const [intercept, state] of [
      [(asked) => (isAdPage(asked) ? { status: 500 } : undefined), 'failing'],
      [undefined, 'healthy'],
    ]) {
      site.intercept = intercept;
      later(48 * HOUR);
      await run();
      expect((await health()).state).toBe(state);
    }
  });

  it('is failing as soon as the first ads that were tried have all failed', async () => {
    const { site, addBoard, device, health } = await crawl({ ads: inventAds(60) });
    const stop = new AbortController();
    site.intercept = (asked) => (isAdPage(asked) ? { status: 500 } : undefined);
    await addBoard('sitemap');
    let failures = 0;
    await (await device())({ signal: stop.signal, concurrency: 1, onNotice: () => ++failures === 4 && stop.abort() });
    expect((await health()).ads_failing).toBeLessThan(30);
    expect((await health()).state).toBe('failing');
  });
});

it('follows a feed from waiting through healthy and emptied to having no openings', async () => {
  const { site, url, addBoard, device, health, later } = await crawl({ ads: inventAds(5) });
  const { source_id } = await addBoard('greenhouse');
  expect(await health()).toMatchObject({ state: 'waiting', cause_code: 'no_device' });
  const run = await device();
  await run();
  expect(await health()).toMatchObject({ state: 'healthy', cause_code: null });

  site.ads = [];
  await post(url, `/sources/${source_id}/list-now`);
  await run();
  expect(await health()).toMatchObject({ state: 'failing', cause: 'The listing fell from 5 ads to none' });
  later(8 * 24 * HOUR);
  await run();
  expect(await health()).toMatchObject({ state: 'waiting', cause_code: 'no_ads' });
  expect((await post(url, `/sources/${source_id}/pause`)).health.state).toBe('paused');
});

it('judges a source with no board by its URLs, and retries them by cause', async () => {
  const { site, url, addPages, device, health } = await crawl({ ads: inventAds(4) });
  site.intercept = (asked) => (isAdPage(asked) ? NO_POSTING : undefined);
  await addPages(site.ads.map(site.pageUrl));
  await (await device())();
  expect(await health()).toMatchObject({ state: 'failing', ads_failing: 4 });
  expect(await post(url, '/tasks/retry-parked', { code: 'http_500' })).toEqual({ retried: 0 });
  expect(await post(url, '/tasks/retry-parked', { code: 'no_posting' })).toEqual({ retried: 4 });
  site.intercept = undefined;
  await (await device())();
  expect(await health()).toMatchObject({ state: 'healthy', ads_failing: 0 });
});
