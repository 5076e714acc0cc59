import { describe, expect, it } from 'vitest';
import { crawl, list, posting, reply, routes, script, verdict } from '../../test/sites.js';
import { recognizeBoard } from '../index.js';

const TEXT = 'You cook soup for forty guests every day.';
const PAGE = script(posting({ description: TEXT }));
const PLAIN_PAGE = `<h1>Cook</h1><p>${TEXT}</p>`;
const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index + 1);
const parameter = ({ url }, name) => Number(new RegExp(`${name}=p?(\\d+)`).exec(url)?.[1] ?? 0);
const rss = (items) => `<rss><channel>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;
const links = (paths) => paths.map((path) => `<a href="${path}">Cook</a>`).join('');

/** Each site has `ads` ads, and says that it has `total`. */
const BOARDS = [
  {
    name: 'successfactors',
    url: 'https://muster.jobs2web.com/search/',
    first: { url: 'https://muster.jobs2web.com/job/Cook/1/', company: 'Muster', locations: [{ text: 'Bern, CH' }] },
    counts: false,
    site: (ads) => ({
      '/sitemal.xml': rss(
        range(0, ads).map(
          (n) => `<title>Cook (Bern, CH)</title><link>https://jobs.muster.example/job/Cook/${n}/</link>
        <description><![CDATA[&lt;p&gt;${TEXT}]]></description><g:employer>Muster</g:employer><g:location>Bern, CH</g:location>`,
        ),
      ),
    }),
  },
  {
    name: 'join',
    url: 'https://join.com/companies/muster/1-cook',
    first: { url: 'https://join.com/companies/muster/1-cook' },
    site: (ads, total) => ({
      '-cook': PAGE,
      '/muster': (request) => {
        const from = 5 * Math.max(parameter(request, 'page') - 1, 0);
        const items = range(from, Math.min(from + 5, ads)).map((n) => ({ id: 0, idParam: `${n}-cook` }));
        const data = { props: { pageProps: { initialState: { jobs: { items, pagination: { total } } } } } };
        return `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(data)}</script>`;
      },
    }),
  },
  {
    name: 'prospective',
    url: 'https://ohws.prospective.ch/public/v2/careercenter/7/',
    first: {
      url: 'https://jobs.muster.example/1',
      locations: [{ city: 'Bern', country: 'CH' }],
      workload: { min: 60, max: 80 },
    },
    site: (ads, total) => ({
      careercenter: '<script>load("/public/v1/medium/8/jobs")</script>',
      '/medium/8/': (request) => ({
        total,
        jobs: range(parameter(request, 'offset'), Math.min(parameter(request, 'offset') + 10, ads)).map((n) => ({
          title: 'Cook',
          links: { directlink: `https://jobs.muster.example/${n}` },
          szas: {
            sza_tasks: TEXT,
            'sza_location.city': 'Bern',
            'sza_location.country': 'Schweiz',
            'sza_pensum.min': '60',
            'sza_pensum.max': '80',
          },
        })),
      }),
    }),
  },
  {
    name: 'softgarden',
    url: 'https://muster.career.softgarden.de/',
    first: { url: 'https://muster.career.softgarden.de/jobs/1/' },
    site: (ads, numberOfItems) => ({
      '/jobs.feed.json': {
        numberOfItems,
        dataFeedElement: range(0, ads).map((n) => ({ item: posting({ url: `/jobs/${n}/`, description: TEXT }) })),
      },
    }),
  },
  {
    name: 'softgarden',
    url: 'https://muster.softgarden.io/de/vacancies',
    first: { url: 'https://muster.softgarden.io/job/1' },
    counts: false,
    site: (ads) => ({
      '/job/': PAGE,
      '/': `<script>var complete_job_id_list = jobs_selected = [${range(0, ads)}];</script>`,
    }),
  },
  {
    name: 'teamtailor',
    url: 'https://muster.na.teamtailor.com/jobs/1-cook',
    first: { url: 'https://muster.na.teamtailor.com/jobs/1-cook', company: 'muster' },
    counts: false,
    site: (ads) => {
      const item = (n) => ({ url: `https://jobs.muster.example/jobs/${n}-cook`, title: 'Cook', content_html: TEXT });
      return {
        'page=2': { items: range(10, ads).map(item) },
        '/jobs.json': { items: range(0, 10).map(item), next_url: '/jobs.json?page=2' },
      };
    },
  },
  {
    name: 'oracle',
    url: 'https://x.fa.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/requisitions',
    first: {
      url: 'https://x.fa.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/job/1',
      workplace: 'onsite',
      locations: [{ city: 'Montrose', region: 'CO', country: 'US' }],
    },
    site: (ads, TotalJobsCount) => ({
      'ById;Id=': {
        items: [
          {
            Title: 'Cook',
            ExternalDescriptionStr: TEXT,
            WorkplaceTypeCode: 'ORA_ON_SITE',
            PrimaryLocation: 'Montrose, CO, United States',
            PrimaryLocationCountry: 'US',
          },
        ],
      },
      'siteNumber=CX_1': (request) => {
        const rows = range(parameter(request, 'offset'), Math.min(parameter(request, 'offset') + 10, ads));
        return {
          items: [{ TotalJobsCount: rows.length && TotalJobsCount, requisitionList: rows.map((Id) => ({ Id })) }],
        };
      },
    }),
  },
  {
    name: 'umantis',
    url: 'https://recruitingapp-1.de.umantis.com/',
    first: { url: 'https://recruitingapp-1.de.umantis.com/Vacancies/1/Description/1' },
    site: (ads, total) => ({
      '/Vacancies/': PLAIN_PAGE,
      '/Jobs/All': (request) => {
        const from = 10 * Math.max(parameter(request, 'tc55') - 1, 0);
        const state = JSON.stringify({ TableNr: '55', TableTotalLines: `${total}` }).replaceAll('"', '&quot;');
        const paths = range(from, Math.min(from + 10, ads)).map((n) => `/Vacancies/${n}/Description/1`);
        return `<table-navigation initial-data-string="${state}"></table-navigation>${links([...paths, ...paths])}`;
      },
    }),
  },
  {
    name: 'rexx',
    url: 'https://muster-portal.rexx-systems.com',
    first: { url: 'https://muster-portal.rexx-systems.com/Cook-de-j1.html' },
    site: (ads, total) => ({
      '-de-j': PAGE,
      '/stellenangebote.html': `<div data-count="${total}">${links(range(0, ads).map((n) => `Cook-de-j${n}.html?sid=a`))}</div>`,
    }),
  },
  {
    name: 'talentsoft',
    url: 'https://muster.talent-soft.com/accueil.aspx',
    first: {
      url: 'https://muster.talent-soft.com/Pages/Offre/detailoffre.aspx?idOffre=1',
      date_posted: '2026-11-03',
      employment_types: ['temporary'],
    },
    site: (ads, total) => ({
      'offerRss.ashx?LCID=1036': rss(
        range(0, ads).map(
          (n) => `<title>2026-${n} - Cook</title><link>/Pages/Offre/detailoffre.aspx?idOffre=${n}</link>
        <category>Cuisine</category><category>CDD</category><description>${TEXT}</description><pubDate>Tue, 03 Nov 2026 10:00:00 Z</pubDate>`,
        ),
      ),
      'liste-offres': `<h1>Nous avons ${total} offres</h1>`,
    }),
  },
  {
    name: 'icims',
    url: 'https://careers-muster.icims.com/jobs/intro',
    first: { url: 'https://careers-muster.icims.com/jobs/1/cook/job' },
    site: (ads, total) => {
      const cards = (from, to) => links(range(from, to).map((n) => `/jobs/${n}/cook/job?in_iframe=1`));
      return {
        'job?in_iframe=1': PAGE,
        'in_iframe=1&pr=0': `<link rel="next" href="/jobs/search?pr=1">${cards(0, 10)}`,
        'in_iframe=1&pr=1': `<p>Page 2 of ${total > ads ? 3 : 2}</p>${cards(10, ads)}`,
      };
    },
  },
  {
    name: 'bamboohr',
    url: 'https://muster.bamboohr.com/careers',
    first: {
      url: 'https://muster.bamboohr.com/careers/1',
      workplace: 'hybrid',
      salary: { currency: 'CAD', min: 25, max: 25, period: 'hour' },
    },
    site: (ads, totalCount) => ({
      '/detail': {
        result: {
          jobOpening: {
            jobOpeningName: 'Cook',
            description: TEXT,
            locationType: '2',
            compensation: '$25/hr',
            location: { addressCountry: 'Canada' },
          },
        },
      },
      '/careers/list': { meta: { totalCount }, result: range(0, ads).map((id) => ({ id })) },
    }),
  },
  {
    name: 'ukg',
    url: 'https://recruiting2.ultipro.com/MUS1000/JobBoard/AB-12/?q=',
    first: {
      url: 'https://recruiting2.ultipro.com/MUS1000/JobBoard/ab-12/OpportunityDetail?opportunityId=1',
      locations: [{ city: 'Austin', country: 'US' }],
    },
    site: (ads, totalCount) => ({
      OpportunityDetail: `<script>new US.Opportunity.CandidateOpportunityDetail(${JSON.stringify({
        Title: 'Cook',
        Note: '"});',
        Description: TEXT,
        Locations: [{ Address: { City: 'Austin', Country: { Code: 'USA' } } }],
      })});</script>`,
      LoadSearchResults: ({ body }) => {
        const { Skip } = JSON.parse(body).opportunitySearch;
        return { totalCount, opportunities: range(Skip, Math.min(Skip + 10, ads)).map((Id) => ({ Id })) };
      },
    }),
  },
];

