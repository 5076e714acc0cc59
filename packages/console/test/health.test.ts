/* The built broker and device on real time, against a site for each way of being well or unwell. */
import {
  ADMIN_TOKEN,
  brokerEnvironment,
  inventAds,
  runApp,
  scratchDatabase,
  spawnApp,
  spawnBroker,
  startCareersSite,
} from '@jobcache/cache-kit';
import { connectDatabase, migrate } from '@jobcache/database';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM, launchChromium, NO_CHROMIUM } from './browser.js';
import { operate } from './operator.js';

const NO_POSTING = { body: `<h1>About us</h1><p>${'We have dug for salt since 1850. '.repeat(20)}</p>` };
const PATIENT = { timeout: 45_000, interval: 200 };
const onAdPages =
  (answer) =>
  ({ url }) =>
    /sitemap|robots/.test(url.pathname) ? undefined : answer;

const SITES = {
  well: { state: 'healthy' },
  slow: {
    state: 'healthy',
    fetch_interval_ms: 1,
    intercept: ({ url }) => (url.pathname === '/robots.txt' ? { body: 'User-agent: *\nCrawl-delay: 60' } : undefined),
  },
  broken: { state: 'failing', intercept: onAdPages({ status: 500 }) },
  parked: { state: 'failing', intercept: onAdPages(NO_POSTING) },
  emptied: { state: 'failing', adapter: 'greenhouse' },
  busy: { state: 'held', intercept: onAdPages({ status: 429, headers: { 'retry-after': '86400' } }) },
  rested: { state: 'paused' },
  vacant: { state: 'waiting', ads: 0 },
};
const STATES = Object.fromEntries(Object.entries(SITES).map(([name, { state }]) => [name, state]));

describe.skipIf(!CHROMIUM && !process.env.CI)(`a source's health (${NO_CHROMIUM})`, () => {
  it('is the same in the API, the CLI, the console and the metrics', { timeout: 120_000 }, async () => {
    const scratch = await scratchDatabase();
    onTestFinished(scratch.remove);
    const database = await connectDatabase(scratch.url);
    await migrate(database).finally(database.close);
    const broker = await spawnBroker(brokerEnvironment(scratch));
    onTestFinished(async () => void (await broker.stop()));
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
    const admin = async (path, body?) =>
      (
        await fetch(`${broker.url}/v1/admin${path}`, {
          method: body ? 'POST' : 'GET',
          headers,
          body: JSON.stringify(body),
        })
      ).json();
    const statesOf = (sources) => Object.fromEntries(sources.map(({ name, health }) => [name, health.state]));
    const states = async () => statesOf((await admin('/sources')).sources);

    const [sites, ids] = [{}, {}];
    for (const [name, { intercept, ads = 5, adapter = 'sitemap', fetch_interval_ms = 0 }] of Object.entries(SITES)) {
      const site = Object.assign(await startCareersSite(inventAds(ads)), { intercept });
      onTestFinished(site.close);
      sites[name] = site;
      ids[name] = (await admin('/boards', { url: site.boardUrl(adapter), name, adapter, fetch_interval_ms })).source_id;
    }
    await admin(`/sources/${ids.rested}/pause`, {});
    const { token } = await admin('/devices', { name: 'laptop' });
    const device = spawnApp('device-cli', ['run', '--broker', broker.url, '--token', token, '--allow-private']);
    onTestFinished(() => void device.kill('SIGKILL'));
    await expect.poll(states, PATIENT).toEqual({ ...STATES, emptied: 'healthy' });
    sites.emptied.ads = [];
    await admin(`/sources/${ids.emptied}/list-now`, {});
    await expect.poll(states, PATIENT).toEqual(STATES);

    const listed = await runApp('broker-api', ['source', 'list'], brokerEnvironment(scratch));
    for (const [name, state] of Object.entries(STATES))
      expect(listed.stdout).toMatch(RegExp(`${ids[name]} +${state} `));

    const metrics = await (await fetch(`${broker.url}/metrics`, { headers })).text();
    for (const [name, state] of Object.entries(STATES)) {
      const { length } = Object.values(STATES).filter((other) => other === state);
      expect(metrics).toContain(`jobcache_sources{state="${state}"} ${length}\n`);
      expect(metrics.includes(`{source_id="${ids[name]}",state="${state}"`), name).toBe(/failing|held/.test(state));
    }

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
    const { open, text, follow, fill, press, signIn } = operate(
      () => page,
      () => broker.url,
    );
    await open('');
    await signIn();
    expect(await text('.troubles')).toMatch(/broken.*emptied\s+The listing fell from 5 ads to none.*parked.*busy/s);
    await open('/sources');
    const shown = await text('tbody');
    for (const [name, state] of Object.entries(STATES))
      expect(shown).toMatch(RegExp(`${name}\\s+\\w+\\s+${state}`, 'i'));

    await open(`/search?q=${sites.parked.pageUrl(sites.parked.ads[0])}`);
    expect(await text()).toMatch(/has given no ad\s+Source\s+parked.*Parked: The page holds no JobPosting/s);
    await open(`/search?q=${sites.busy.pageUrl(sites.busy.ads[0])}`);
    expect(await text()).toContain("When its host's hold ends, in 24 hours");
    await open(`/sources/${ids.busy}`);
    expect(await text()).toMatch(/Next listing\s+When the hold ends, in 24 hours/);
    await follow('Change');
    await fill('Between requests', '30');
    await press('Save changes');
    expect(await text('[role=status]')).toMatch(/were saved. The hold on 127.0.0.1:\d+ was lifted/);
    await open('/devices');
    expect(await text('tbody')).toMatch(/laptop\s+Running/);
  });
});
