import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  crawl,
  forbidden,
  list,
  payloadOf,
  posting,
  read,
  reply,
  routes,
  script,
  verdict,
  workdayTenant,
} from '../../test/sites.js';
import { forceBoard } from '../index.js';

const ORIGIN = 'http://127.0.0.1:8080';
const UUID = '3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61';
const numbers = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
const salary = { currency: 'CHF', min: 5000, max: 6000, period: 'month' };
const COMMON = { title: 'Cook', description: 'Tasks\nSoup', date_posted: '2026-11-02', listing_status: 'open' };
const DAY = '2026-11-02T23:00:00-05:00';

const greenhouseJob = {
  id: 7,
  title: 'Cook',
  content: '&lt;h2&gt;Tasks&lt;/h2&gt;Soup',
  first_published: DAY,
  updated_at: '2026-12-01',
  language: 'en',
  absolute_url: 'https://muster.example/careers?gh_jid=7',
  pay_input_ranges: [{ min_cents: 500_000, max_cents: 600_000, currency_type: 'CHF', title: 'Monthly pay' }],
};
const leverJob = {
  id: UUID,
  text: 'Cook',
  lists: [{ text: 'Tasks', content: '<li>Soup</li>' }],
  createdAt: Date.UTC(2026, 10, 2),
  country: 'CH',
  hostedUrl: `https://jobs.lever.co/x/${UUID}`,
  salaryRange: { min: 5000, max: 6000, currency: 'CHF', interval: 'per-month-salary' },
};
const ashbyJob = {
  id: UUID,
  title: 'Cook',
  descriptionHtml: '<p>Tasks</p>Soup',
  publishedAt: DAY,
  location: 'Alps',
  address: { postalAddress: { addressCountry: '' } },
  compensation: {
    summaryComponents: [
      { compensationType: 'Bonus', minValue: 1 },
      { compensationType: 'Salary', interval: '1 MONTH', currencyCode: 'CHF', minValue: 5000, maxValue: 6000 },
    ],
  },
};
const offer = {
  slug: 'cook',
  published_at: '2026-11-02 10:10:39 UTC',
  employment_type_code: 'parttime_fixed_term',
  on_site: true,
  salary: { ...salary, min: '5000' },
  translations: {
    en: { title: 'Cook', description: 'Tasks', requirements: 'Soup' },
    de: { title: 'Koch', description: 'Suppe' },
  },
};
const workableRow = { shortcode: 123, title: 'Cook', description: 'Tasks<br>Soup', published_on: '2026-11-02' };
const personioFeed = `<workzag-jobs><position><id>7</id><name>Cook</name><schedule>full-or-part-time</schedule><createdAt>${DAY}</createdAt>
  <jobDescriptions><jobDescription><name>Tasks</name><value><![CDATA[<b>Soup</b>]]></value></jobDescription>
  <jobDescription><name>Empty</name><value/></jobDescription></jobDescriptions></position></workzag-jobs>`;

const BOARDS = [
  {
    name: 'greenhouse',
    path: '/v1/boards/x/jobs',
    feed: { jobs: [greenhouseJob] },
    detail: greenhouseJob,
    more: { salary },
  },
  {
    name: 'lever',
    path: '/v0/postings/x',
    feed: [leverJob],
    detail: leverJob,
    more: { salary, company: 'x', locations: [{ country: 'CH' }] },
  },
  {
    name: 'ashby',
    path: '/posting-api/job-board/x',
    feed: { jobs: [ashbyJob, { id: 'b', title: 'Secret', isListed: false }] },
    more: { salary, company: 'x', locations: [{ text: 'Alps' }] },
  },
  {
    name: 'personio',
    path: '/xml?language=en',
    feed: personioFeed,
    more: { employment_types: ['full_time', 'part_time'] },
  },
  {
    name: 'recruitee',
    path: '/api/offers/',
    feed: { offers: [offer] },
    count: 2,
    more: { salary, workplace: 'onsite', employment_types: ['part_time', 'temporary'] },
  },
  {
    name: 'workable',
    path: '/api/v1/widget/accounts/x',
    feed: { jobs: ['Bern', 'Thun'].map((city) => ({ ...workableRow, city })) },
    more: { locations: [{ city: 'Bern' }, { city: 'Thun' }] },
  },
  {
    name: 'smartrecruiters',
    path: '/v1/companies/x/postings',
    feed: { totalFound: 1, content: [{ id: '7', language: { code: 'en-GB' } }] },
    detail: {
      name: 'Cook',
      releasedDate: DAY,
      jobAd: {
        sections: { jobDescription: { title: 'Tasks', text: 'Soup' }, qualifications: { title: 'Empty', text: '' } },
      },
    },
  },
  {
    name: 'workday',
    path: '/wday/cxs/x/Careers/jobs',
    feed: { total: 1, jobPostings: [{ externalPath: '/job/Bern/Cook_R1' }] },
    detail: {
      jobPostingInfo: {
        title: 'Cook',
        jobDescription: '<p>Tasks</p>Soup',
        startDate: '2026-11-02',
        location: 'Bern',
        additionalLocations: ['Thun'],
      },
    },
    more: { locations: [{ text: 'Bern' }, { text: 'Thun' }] },
  },
];