describe.each(BOARDS)('$name at $url', ({ name, url, first, site, counts = true }) => {
  it('is recognised, listed whole and read', async () => {
    const board = recognizeBoard(url);
    expect(board.adapter.name).toBe(name);
    expect(recognizeBoard(board.url)).toEqual(board);
    const { ads, error } = await crawl(name, board.url, routes(site(13, 13)));
    expect([ads.length, error]).toEqual([13, undefined]);
    expect(ads[0]).toMatchObject({ title: 'Cook', description: TEXT, listing_status: 'open', ...first });
  });

  it.runIf(counts)('is incomplete when it gives fewer ads than it says', async () => {
    const { entries, complete } = await list(name, url, routes(site(13, 14)));
    expect([entries.length, complete]).toEqual([13, false]);
  });

  it.each([
    reply(429),
    reply(404),
    reply(503),
    '',
    '<html><body><h1>Our product</h1></body></html>',
    { error: 'oops' },
  ])('takes failure %# for no empty board', async (answer) => {
    expect(await list(name, url, answer)).toMatchObject({ entries: [], complete: false });
  });
});

it.each([
  ['oracle', { items: [] }, 'absent'],
  ['bamboohr', { result: { jobOpening: { jobOpeningName: 'Cook', jobOpeningStatus: 'Filled' } } }, 'closed'],
  ['bamboohr', reply(404, '', { url: 'https://www.bamboohr.com/' }), 'not_found'],
  ['ukg', 'CandidateOpportunityDetail({"Title":"Cook","OpportunityIsClosed":true})', 'closed'],
  ['talentsoft', routes({ Rss: rss([]) }), 'closed'],
])('judges the %s answer %j', async (name, answer, expected) => {
  expect(await verdict(name, { url: 'https://a.example/ad', fetch_url: 'https://a.example/api' }, answer)).toBe(
    expected,
  );
});

it.each([
  'https://www.teamtailor.com/en/',
  'https://www.bamboohr.com/pricing',
  'https://career5.successfactors.eu/career',
])("takes the vendor's own page %s for none of its boards", (url) => {
  expect(recognizeBoard(url)?.adapter.name ?? 'careers').toBe('careers');
});
