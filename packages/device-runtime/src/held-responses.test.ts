import { inventAds, pageOf } from '@jobcache/cache-kit';
import { expect, it } from 'vitest';
import { crawl } from '../test/crawl.js';
import { HeldResponses, MAX_HELD_BYTES } from './held-responses.js';

const PAGE_BYTES = 3 * 2 ** 20;
const CONCURRENCY = 8;

it('fetches large pages no faster than it answers them, and loses none as evidence', async () => {
  const { site, addPages, device, startBroker, database, store, notices } = await crawl({ ads: inventAds(40) });
  const state = `<script>"${'x'.repeat(PAGE_BYTES)}"</script>`;
  const pages = new Map(site.ads.map((ad) => [site.pageUrl(ad), pageOf(ad)]));
  let [waiting, mostWaiting] = [0, 0];
  site.intercept = ({ url }) => {
    const page = pages.get(url.href);
    if (page) mostWaiting = Math.max(mostWaiting, ++waiting);
    return page && { ...page, body: page.body + state };
  };
  const statuses = new Set();
  const url = await startBroker(database, (app) =>
    app.addHook('onSend', async ({ method }, { statusCode }) => {
      statuses.add(statusCode);
      if (method === 'PUT') waiting--;
    }),
  );
  await addPages([...pages.keys()]);

  const run = await device('device', url);
  expect((await run({ concurrency: CONCURRENCY })).outcomes).toEqual({ new: 40 });
  expect(mostWaiting).toBeLessThanOrEqual(MAX_HELD_BYTES / PAGE_BYTES + 2 * CONCURRENCY);
  expect([notices, [...statuses]]).toEqual([[], [200]]);
  expect((await store.list()).objects).toHaveLength(40);
});

it('finishes ads that each take a second request, when their first responses fill the room', async () => {
  const { site, addPages, device } = await crawl({ ads: inventAds(12) });
  site.intercept = ({ url }) => (url.search ? { body: Buffer.alloc(2 * PAGE_BYTES) } : undefined);
  const adapter = {
    name: 'twice',
    version: '1',
    *read({ url }) {
      yield { url: `${url}?first` };
      const { status } = yield { url };
      return { outcome: 'error', error: { code: `status_${status}`, message: 'Read' } };
    },
  };
  await addPages(site.ads.map(site.pageUrl), { adapter: 'twice' });
  const codes = [];
  await (await device())({ adapters: [adapter], onNotice: ({ code }) => codes.push(code) });
  expect(codes).toEqual(Array(12).fill('status_200'));
});

it('is not filled by one response, and lets a lease that ends stop waiting', async () => {
  const responses = new HeldResponses();
  const [feed, other] = [{}, {}];
  responses.hold(feed, 2 * MAX_HELD_BYTES);
  expect(responses.isFull).toBe(false);
  responses.hold(other, MAX_HELD_BYTES);
  const lost = new AbortController();
  const [ending, staying] = [responses.room(lost.signal), responses.room(new AbortController().signal)];
  lost.abort(new Error('The lease is lost'));
  await expect(ending).rejects.toThrow('The lease is lost');
  responses.release(feed);
  await expect(staying).resolves.toBeUndefined();
});