describe.each(BOARDS)('$name', ({ name, path, feed, detail = feed, more = {}, count = 1 }) => {
  const url = ORIGIN + path;

  it('lists an ad in one fetch and reads it alike again, never leaving the origin', async () => {
    const requests = [];
    const answering = (body) => (request) => requests.push(request.url) && body;
    const { entries, complete } = await list(name, url, answering(feed));
    expect([entries.length, complete, requests.length]).toEqual([count, true, 1]);
    const [{ fragment, ...ad }] = entries;
    const reading = await read(name, ad, answering(detail));
    expect(payloadOf(reading.fragment)).toEqual({ ...COMMON, ...more });
    expect(reading.fragment).toMatchObject({ ...fragment, url: ad.url, whole: true });
    expect(forceBoard(url, name).hosts).toContain(new URL(ad.url).host);
    expect(requests.map((request) => new URL(request).origin)).toEqual([ORIGIN, ORIGIN]);
  });

  it.each([
    [reply(429), 'rate_limited'],
    [reply(502), 'server_error'],
    [reply(404), 'not_found'],
    ['<html><title>Just a moment...</title></html>', 'bot_check'],
    ['<html><body>Our product</body></html>', 'unexpected_format'],
    [{ error: 'oops' }, 'unexpected_format'],
    ['', 'unexpected_format'],
    [(typeof feed === 'string' ? feed : JSON.stringify(feed)).slice(0, -20), 'unexpected_format'],
  ])('takes failure %# for no empty board and no closure', async (answer, code) => {
    expect(await list(name, url, answer)).toMatchObject({ entries: [], complete: false, error: { code } });
    const [ad] = (await list(name, url, feed)).entries;
    const closes = code === 'not_found' && detail !== feed;
    expect((await read(name, ad, answer)).outcome).toBe(closes ? 'closed' : 'error');
  });

  it('survives any value in any place', async () => {
    const damage = (body, nth, junk) => {
      if (typeof body === 'string') return body.slice(0, nth * 9) + JSON.stringify(junk) + body.slice(nth * 9);
      let seen = 0;
      return JSON.stringify(body, (_key, value) => (seen++ === nth ? junk : value));
    };
    await fc.assert(
      fc.asyncProperty(
        fc.nat(30),
        fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('\ud800', '\0', '/%', { toString: 1 })),
        async (nth, junk) => {
          const { entries } = await list(name, url, damage(feed, nth, junk));
          const reading = await read(name, { url: `${ORIGIN}/ad`, fetch_url: url }, damage(detail, nth, junk));
          for (const { fragment } of [...entries, reading]) if (fragment) payloadOf(fragment);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

it.each([
  [
    'greenhouse',
    'https://boards.greenhouse.io/x/jobs/7',
    'https://boards-api.greenhouse.io/v1/boards/x/jobs/7?pay_transparency=true',
  ],
  ['lever', `https://jobs.lever.co/x/${UUID}/apply`, `https://api.lever.co/v0/postings/x/${UUID}?mode=json`],
  [
    'smartrecruiters',
    'https://jobs.smartrecruiters.com/X/7-cook',
    'https://api.smartrecruiters.com/v1/companies/X/postings/7',
  ],
  [
    'workday',
    'https://t.wd3.myworkdayjobs.com/de-DE/S/job/Bern/Cook_R1/apply',
    'https://t.wd3.myworkdayjobs.com/wday/cxs/t/S/job/Bern/Cook_R1',
  ],
  [
    'ashby',
    `https://jobs.ashbyhq.com/x/${UUID}`,
    'https://api.ashbyhq.com/posting-api/job-board/x?includeCompensation=true',
  ],
])("finds %s's endpoint from an ad's URL alone", async (name, url, endpoint) => {
  let asked: string | undefined;
  await read(name, { url }, (request) => {
    asked = request.url;
    return reply(500);
  });
  expect(asked).toBe(endpoint);
  expect(await verdict(name, { url: 'https://example.com/1' }, '')).toBe('unsupported_url');
});

it("gives a Greenhouse ad on an employer's domain its hosted page, and claims no pay that the feed leaves out", async () => {
  const feed = { jobs: [{ ...greenhouseJob, pay_input_ranges: undefined }] };
  const [entry] = (await list('greenhouse', 'https://boards.greenhouse.io/x', feed)).entries;
  expect(entry).toMatchObject({ url: 'https://job-boards.greenhouse.io/x/jobs/7', fragment: { unread: ['salary'] } });
});

it('does not call a listing complete with a row missing or unreadable', async () => {
  const url = `${ORIGIN}/v1/boards/x/jobs`;
  expect((await list('greenhouse', url, { jobs: [greenhouseJob], meta: { total: 2 } })).error.code).toBe(
    'short_listing',
  );
  expect((await list('greenhouse', url, { jobs: [greenhouseJob, {}] })).error.code).toBe('unreadable_entry');
  expect(await list('greenhouse', url, { jobs: [] })).toEqual({ entries: [], complete: true });
});

it('reads the translation asked for, and finds one that left the feed absent', async () => {
  const ad = { url: `${ORIGIN}/o/cook`, fetch_url: `${ORIGIN}/api/offers/` };
  const feed = { offers: [offer] };
  expect(payloadOf((await read('recruitee', { ...ad, language: 'de' }, feed)).fragment).title).toBe('Koch');
  expect(await verdict('recruitee', { ...ad, language: 'fr' }, feed)).toBe('absent');
  expect(await verdict('recruitee', ad, { offers: [{}] })).toBe('unreadable_entry');
});

it.each([
  [script(posting()), 'open'],
  [reply(404), 'closed'],
  [reply(503), 'server_error'],
])("asks the page when Lever's API says 404, case %#", async (page, expected) => {
  const ad = { url: `https://jobs.lever.co/x/${UUID}`, fetch_url: `${ORIGIN}/v0/postings/x/${UUID}` };
  expect(await verdict('lever', ad, ({ url }) => (url === `${ORIGIN}/x/${UUID}` ? page : reply(404)))).toBe(expected);
});

it.each([
  ['workday', reply(403, { errorCode: 'S22' }), 'closed'],
  ['workday', reply(403, { errorCode: 'S21' }), 'forbidden'],
  ['smartrecruiters', { name: 'Cook', active: false }, 'closed'],
])('judges the %s detail %j', async (name, answer, expected) => {
  expect(await verdict(name, { url: `${ORIGIN}/ad`, fetch_url: `${ORIGIN}/api` }, answer)).toBe(expected);
});

describe("Workday's pages", () => {
  const tenant =
    ({ ads, total = ads, cap = Infinity, failAt = -1 }) =>
    ({ body }) => {
      const { offset, limit } = JSON.parse(body);
      if (limit > 20 || offset === failAt) return reply(limit > 20 ? 400 : 500);
      const from = offset >= cap ? 0 : offset;
      return {
        total: offset ? 0 : total,
        jobPostings: numbers(from, Math.min(from + limit, ads)).map((n) => ({ externalPath: `/job/A_${n}` })),
      };
    };

  it.each([
    [{ ads: 0 }, 0, undefined],
    [{ ads: 45 }, 45, undefined],
    [{ ads: 40, cap: 40 }, 40, undefined],
    [{ ads: 45, total: 0 }, 45, undefined],
    [{ ads: 2000 }, 2000, 'short_listing'],
    [{ ads: 2500, total: 2000, cap: 2000 }, 2000, 'short_listing'],
    [{ ads: 2010, total: 2000 }, 2010, undefined],
    [{ ads: 100, cap: 40 }, 40, 'short_listing'],
    [{ ads: 30, total: 45 }, 30, 'short_listing'],
    [{ ads: 45, failAt: 20 }, 20, 'server_error'],
  ])('walks %j', async (behaviour, count, code) => {
    const { entries, complete, error } = await list('workday', `${ORIGIN}/wday/cxs/x/S/jobs`, tenant(behaviour));
    expect([entries.length, complete, error?.code]).toEqual([count, !code, code]);
  });
});

it.each([
  [250, 250, undefined],
  [150, 250, 'short_listing'],
  [0, 0, 'empty_listing'],
])('walks a SmartRecruiters company with %i of %i ads', async (ads, totalFound, code) => {
  const { entries, error } = await list('smartrecruiters', `${ORIGIN}/v1/companies/x/postings`, ({ url }) => {
    const offset = Number(new URL(url).searchParams.get('offset'));
    return { totalFound, content: numbers(offset, Math.min(offset + 100, ads)).map((id) => ({ id })) };
  });
  expect([entries.length, error?.code]).toEqual([ads, code]);
});

it.each([
  [{ ads: 2000, cap: 2000, values: 2 }, 2000, true],
  [{ ads: 250, cap: 100, values: 4 }, 250, true],
  [{ ads: 250, cap: 100, values: 2 }, 200, false],
  [{ ads: 2100, cap: 2000, values: 3, unfiled: 50 }, 2070, false],
])('splits a capped Workday tenant by a facet: %j', async (tenant, count, complete) => {
  const listing = await list(
    'workday',
    `${ORIGIN}/wday/cxs/x/S/jobs`,
    workdayTenant({ ...tenant, facet: 'locations' }),
  );
  expect([listing.entries.length, listing.complete]).toEqual([count, complete]);
});

it('walks on through a Lever board that gives 100 ads a page', async () => {
  const { entries, complete } = await list('lever', 'https://jobs.lever.co/x', ({ url }) => {
    const skip = Number(new URL(url).searchParams.get('skip'));
    return numbers(skip, Math.min(skip + 100, 230)).map((id) => ({ id: `a${id}`, text: 'Cook' }));
  });
  expect([entries.length, complete]).toEqual([230, true]);
});

it("names the employer as the board does, else as the operator does, else by the board's slug", async () => {
  const companyOf = async (name, url, site, facts?) => (await crawl(name, url, site, facts)).ads[0].company;
  const lever = routes({ [UUID]: leverJob, postings: [leverJob] });
  const greenhouse = { ...greenhouseJob, company_name: 'Muster AG' };
  const board = routes({ 'jobs/7': greenhouse, jobs: { jobs: [greenhouse] } });
  expect(await companyOf('greenhouse', 'https://boards.greenhouse.io/x', board, { company: 'Other' })).toBe(
    'Muster AG',
  );
  expect(await companyOf('lever', 'https://jobs.lever.co/x', lever, { company: 'Muster AG' })).toBe('Muster AG');
  expect(await companyOf('ashby', 'https://jobs.ashbyhq.com/Muster%20AG', { jobs: [ashbyJob] })).toBe('Muster AG');
});

describe('a barred API', () => {
  const PAGE = script(posting());

  it("gives way to SmartRecruiters' public pages, also for an ad that the API once listed", async () => {
    const page = 'https://jobs.smartrecruiters.com/X/7-cook';
    const site = routes({ '//api.': forbidden, '//careers.': `<a href="${page}?trid=1">Cook</a>`, [page]: PAGE });
    expect(await crawl('smartrecruiters', page, site)).toMatchObject({
      error: 'partial_listing',
      ads: [{ url: page, title: 'Cook' }],
    });
    expect(await verdict('smartrecruiters', { url: page, fetch_url: 'https://api.smartrecruiters.com/7' }, site)).toBe(
      'open',
    );
  });

  it("gives way to Recruitee's XML feed, then to its pages", async () => {
    const xml = `<offers><offer><slug>cook</slug><title>Cook</title><description>Soup</description><remote>true</remote>
      <locations><location><city>Bern</city></location><location><city>Thun</city></location></locations></offer></offers>`;
    const url = 'https://t.recruitee.com/o/cook';
    expect(await crawl('recruitee', url, routes({ 'offers.xml': xml, '/api/': reply(401) }))).toMatchObject({
      complete: true,
      ads: [{ url, title: 'Cook', workplace: 'remote', locations: [{ city: 'Bern' }, { city: 'Thun' }] }],
    });
    const pages = routes({ '/api/': forbidden, '/o/': PAGE, '/': '<a href="/o/cook/c/new">Apply</a>' });
    expect((await crawl('recruitee', url, pages)).ads).toMatchObject([{ url, title: 'Cook' }]);
  });

  it('is said to be all there is, if the pages are forbidden too', async () => {
    const { error } = await list('recruitee', 'https://t.recruitee.com', forbidden);
    expect(error).toEqual({ code: 'robots_disallowed', message: expect.stringContaining('none of its ads') });
  });
});
