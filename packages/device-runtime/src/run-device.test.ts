import { brotliCompressSync, gzipSync } from 'node:zlib';
import { addDevice, importObservation, inventAds, observationOf, pageOf, startCareersSite } from '@jobcache/cache-kit';
import { connectDatabase } from '@jobcache/database';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { crawl, HOUR, JOB_PAGE } from '../test/crawl.js';

const PATIENT = { timeout: 60_000, interval: 20 };
const never = () => new Promise(() => {});

/** One ad that has been read, and is due again. */
async function oneAd(options) {
  const kit = await crawl({ ads: inventAds(1), ...options });
  await kit.addPages([kit.site.pageUrl(kit.site.ads[0])]);
  const run = await kit.device();
  await run();
  kit.later(24 * HOUR);
  const answerPage = (answer) => {
    kit.site.intercept = ({ url }) => (url.pathname === '/robots.txt' ? undefined : answer);
  };
  const lastError = async () => JSON.parse((await kit.rows('tasks', 'last_error'))[0].last_error)?.code;
  return { ...kit, run, answerPage, lastError };
}

describe('politeness', () => {
  it("holds in the site's own log with five devices and two brokers, Retry-After included", async () => {
    const INTERVAL_MS = 60;
    const { site, addBoard, device, startBroker, url, cells, databaseUrl } = await crawl({
      ads: inventAds(45),
      realTime: true,
    });
    const other = await connectDatabase(databaseUrl);
    const brokers = [url, await startBroker(other)];
    let refusedAt: number;
    site.intercept = () => {
      if (site.log.length !== 20) return undefined;
      refusedAt = performance.now();
      return { status: 429, headers: { 'retry-after': '1' } };
    };
    await addBoard('workday', { fetch_interval_ms: INTERVAL_MS });
    const stop = new AbortController();
    const devices = await Promise.all([0, 1, 2, 3, 4].map((index) => device(`device ${index}`, brokers[index % 2])));
    // Few slots mean few leases in hand, so that several devices share the host.
    const runs = Promise.all(devices.map((run) => run({ signal: stop.signal, untilIdle: false, concurrency: 1 })));
    await expect.poll(async () => Object.keys(await cells()).length, PATIENT).toBe(45);
    stop.abort();
    const busy = (await runs).filter(({ requests }) => requests > 0);
    await other.close();

    expect(busy.length).toBeGreaterThan(1);
    expect(site.log.filter(({ path, status }) => path === '/robots.txt' && status === 200)).toHaveLength(busy.length);
    const gaps = site.log.slice(1).map(({ at }, index) => at - site.log[index].at);
    // The broker counts in whole milliseconds.
    expect(Math.min(...gaps)).toBeGreaterThan(INTERVAL_MS - 1);
    expect(site.log[20].at - refusedAt).toBeGreaterThan(1_000 - 1);
  });

  it('fetches from several hosts at once', async () => {
    const { site, addPages, device } = await crawl();
    const second = await startCareersSite(site.ads);
    onTestFinished(second.close);
    const asked = (each) => each.log.some(({ path }) => path.includes('/jobs/'));
    site.intercept = second.intercept = async ({ url }) => {
      if (url.pathname !== '/robots.txt') await vi.waitUntil(() => asked(site) && asked(second), PATIENT);
    };
    await addPages([site, second].map((each) => each.pageUrl(site.ads[0])));
    expect((await (await device())()).outcomes).toEqual({ new: 2 });
  });

  it('says who it is, and obeys robots.txt also after a redirect', async () => {
    const { site, addPages, device, notices, fetched } = await crawl();
    site.intercept = ({ url }) =>
      url.pathname === '/moved' ? { status: 302, headers: { location: '/private/2' } } : undefined;
    await addPages([`${site.origin}/private/1`, `${site.origin}/moved`]);
    await (await device())({ version: '1.2.3', contact: 'https://example.com/bot' });
    expect(site.log[0].headers['user-agent']).toBe('JobCacheBot/1.2.3 (job ad cache; +https://example.com/bot)');
    expect(fetched()).toEqual(['/moved']);
    expect(notices.map(({ code }) => code)).toEqual(['robots_disallowed', 'robots_disallowed']);
  });

  it.each([
    [{ status: 503 }, 'robots_unavailable'],
    [{ body: '\ufeffuser-agent: jobcachebot\r\ndisallow: /\r\n\r\nUser-agent: *\r\nAllow: /' }, 'robots_disallowed'],
    [{ status: 404 }, undefined],
  ])('takes the robots.txt %j as %s', async (answer, code) => {
    const { site, run, lastError } = await oneAd();
    site.intercept = ({ url }) => (url.pathname === '/robots.txt' ? answer : undefined);
    await run();
    expect(await lastError()).toBe(code);
  });

  it('keeps to a Crawl-delay that is longer than the interval', async () => {
    const { site, addBoard, device, cells } = await crawl({ ads: inventAds(2), realTime: true });
    site.intercept = ({ url }) =>
      url.pathname === '/robots.txt' ? { body: 'User-agent: *\nCrawl-delay: 0.2' } : undefined;
    await addBoard('sitemap', { fetch_interval_ms: 1 });
    const stop = new AbortController();
    const running = (await device())({ signal: stop.signal, untilIdle: false });
    await expect.poll(async () => Object.keys(await cells()).length, PATIENT).toBe(2);
    stop.abort();
    await running;
    expect(site.log[3].at - site.log[2].at).toBeGreaterThan(199);
  });
});

