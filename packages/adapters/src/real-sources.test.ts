import { readdirSync, readFileSync } from 'node:fs';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { describe, expect, it } from 'vitest';
import { list, PAGE_URL, payloadOf, read } from '../test/sites.js';
import { readJobPage } from './index.js';
import { readSalary } from './values/salary.js';
import { readWorkload } from './values/workload.js';

const saved = (path) => readFileSync(sharedPath('data/job-sources', path));
const pay = (currency, min, max, period?) => ({ salary: { currency, min, max, ...(period && { period }) } });
const ORIGIN = 'http://127.0.0.1:8080';

function cleanPayload(fragment) {
  const payload = payloadOf(fragment);
  expect(payload.description ?? '').not.toMatch(/<[a-z/]|&\w+;|\\n/);
  return payload;
}

describe.skipIf(!hasShared())('saved responses of real sources', () => {
  it.each([
    ['meta-multi-location', 'en', { locations: expect.arrayContaining([{ text: 'Bellevue, WA' }]) }],
    ['neura-literal-backslash-n', 'en', { date_posted: '2025-11-06' }],
    ['paylocity-1', 'en', { date_posted: '2026-06-11' }],
    ['paylocity-2', 'en', pay('USD', 22, 40, 'hour')],
    ['remoteok', 'en', { workplace: 'remote', ...pay('USD', 55_000, 55_000) }],
    ['weworkremotely-1', 'en', { valid_through: '2020-11-19' }],
    ['weworkremotely-invalid-json', 'en', { date_posted: '2021-01-20' }],
    ['wttj-fr-1', 'fr', pay('EUR', 36_000, 50_000, 'year')],
    ['wttj-fr-2', 'fr', pay('EUR', 42_000, 60_000, 'year')],
    ['ycombinator', 'en', pay('USD', 140_000, 240_000, 'year')],
  ])('reads the page %s whole', (name, language, values) => {
    const fragment = readJobPage({ url: PAGE_URL, html: saved(`jsonld-pages/${name}.html`) });
    expect(fragment).toMatchObject({ language, whole: true });
    expect(cleanPayload(fragment)).toMatchObject(values);
  });

  it.each([
    ['jsonld-pages/list-page-itemlist.html', 'several_postings', {}],
    ['linkedin/topcard-open.html', 'no_posting', {}],
    ['linkedin/topcard-closed.html', undefined, { listing_status: 'closed' }],
  ])('finds no ad to read in %s', (path, code, payload) => {
    const fragment = readJobPage({ url: PAGE_URL, html: saved(path) });
    expect([fragment.reason?.code, payloadOf(fragment)]).toEqual([code, payload]);
  });

  it("reads each of schema.org's examples", () => {
    for (const name of readdirSync(sharedPath('data/job-sources/schemaorg'))) {
      expect(cleanPayload(readJobPage({ url: PAGE_URL, html: saved(`schemaorg/${name}`) }))).toHaveProperty('title');
    }
  });

  it.each([
    ['greenhouse/list-content.json', 2, false, { date_posted: '2026-07-16' }],
    ['greenhouse/list.json', 2, true, { date_posted: '2026-05-07' }],
    ['lever/postings.json', 2, true, { employment_types: ['contract'] }],
    ['lever/postings-salary.json', 4, true, pay('USD', 140_000, 160_000, 'year')],
    ['ashby/board.json', 2, true, { locations: [{ country: 'CA' }] }],
    ['ashby/board-compensation.json', 3, true, pay('USD', 130_000, 180_000, 'year')],
    ['personio/feed-de.xml', 2, true, { locations: [{ text: 'Berlin' }, { text: 'Frankfurt am Main' }] }],
    ['personio/feed-empty-description.xml', 1, true, { date_posted: '2024-11-13' }],
    ['recruitee/offers.json', 2, true, { workplace: 'hybrid', ...pay('EUR', 60_000, 75_000, 'year') }],
    ['workable/account.json', 4, true, { workplace: 'remote' }],
    ['workable/account-repeated-shortcode.json', 1, true, { locations: [{ country: 'ES' }, { country: 'PT' }] }],
    ['smartrecruiters/list.json', 3, false, undefined],
    ['workday/list.json', 4, false, undefined],
    ['workday/list-multi-location.json', 2, true, undefined],
  ])('lists %s', async (path, count, complete, first) => {
    const listing = await list(path.split('/')[0], `${ORIGIN}/x/jobs`, saved(path));
    expect([listing.entries.length, listing.complete]).toEqual([count, complete]);
    const payloads = listing.entries.map(({ fragment }) => fragment && cleanPayload(fragment));
    expect(payloads[0]).toEqual(first && expect.objectContaining(first));
  });

  it.each([
    ['greenhouse', { department: 'Customer Success' }],
    ['smartrecruiters', { workplace: 'remote', employment_types: ['part_time'] }],
    ['workday', { workplace: 'onsite', date_posted: '2026-07-25' }],
  ])("reads %s's detail", async (name, values) => {
    const { fragment } = await read(name, { url: PAGE_URL, fetch_url: ORIGIN }, saved(`${name}/detail.json`));
    expect(cleanPayload(fragment)).toMatchObject(values);
  });

  it.each([
    [
      'successfactors/successfactors_colgate_jobs.xml',
      '/career?company=x',
      2,
      true,
      {
        company: "Hill's Pet Nutrition",
        workplace: 'hybrid',
        locations: [{ city: 'Overland Park', region: 'Kansas', country: 'US' }],
      },
    ],
    ['successfactors/successfactors_zurich_jobs.xml', '/career?company=x', 2, true, { locations: [{ country: 'HK' }] }],
    ['teamtailor/teamtailor_tibber_jobs.json', '/', 2, true, { company: 'Tibber', date_posted: '2026-07-20' }],
    [
      'teamtailor/teamtailor_chalhoubgroup_jobs_page1.json',
      '/',
      1,
      false,
      { locations: [{ city: 'Dubai', country: 'AE' }] },
    ],
    ['oracle/oracle_kroger_requisitions.json', '/en/sites/CX', 2, false, undefined],
    ['oracle/oracle_uthealthsa_requisitions.json', '/en/sites/CX', 2, false, undefined],
    ['icims/icims_matchretail_search_page1.html', 'https://careers-wow.icims.com', 19, true, undefined],
  ])('lists %s', async (path, url, count, complete, first) => {
    const listing = await list(path.split('/')[0], new URL(url, ORIGIN).href, saved(`../more-sources/${path}`));
    expect([listing.entries.length, listing.complete]).toEqual([count, complete]);
    const { fragment } = listing.entries[0];
    expect(fragment && cleanPayload(fragment)).toEqual(first && expect.objectContaining(first));
  });

  it('reads every pay and workload field of the Swiss listings', () => {
    for (const line of saved('listings/swiss.jsonl').toString().trim().split('\n')) {
      const { salary, workload } = JSON.parse(line);
      if (salary)
        expect(readSalary({ amount: salary })).toMatchObject({ currency: 'CHF', period: salary.split('/')[1] });
      if (workload)
        expect([...new Set(Object.values(readWorkload(workload)))].reverse().join(' – ')).toBe(workload.slice(0, -1));
    }
  });
});
