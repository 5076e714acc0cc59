import { ADMIN_TOKEN, observationOf } from '@jobcache/cache-kit';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { readAd } from '@jobcache/reads';
import { listSources } from '@jobcache/sources';
import { listTasks } from '@jobcache/tasks';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { type TestBroker, testBroker } from './broker.js';
import { CHROMIUM, LAPTOP, launchChromium, NO_CHROMIUM, PHONE } from './browser.js';
import { operate } from './operator.js';
import { DISPUTED_URL, MARKUP, pathsOf, playScene } from './scene.js';

// The steps follow one operator through one cache, so they run in order.
describe.skipIf(!CHROMIUM && !process.env.CI)(`the console in a browser (${NO_CHROMIUM})`, () => {
  let broker: TestBroker;
  let browser: Browser;
  let page: Page;
  let origin: string;
  let scene: Awaited<ReturnType<typeof playScene>>;
  const faults: string[] = [];

  beforeAll(async () => {
    broker = await testBroker();
    origin = await broker.app.listen({ host: '127.0.0.1', port: 0 });
    browser = await launchChromium();
    page = await browser.newPage({ viewport: LAPTOP });
    page.on('request', (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  });
  afterEach(() => expect(faults).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await broker.close();
  });

  const { open, text, loads, follow, press, enter, signIn, tabTo } = operate(
    () => page,
    () => origin,
  );
  const payload = async () => (await readAd(broker.database, scene.disputed))?.payload;

  it('says what to do while the cache is empty', async () => {
    await open('');
    await signIn(ADMIN_TOKEN);
    for (const [section, advice] of Object.entries({
      Overview: 'Nothing has been observed yet',
      Search: 'No ads found',
      Disputes: 'No open disputes',
      'Parked tasks': 'Nothing is parked',
      Sources: 'No sources',
      Devices: 'No devices',
      Tokens: 'No tokens',
      Takedowns: 'No ad has been taken down',
    })) {
      await follow(section, '.side');
      expect(await text()).toContain(advice);
    }
    await press('Sign out');
    scene = await playScene(broker, broker.objects);
  });

  it('turns a device token away, and leads an admin to the page that they asked for', async () => {
    await open('?period=day');
    await signIn(scene.first.token);
    expect(await text('[role=alert]')).toBe('That is not an admin token.');
    await signIn(ADMIN_TOKEN);
    expect(page.url()).toBe(`${origin}/console?period=day`);
    expect(await page.locator('main').getByRole('img').count()).toBe(5);
    expect(await text('.tiles')).toMatch(/Open disputes\s+1\s.*Parked tasks\s+2\s/s);
  });

  it.each([0, 1, 2])(
    'fits every page to a laptop and a phone, with no fault that axe finds in light or dark (part %i)',
    async (part) => {
      for (const path of (await pathsOf(broker, scene)).filter((_, index) => index % 3 === part)) {
        await open(path);
        await page.evaluate(axe.source);
        for (const [viewport, colorScheme] of [
          [PHONE, 'dark'],
          [LAPTOP, 'light'],
        ] as const) {
          await page.setViewportSize(viewport);
          await page.emulateMedia({ colorScheme });
          const { width, violations } = await page.evaluate(async () => ({
            width: document.documentElement.scrollWidth,
            violations: (await window.axe.run({ preload: false })).violations.map(
              ({ id, nodes }) => `${id}: ${nodes[0].html}`,
            ),
          }));
          expect({ width, violations }, `${path} in ${colorScheme}`).toEqual({ width: viewport.width, violations: [] });
        }
      }
    },
  );

  it('shows an ad full of markup as text, on every page and in its stored evidence', async () => {
    for (const path of await pathsOf(broker, scene)) {
      await open(path);
      expect(await page.locator('script, main img, .url b').count(), path).toBe(0);
    }
    await open(`/ads/${scene.marked}/correct/description`);
    expect(await page.getByRole('textbox').first().inputValue()).toBe(MARKUP);
    await follow('Cancel');
    expect([await text('h1'), await page.title()]).toEqual([MARKUP, `${MARKUP} · JobCache`]);
    await loads(() => page.locator('table').getByRole('link', { name: 'Raw page' }).click());
    expect([await text('body'), await page.title()]).toEqual([MARKUP, '']);
  });

  it('sets the two sides of a dispute next to each other, each with its evidence', async () => {
    await open('/disputes');
    await follow('Pflegefachperson HF');
    expect(await page.locator('del').allInnerTexts()).toEqual(['fünf', '82,000', '94,000']);
    expect(await page.locator('ins').allInnerTexts()).toEqual(['acht', '150,000', '162,000']);
    const [earlier, later] = await page.locator('.sides').last().locator('article').all();
    expect(await earlier.innerText()).toMatch(/zurich-1.*Jahreslohn CHF 82’000/s);
    expect(await later.innerText()).toMatch(/Current.*laptop-7.*Jahreslohn ab CHF 150’000/s);
    expect((await earlier.boundingBox()).y).toBe((await later.boundingBox()).y);
  });

  it('finds an ad, explains a value and asks for its verification, by keyboard alone', async () => {
    await open('');
    await tabTo('Search');
    await enter();
    await tabTo('Skip to content');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
    await page.keyboard.type(`${DISPUTED_URL}?utm_source=mail`);
    await enter();
    await tabTo('Why is this the value?');
    await page.keyboard.press('Enter');
    expect(await text('#title')).toMatch(/Written by zurich-1.*Last confirmed by laptop-7/s);
    expect(await text('#workplace')).toContain('From the role');
    await tabTo('Ask for verification');
    await enter();
    expect(await text()).toMatch(/Verification was asked for the title of “Pflegefachperson HF”.*An operator asked/s);

    const lease = (await scene.second.lease(100)).find(({ verification }) => verification?.fields[0].field === 'title');
    await scene.second.submit(lease, observationOf(DISPUTED_URL, { title: 'Pflegefachperson HF' }));
    await page.reload();
    expect(await text()).toMatch(/Settled.*bern-1.*Verified/s);
  });

  it('searches by words and filters', async () => {
    await open('/search');
    await page.getByRole('searchbox').fill('analyst');
    await page.getByText('Filters').click();
    await page.getByLabel('Place', { exact: true }).fill('Zurich');
    await press('Search');
    const results = await page.locator('.results li').allInnerTexts();
    expect(results.length).toBeGreaterThan(0);
    for (const result of results) expect(result).toMatch(/Data Analyst.*Zürich/s);
  });

  it('corrects a value, keeping what was typed if it is refused', async () => {
    await open(`/ads/${scene.disputed}`);
    await follow('Correct', '#salary');
    await page.getByLabel('Max').fill('94000');
    await page.getByLabel('Note').fill('Checked with the employer');
    await press('Save correction');
    expect(await text('[role=alert]')).toBe('Salary has min above max');
    await page.getByLabel('Min').fill('82000');
    await press('Save correction');
    expect(await text('#salary')).toMatch(
      /CHF 82,000 – 94,000 per year.*Corrected by Operator.*Checked with the employer/s,
    );
  });

  it("gives back each field's value unchanged when its form is saved as it is", async () => {
    await open(`/ads/${scene.disputed}/correct/valid_through`);
    await page.getByLabel('Valid through').fill('2099-03-31');
    await press('Save correction');
    const before = await payload();
    expect(before.valid_through).toBe('2099-03-31');
    for (const field of PAYLOAD_KEYS.filter((key) => key in before)) {
      await open(`/ads/${scene.disputed}/correct/${field}`);
      await press('Save correction');
      expect(await text('[role=status]'), field).toMatch(
        field === 'workplace' ? /is the same, but now its own/ : /had this value already. Nothing changed.$/,
      );
    }
    expect(await payload()).toEqual(before);
    await open(`/ads/${scene.disputed}/correct/workload`);
    await press('Clear the value');
    expect(await text('#workload')).toContain('Cleared');
  });

  it('retries parked tasks, one or all', async () => {
    const parked = async () => (await listTasks(broker.database, { state: 'parked', limit: 10 })).length;
    await open('/tasks');
    expect(await text()).toContain('robots.txt does not allow this path');
    await press(/^Retry jobs/);
    expect(await parked()).toBe(1);
    await press('Retry all');
    expect(await parked()).toBe(0);
  });

  it('puts a failing source first, and pauses it', async () => {
    await open('/sources');
    expect(await text('tbody tr:first-child')).toMatch(/stellen\.example\.net.*Failing.*503/s);
    await press(/^Pause/);
    const paused = (await listSources(broker.database)).filter((source) => source.paused_at);
    expect(paused).toMatchObject([{ hosts: ['stellen.example.net'] }]);
  });

  it('revokes a device', async () => {
    await open('/devices');
    await follow('laptop-7');
    await page.getByRole('checkbox').check();
    await press('Revoke device');
    expect(await text('[role=status]')).toMatch(/^“laptop-7” was revoked./);
    await expect(scene.liar.lease()).rejects.toMatchObject({ code: 'device_revoked' });
  });

  it('takes an ad down', async () => {
    await open(`/ads/${scene.disputed}`);
    await follow('Take down');
    await page.getByLabel('Reason').fill('The employer asked');
    await press('Take down for good');
    expect(await text('h1')).toBe('This ad was taken down');
    expect(await payload()).toBeUndefined();
    await follow('Takedowns', '.side');
    expect(await text()).toContain('The employer asked');
  });
});