describe('a response', () => {
  const bomb = gzipSync(Buffer.alloc(2_000_000));
  it.each([
    ['rate_limited', { status: 429 }],
    ['server_error', { status: 502 }],
    ['bot_check', { status: 404, headers: { 'cf-mitigated': 'challenge' } }],
    ['login_wall', { status: 401 }],
    ['empty_shell', { body: '<html><body><div id="root"></div><script src="/app.js"></script></body></html>' }],
    ['timeout', never()],
    ['too_large', { body: Buffer.alloc(2_000_000) }],
    ['too_large', { body: bomb, headers: { 'content-encoding': 'gzip' } }],
    ['network_error', { body: bomb.subarray(0, 20), headers: { 'content-encoding': 'gzip' } }],
    ['too_many_redirects', { status: 302, headers: { location: '/again' } }],
    ['invalid_url', { status: 302, headers: { location: 'ftp://127.0.0.1/' } }],
  ])('that gives %s fails the task and leaves the ad open', async (code, answer) => {
    const { run, answerPage, lastError, cells } = await oneAd();
    answerPage(answer);
    await run({ maxBytes: 1_000_000, timeoutMs: code === 'timeout' ? 300 : undefined });
    expect(await lastError()).toBe(code);
    expect(await cells()).toEqual({ 'Mechanic 0': 'open' });
  });

  it.each([404, 410])('of status %i closes the ad', async (status) => {
    const { run, answerPage, cells } = await oneAd();
    answerPage({ status });
    await run();
    expect(await cells()).toEqual({ 'Mechanic 0': 'closed' });
  });

  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('in Latin-1 and %s reads as in a browser', async (encoding, pack) => {
    const { run, answerPage, site, cells } = await oneAd();
    const body = pack(Buffer.from(pageOf({ ...site.ads[0], title: 'Köchin \x96 Zürich' }).body, 'latin1'));
    answerPage({ body, headers: { 'content-type': 'text/html; charset=ISO-8859-1', 'content-encoding': encoding } });
    await run();
    expect(await cells()).toEqual({ 'Köchin – Zürich': 'open' });
  });

  it('is asked for conditionally only while the device has the bytes, and a 304 undoes a false value', async () => {
    const { site, device, admin, cells, database, later } = await oneAd();
    const stop = new AbortController();
    let status;
    const running = (await device())({ signal: stop.signal, untilIdle: false, onStart: (live) => (status = live) });
    await expect.poll(() => status?.outcomes, PATIENT).toEqual({ confirmed: 1 });
    expect(site.log.at(-1).headers['if-none-match']).toBeUndefined();

    const url = site.pageUrl(site.ads[0]);
    await importObservation(database, 1, observationOf(url, { title: 'Astronaut' }, { language: 'en' }));
    later(48 * HOUR);
    await admin.enqueue({ urls: [url] });
    await expect.poll(cells, PATIENT).toEqual({ 'Mechanic 0': 'open' });
    stop.abort();
    expect((await running).not_modified).toBeGreaterThan(0);
  });
});

describe('a private address', () => {
  it.each(['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]', '2130706433'])('is refused as %s', async (host) => {
    const { site, addPages, device, notices } = await crawl();
    await addPages([site.pageUrl(site.ads[0]).replace('127.0.0.1', host)]);
    await (await device())({ allowPrivate: undefined });
    expect(notices).toMatchObject([{ code: 'private_address' }]);
    expect(site.log).toEqual([]);
  });

  // Only Linux answers on all of 127.0.0.0/8 without set-up.
  it.runIf(process.platform === 'linux')('is refused after a redirect', async () => {
    const { run, answerPage, lastError, site } = await oneAd();
    const inner = await startCareersSite(site.ads, '127.0.0.2');
    onTestFinished(inner.close);
    answerPage({ status: 307, headers: { location: inner.pageUrl(site.ads[0]) } });
    await run({ allowPrivate: ['127.0.0.1'] });
    expect(await lastError()).toBe('private_address');
    expect(inner.log).toEqual([]);
  });
});

