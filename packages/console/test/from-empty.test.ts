/* From an empty broker to a full cache in the console alone, with scripts off, a real device and real sites. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CareersSite, inventAds, startCareersSite } from '@jobcache/cache-kit';
import { DeviceClient, runDevice } from '@jobcache/device-runtime';
import { listDevices } from '@jobcache/devices';
import { MINUTE } from '@jobcache/observation-schema';
import { listSources } from '@jobcache/sources';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type TestBroker, testBroker } from './broker.js';
import { CHROMIUM, LAPTOP, launchChromium, NO_CHROMIUM } from './browser.js';
import { operate } from './operator.js';

const isAdPage = ({ url }) => !/sitemap|robots/.test(url.pathname);
const NO_POSTING = { body: `<h1>About us</h1><p>${'We have dug for salt since 1850. '.repeat(20)}</p>` };

// The steps follow one operator through one cache, so they run in order.
describe.skipIf(!CHROMIUM && !process.env.CI)(`running a fleet from the console (${NO_CHROMIUM})`, () => {
  let broker: TestBroker;
  let browser: Browser;
  let page: Page;
  let origin: string;
  let token: string;
  let [mine, quarry, mill]: CareersSite[] = [];
  const { open, text, loads, follow, press, fill, enter, signIn, tabTo } = operate(
    () => page,
    () => origin,
  );
  const notice = () => text('[role=status]');
  const source = async (name) => (await listSources(broker.database)).find((each) => each.name === name);
  const crawl = (options = {}) =>
    runDevice({
      client: new DeviceClient({ url: origin, token }),
      allowPrivate: true,
      untilIdle: true,
      pollMs: 40,
      ...options,
    });

  async function addSource(name: string, url: string, adapter = '') {
    await open('/sources/new');
    await fill('Address', url);
    await fill('Name', name);
    await page.getByText('Adapter, hosts and pace').click();
    await fill('Adapter', adapter);
    await fill('Between requests', '0');
    await press('Add source');
  }

  beforeAll(async () => {
    broker = await testBroker();
    origin = await broker.app.listen({ host: '127.0.0.1', port: 0 });
    [mine, quarry, mill] = await Promise.all([45, 6, 3].map((count) => startCareersSite(inventAds(count))));
    browser = await launchChromium();
    page = await (await browser.newContext({ viewport: LAPTOP, javaScriptEnabled: false })).newPage();
    await open('');
    await signIn();
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), ...[mine, quarry, mill].map((site) => site.close())]);
    await broker.close();
  });

  it('leads through the first steps, by keyboard alone', async () => {
    await tabTo('Add a source');
    await enter();
    await tabTo('Address');
    await page.keyboard.type('stripe');
    await enter();
    expect(await text('[role=alert]')).toContain('This is no web address');
    await tabTo('Address');
    await page.keyboard.type(mine.boardUrl('greenhouse'));
    await tabTo('Name');
    await page.keyboard.type('Mine');
    await tabTo('Adapter, hosts and pace');
    await page.keyboard.press('Enter');
    await tabTo('Adapter');
    await page.keyboard.type('greenhouse');
    await tabTo('Between requests');
    await page.keyboard.type('0');
    await enter();
    expect(await text()).toMatch(/“Mine” was added.*No live device has the adapter greenhouse/s);

    await open('');
    expect(await text('.steps')).toMatch(/Add a source.*Done\s+Add a device/s);
    await tabTo('Add a device');
    await enter();
    await tabTo('Name');
    await page.keyboard.type('laptop');
    await enter();
    token = await page.getByLabel('Token').inputValue();
    expect(await text('pre')).toBe(`jobcache-device run --broker ${origin} --token ${token}`);
    await crawl();
    await open('');
    expect(await text('.tiles')).toMatch(/Ads\s+45\s/);
    expect(await text()).not.toMatch(/First steps|Needs attention/);
  });

  it('counts, narrows and pages a search, and comes back to it from an ad', async () => {
    await open('/search?q=mechanic&sort=posted');
    expect(await text('.found')).toContain('45 results');
    const titles = () => page.locator('.results h2').allInnerTexts();
    const first = await titles();
    await follow('Next page');
    const second = await titles();
    await follow('Next page');
    expect(new Set([...first, ...second, ...(await titles())]).size).toBe(45);
    await follow('Previous page');
    expect(await titles()).toEqual(second);
    await follow(second[0]);
    await follow('Set it');
    await follow('Cancel');
    await follow('← Search');
    expect(await titles()).toEqual(second);
    await follow('Previous page');
    expect(await titles()).toEqual(first);
    await follow('en', '.facets');
    expect([await page.getByLabel('Language').inputValue(), await text('.facets [aria-current]')]).toEqual([
      'en',
      'en',
    ]);
  });

  it('adds a board once, and makes a read token that works until it is revoked', async () => {
    await addSource('Mine again', mine.boardUrl('greenhouse'), 'greenhouse');
    expect(await notice()).toBe('“Mine” is a source already. Nothing changed.');
    await follow('Tokens', '.side');
    await fill('Name', 'w'.repeat(201));
    await press('Make a read token');
    expect(await text('[role=alert]')).toBe('Name is longer than 200 characters');
    await fill('Name', 'website');
    await press('Make a read token');
    const headers = { authorization: `Bearer ${await page.getByLabel('Token').inputValue()}` };
    const status = async () => (await fetch(`${origin}/v1/search`, { headers })).status;
    expect(await status()).toBe(200);
    await follow('← Tokens');
    await press('Revoke website');
    expect([await notice(), await status()]).toEqual(['The token “website” was revoked.', 401]);
  });

  it('names a source whose ads fail, shows its errors, and retries them by cause', async () => {
    quarry.intercept = (asked) =>
      !isAdPage(asked) ? undefined : asked.url.pathname.endsWith('5') ? { status: 500 } : NO_POSTING;
    await addSource('Quarry', quarry.boardUrl('sitemap'), 'sitemap');
    await crawl();
    await open('');
    expect(await text('.troubles')).toMatch(/^Failing\s+Quarry\s+6 of its 6 ads cannot be read/);
    await follow('Quarry');
    expect(await text()).toMatch(
      /Errors.*no_posting.*127\.0\.0\.1.*5 parked.*500.*Recent listings.*laptop\s+Complete\s+6/s,
    );
    await follow('5 parked');
    expect(await text()).toContain('5 parked of “Quarry” with the cause no_posting');
    await follow('← All parked tasks');

    const stale = await page.context().newPage();
    await stale.goto(page.url());
    await press('Retry cause no_posting');
    expect(await notice()).toBe('5 tasks with the cause no_posting were queued again.');
    await page.reload();
    expect(await page.getByRole('status').count()).toBe(0);
    await stale.getByRole('button', { name: 'Retry all' }).click();
    expect(await stale.getByRole('status').innerText()).toBe('No task was parked. Nothing was queued.');
    await stale.close();
    quarry.intercept = undefined;
    await crawl();
    expect((await source('Quarry')).health.state).toBe('healthy');
  });

  it('shows a host that Retry-After holds, and who asked, and lifts the hold', async () => {
    mill.intercept = (asked) => (isAdPage(asked) ? { status: 429, headers: { 'retry-after': '86400' } } : undefined);
    await addSource('Mill', mill.boardUrl('sitemap'), 'sitemap');
    const stop = new AbortController();
    await crawl({ signal: stop.signal, onNotice: () => stop.abort() });
    await open('');
    expect(await text('.troubles')).toMatch(
      /Held\s+Mill\s+127\.0\.0\.1:\d+ is held until .* UTC \(in 24 hours\).*that laptop reported/,
    );
    await follow('laptop', '.troubles');
    expect(await text()).toMatch(/Failures.*429.*Ads to read again\s+50 .*Holds to lift\s+127\.0\.0\.1/s);
    await open(`/sources/${(await source('Mill')).source_id}`);
    await press('Lift the hold');
    expect(await notice()).toMatch(/^The hold on 127\.0\.0\.1:\d+ was lifted. The listing is due now.$/);
    mill.intercept = undefined;
  });

  it('pauses one source at a double click, and adds one device', async () => {
    await open('/sources?state=healthy');
    const { x, y } = await page.getByRole('button', { name: 'Pause Mine' }).boundingBox();
    await loads(() => page.mouse.click(x + 9, y + 9));
    await page.mouse.click(x + 9, y + 9);
    expect(await notice()).toBe('“Mine” was paused.');
    expect((await listSources(broker.database)).filter(({ paused_at }) => paused_at)).toMatchObject([{ name: 'Mine' }]);

    await open('/devices');
    await fill('Name', 'desktop');
    const [sent] = await Promise.all([page.waitForRequest('**/devices'), press('Add device')]);
    const again = await page.request.post(sent.url(), {
      data: sent.postData(),
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    });
    expect(await again.text()).toContain(await page.getByLabel('Token').inputValue());
    await open('/devices');
    expect(await page.locator('tbody tr', { hasText: 'desktop' }).innerText()).toContain('Not running');
    expect((await listDevices(broker.database)).map(({ name }) => name).sort()).toEqual(['desktop', 'laptop']);
  });

  it('resumes, lists, changes and removes a source', async () => {
    const path = `/sources/${(await source('Mine')).source_id}`;
    await open(path);
    await press('Resume');
    expect(await notice()).toBe('“Mine” was resumed. The listing is due now.');
    mine.log.length = 0;
    await crawl();
    expect(mine.log.length).toBeGreaterThan(0);
    mine.ads = inventAds(47);
    broker.clock.advance(2 * MINUTE);
    await press('List now');
    expect(await notice()).toBe('The listing of “Mine” is due now.');
    await crawl();
    await page.reload();
    expect(await text()).toContain('Search 47 ads');

    await follow('Change');
    await press('Save changes');
    expect(await notice()).toContain('Nothing changed');
    await follow('Change');
    await fill('Between requests', '-1');
    await fill('Refresh ads every', '6');
    await press('Save changes');
    expect(await text('[role=alert]')).toBe('Between requests must be from 0 to 600 seconds');
    await fill('Between requests', '2.5');
    await press('Save changes');
    expect(await source('Mine')).toMatchObject({ fetch_interval_ms: 2_500, refresh_ms: 360 * MINUTE });
    await follow('Change');
    await fill('Refresh ads every', '168');
    await press('Save changes');
    expect(await text()).toMatch(/Between requests\s+2.5 s\s+Ads refreshed every\s+168 h/);
    await follow('Remove');
    await press('Remove source');
    expect([await notice(), await source('Mine')]).toEqual([
      '“Mine” was removed. Its ads stay in the cache.',
      undefined,
    ]);
  });

  // No device runs after this, so these boards are never fetched.
  it('imports a list, and a file as a spreadsheet saves it', async () => {
    await follow('Import');
    await fill('List', '\nhttps://one.example/jobs\nnonsense');
    await press('Import');
    expect(await text()).toMatch(/1 source was added and 1 line refused.*Line 3\s+nonsense\s+This is no web address/s);
    const file = join(broker.directory, 'boards.csv');
    writeFileSync(
      file,
      Buffer.from('\ufeffURL;Name\r\nhttps://one.example/jobs;\r\nhttps://two.example/jobs;Mühle\r\n', 'utf16le'),
    );
    await fill('List', '');
    await page.getByLabel('File').setInputFiles(file);
    await press('Import');
    expect(await notice()).toBe('1 source was added and 1 known already.');
    expect(await source('Mühle')).toBeDefined();
  });

  it('warns of an adapter that is not built in', async () => {
    await addSource('Slip', `${mill.origin}/jobs`, 'greenhous');
    expect(await notice()).toContain('the adapter greenhous. No such adapter is built in');
  });
});
