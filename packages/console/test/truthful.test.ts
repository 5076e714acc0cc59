/* What the pages say of values and disputes, against what the devices really did. */
import { observationOf, withEvidence } from '@jobcache/cache-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { HOUR, MINUTE } from '@jobcache/observation-schema';
import { readAd } from '@jobcache/reads';
import { enqueueTasks, failLeases } from '@jobcache/tasks';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { CHROMIUM, LAPTOP, launchChromium, NO_CHROMIUM } from './browser.js';
import { AD, URL_DE, URL_FR, useFleet } from './fleet.js';
import { operate } from './operator.js';

const pay = (min) => ({ currency: 'CHF', min, period: 'year' });

describe.skipIf(!CHROMIUM && !process.env.CI)(`what the console says (${NO_CHROMIUM})`, () => {
  const fleet = useFleet();
  let browser: Browser;
  let page: Page;
  let origin: string;
  const { open, text, follow, press, fill, enter, signIn } = operate(
    () => page,
    () => origin,
  );

  beforeAll(async () => {
    browser = await launchChromium();
  });
  beforeEach(async () => {
    origin = await fleet.app.listen({ host: '127.0.0.1', port: 0 });
    page = await browser.newPage({ viewport: LAPTOP });
    await open('');
    await signIn();
  });
  afterEach(() => page.close());
  afterAll(() => browser?.close());

  const verify = async (device, values) => device.submit(await device.leaseOne(), observationOf(URL_DE, values));
  const card = (title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });

  async function correct(field, values) {
    await open(`/ads/${AD}/correct/${field}`);
    for (const [label, value] of Object.entries(values)) await fill(label, value);
    await press('Save correction');
  }

  async function search(words) {
    await open('/search');
    await page.getByRole('searchbox').fill(words);
    await enter();
  }

  async function send(device, url, observation) {
    await enqueueTasks(fleet.database, { urls: [url] });
    await device.submit(await device.leaseOne(), observation);
  }

  it('says who won, strikes only the loser, and calls no field settled that got no answer', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch', company: 'Krone' });
    await fleet.b.observe(URL_DE, { title: 'Wirt', company: 'Sonne' });
    await verify(fleet.c, { title: 'Koch' });
    await open('/disputes?state=closed');
    expect(await text('tbody')).toMatch(/Partly settled\s+Won by a/);
    await follow('Koch');
    expect(await card('Title').innerText()).toContain('Won by a: c read the same value.');
    expect(await card('Title').locator('del').allInnerTexts()).toEqual(['Wirt']);
    expect(await card('Company').innerText()).toContain('No answer');
    await follow('Open the ad');
    expect(await page.locator('#company .reasons').textContent()).toMatch(/A dispute was opened .*No answer$/);
  });

  it("does not give a writer another device's time", async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    fleet.clock.advance(2 * HOUR);
    await fleet.c.observe(URL_DE, { title: 'Koch' });
    fleet.clock.advance(3 * MINUTE);
    await fleet.b.observe(URL_DE, { title: 'Wirt' });
    await open('/disputes');
    await follow('Wirt');
    expect(await text('.sides')).toMatch(/From a\. Last seen by anyone 3 minutes ago.*Seen by b, just now/s);
  });

  it('shows a third value, links to its round, and says why that is stuck', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    await fleet.b.observe(URL_DE, { title: 'Wirt' });
    await open('/disputes');
    await follow('Wirt');
    const error = { code: 'http_503', message: 'The site is down' };
    await failLeases(fleet.database, { ...fleet.c, items: [{ lease_id: (await fleet.c.leaseOne()).lease_id, error }] });
    await page.reload();
    expect(await text()).toMatch(/stuck\. It has failed 1 time, last with: The site is down/);

    fleet.clock.advance(5 * MINUTE);
    await verify(fleet.c, { title: 'Chef' });
    await page.reload();
    expect(await text()).toMatch(/Nobody won: c read another value.*The verifier's value.*Chef/s);
    await follow('Round 2 checks it.');
    expect(await text()).toMatch(/Another value in round 1.*needs a live device .* that is no party/s);
  });

  it('shows a notice once, and keeps an overwritten correction in the history', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch in Bern' });
    fleet.clock.advance(HOUR);
    await correct('title', { Title: 'Chefkoch in Bern', Note: 'The employer wrote in' });
    expect(await text('[role=status]')).toBe('The title of “Koch in Bern” was corrected.');
    fleet.clock.advance(HOUR);
    await fleet.b.observe(URL_DE, { title: 'Koch in Bern' });
    await page.reload();
    expect(await page.getByRole('status').count()).toBe(0);
    await follow('History');
    const [overwritten, corrected, first] = await page.locator('.history > li').all();
    expect(await overwritten.innerText()).toMatch(/just now by b.*overwrote a correction/s);
    expect(await corrected.innerText()).toMatch(/1 hour ago by Operator.*The employer wrote in/s);
    expect(await corrected.locator('del, ins').allInnerTexts()).toEqual(['Koch', 'Chefkoch']);
    expect(await first.innerText()).toMatch(/First seen.*2 hours ago by a/s);
    await follow('Operator');
    expect(await text()).not.toContain('Spot checks');
  });

  it("refuses slips in the form's words", async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch', salary: pay(80_000) });
    for (const [field, typed, problem] of [
      ['salary', { Currency: 'cfh' }, 'Currency CFH is not an ISO 4217 code, such as CHF'],
      ['salary', { Min: '1e21' }, 'Min is above 1,000,000,000,000'],
      ['title', { Title: '  ' }, 'Title is empty'],
      ['locations', { Country: 'Schweiz' }, 'Country is not an ISO 3166 alpha-2 code'],
      ['locations', { Country: 'uk' }, 'Country UK is not an ISO 3166 code, such as GB'],
      ['workload', { Min: '80', Max: '120' }, 'Max must be at most 100'],
      ['workplace', {}, 'Workplace must be chosen from its list'],
    ]) {
      await correct(field, typed);
      expect(await text('[role=alert]')).toBe(problem);
    }
    await open(`/ads/${AD}/take-down`);
    await fill('Reason', '   ');
    await press('Take down for good');
    expect(await text('[role=alert]')).toBe('Reason is empty');
    expect((await readAd(fleet.database, AD)).payload).toEqual({ title: 'Koch', salary: pay(80_000) });
  });

  it("points from a translation's old salary to the correction", async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch', company: 'Krone', salary: pay(80_000) });
    await fleet.a.observe(URL_FR, { title: 'Cuisinier', company: 'Krone', salary: pay(80_000) }, { language: 'fr' });
    await correct('salary', { Min: '90000' });
    expect(await text('[role=status]')).toContain('The same job in fr keeps a value of its own.');
    await search('cuisinier');
    expect(await text('.results')).toMatch(
      /80,000.*The de ad of this job had its salary corrected to from CHF 90,000/s,
    );
    await search('krone');
    const shown = await text('.results h2');
    await follow('+ 1 ad');
    expect([shown, await text('h1')].sort()).toEqual(['Cuisinier', 'Koch']);
  });

  it('quotes an excerpt only under the values that it holds', async () => {
    const values = {
      title: 'Open Source Koch 80%',
      company: 'Krone',
      workload: { min: 80, max: 80 },
      listing_status: 'open',
    };
    await send(fleet.a, URL_DE, await withEvidence(fleet.objects, URL_DE, values, values.title));
    await open(`/ads/${AD}`);
    const quoting = page.locator('.cell', { has: page.locator('blockquote') }).locator('h3');
    expect(await quoting.allInnerTexts()).toEqual(['Title', 'Workload']);
  });

  it('finds an ad by a URL as people paste it, also once it is taken down with a page that another ad cites', async () => {
    const [spaced, other] = ['https://jobs.example.com/de/stellen/chef%20de%20rang', `${URL_DE}2`];
    await send(fleet.a, spaced, await withEvidence(fleet.objects, spaced, { title: 'Chef de rang' }, 'One feed'));
    await send(fleet.a, other, await withEvidence(fleet.objects, other, { title: 'Wirt' }, 'One feed'));
    for (const [pasted, url] of [
      ['jobs.example.com/de/stellen/12', other],
      [' https://jobs.example.com/de/ stellen/12 ', other],
      ['jobs.example.com/de/stellen/chef de rang', spaced],
    ]) {
      await search(pasted);
      expect(page.url(), pasted).toBe(`${origin}/console/ads/${adIdFromUrl(url, 'de')}`);
    }
    await follow('Take down');
    await fill('Reason', 'Asked for');
    await press('Take down for good');
    expect(await text('[role=status]')).toContain('1 stored page was kept');
    await search(spaced);
    expect(await text()).toMatch(/This ad was taken down.*A stored page was kept.*Wirt/s);
    await search(`${URL_DE}99`);
    expect(await text()).toContain('No ad has this URL');
  });

  it('takes no correction for a sighting', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    fleet.clock.advance(HOUR);
    await fleet.c.observe(URL_DE, { title: 'Koch' });
    fleet.clock.advance(2 * HOUR);
    await correct('title', {});
    expect(await text('[role=status]')).toBe('The title of “Koch” had this value already. Nothing changed.');
    expect(await page.locator('#title').textContent()).toContain('Last confirmed by c 2 hours ago');
    await correct('company', { Company: 'Krone' });
    expect(await text('.facts')).toMatch(/Last observed\s+2 hours ago/);
  });

  it('promises no look that a pause keeps from happening', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    await open(`/ads/${AD}`);
    expect(await text('.facts')).toMatch(/Next look\s+in \d+ hours/);
    await follow('example');
    await press('Pause');
    await open(`/ads/${AD}`);
    expect(await text('.facts')).toMatch(/Next look\s+Once its source is resumed/);
  });

  it('reinstates a stopped device', async () => {
    const stopped = { trust_score: 0.1, suspended_until: fleet.clock.now + HOUR };
    await fleet.database.kysely.updateTable('devices').set(stopped).where('name', '=', 'b').execute();
    await enqueueTasks(fleet.database, { urls: [URL_DE] });
    await open(`/devices/${fleet.b.device_id}`);
    expect([await card('Trust').innerText(), await fleet.b.lease()]).toEqual([expect.stringContaining('Stopped'), []]);
    await press('Reinstate');
    expect(await text('[role=status]')).toBe('“b” was reinstated, and gets leases again.');
    expect(await fleet.b.lease()).toHaveLength(1);
  });

  it('leads from a device to the ads that it wrote and to its disputes', async () => {
    await fleet.a.observe(`${URL_DE}2`, { title: 'Wirt' });
    await fleet.b.observe(`${URL_DE}2`, { title: 'Wirt' });
    await fleet.a.observe(URL_DE, { title: 'Koch', company: 'Krone' });
    await fleet.b.observe(URL_DE, { title: 'Koch', company: 'Sonne' });
    await open(`/devices/${fleet.b.device_id}`);
    expect(await card('Disputes').innerText()).toMatch(/Koch.*Company\s+a and b/s);
    await follow('Ads it wrote');
    expect((await page.locator('tbody tr').allInnerTexts()).join()).toMatch(/^\s*Koch\s+Company\s+just now$/);
    await open(`/disputes?device=${fleet.c.device_id}`);
    expect(await text()).toContain('No open disputes');
  });
});