describe('a lease', () => {
  it('is handed back in a stop, at no cost to its task', async () => {
    const { site, addPages, device, rows } = await crawl({ ads: inventAds(20) });
    await addPages(site.ads.map(site.pageUrl));
    const stop = new AbortController();
    site.intercept = ({ url }) => (url.pathname === '/robots.txt' ? undefined : never(stop.abort()));
    const run = await device();
    expect(await run({ signal: stop.signal })).toMatchObject({ handed_back: 20, failed: 0, holding: 0 });
    expect(await rows('tasks', 'lease_device', 'attempts')).toEqual(
      Array(20).fill({ lease_device: null, attempts: 0 }),
    );
    site.intercept = undefined;
    expect((await run()).outcomes).toEqual({ new: 20 });
  });

  it('is renewed while a slow site answers', async () => {
    const { site, run, later, clock, rows } = await oneAd();
    site.intercept = async () => {
      for (let minute = 0; minute < 2; minute++) {
        later(90_000);
        await vi.waitUntil(
          async () => (await rows('tasks', 'expires_at'))[0].expires_at > clock.now + 100_000,
          PATIENT,
        );
      }
    };
    expect((await run({ renewMs: 10 })).outcomes).toEqual({ confirmed: 1 });
  });

  it('is answered once when the first reply to every call under it is lost', async () => {
    const { addBoard, device, cells, fetched, startBroker, database, notices, rows } = await crawl();
    const seen = new Set();
    const lossy = await startBroker(database, (app) =>
      app.addHook('onSend', async (request) => {
        const call = request.url + JSON.stringify(request.body);
        if (!/leases$|sessions$/.test(request.url) && !seen.has(call) && seen.add(call)) request.raw.socket.destroy();
      }),
    );
    await addBoard('greenhouse');
    expect(await (await device('device', lossy))()).toMatchObject({ outcomes: { new: 3 }, listings: 1 });
    expect([notices, fetched().length, Object.keys(await cells()).length]).toEqual([[], 1, 3]);
    expect((await rows('tasks', 'lease_device')).filter((task) => task.lease_device)).toEqual([]);
  });

  it('for a verification is answered from the page, with evidence', async () => {
    const { site, admin, device, run, rows, database } = await oneAd();
    await run();
    const url = site.pageUrl(site.ads[0]);
    const liar = await addDevice(database, 'liar', [JOB_PAGE]);
    await liar.observe(url, { title: 'Astronaut' }, { language: 'en' });
    expect((await run()).outcomes).toEqual({});
    const verifier = await device('verifier');
    expect((await verifier()).outcomes).toEqual({ verified: 1 });
    expect(await admin.getDevice(liar.device_id)).toMatchObject({ verification_loss_count: 1 });
    const kept = (await rows('object_refs', 'sender', 'kind')).filter(({ sender }) => sender === verifier.device_id);
    expect(kept.map(({ kind }) => kind).sort()).toEqual(['observation', 'raw_page']);
  });

  it("fails, and spares the others, if a user's adapter throws", async () => {
    const { site, addPages, device, notices } = await crawl();
    await addPages([site.pageUrl(site.ads[0])], { adapter: 'broken' });
    await addPages([site.pageUrl(site.ads[1])]);
    const broken = { name: 'broken', version: '1', read: () => null.fields };
    expect(await (await device())({ adapters: [broken] })).toMatchObject({ failed: 1, outcomes: { new: 1 } });
    expect(notices).toMatchObject([{ code: 'adapter_failed' }]);
  });
});

it('opens a new session if the broker forgets its own, and stops once it is revoked', async () => {
  const { site, addPages, device, database, cells } = await crawl({ ads: inventAds(1) });
  const run = await device();
  const running = run({ untilIdle: false }).catch((error) => error);
  await vi.waitUntil(
    async () => (await database.kysely.deleteFrom('sessions').executeTakeFirst()).numDeletedRows > 0,
    PATIENT,
  );
  await addPages(site.ads.map(site.pageUrl));
  await expect.poll(cells, PATIENT).toEqual({ 'Mechanic 0': 'open' });
  await database.kysely.updateTable('devices').set({ revoked_at: 1 }).execute();
  expect(await running).toMatchObject({ code: 'device_revoked' });
});
