import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BUILT_IN_ADAPTERS, listBoard, readJobPage } from '@jobcache/adapters';
import { brokerEnvironment, runApp, scratchDatabase } from '@jobcache/cache-kit';
import { Readability } from '@mozilla/readability';
import { load } from 'cheerio';
import { parseHTML } from 'linkedom';
import { alternate, type Suite, secondsOf } from '../suite.js';

const PAGE_URL = 'https://jobs.example.com/de/jobs/4711';
const TITLE = 'Pflegefachperson HF 80–100%';
const PAGE_SIZES = { '20kb': 20_000, '500kb': 500_000 };
const FEED_ADS = 2_000;
const IMPORTED_BOARDS = 10_000;
const TARGET = { atLeast: 2 };

const DUTY = '<li>Sie betreuen unsere Patientinnen &amp; Patienten und führen <b>Lernende</b> durch den Alltag.</li>';
const DESCRIPTION = `<h2>Ihre Aufgaben</h2><ul>${DUTY.repeat(30)}</ul>`;
const POSTING = JSON.stringify({
  '@context': 'https://schema.org',
  '@type': 'JobPosting',
  title: TITLE,
  description: DESCRIPTION,
  datePosted: '2026-11-02',
  employmentType: ['FULL_TIME', 'PART_TIME'],
  hiringOrganization: { '@type': 'Organization', name: 'Muster Klinik AG' },
  jobLocation: { address: { addressLocality: 'Zürich', postalCode: '8008', addressCountry: 'Schweiz' } },
  baseSalary: { currency: 'CHF', value: { minValue: 82_000, maxValue: 96_500, unitText: 'YEAR' } },
});

/** The ad, padded with links to other ads and with script state, a third of the padding. */
function pageOf(size: number, markup = `<script type="application/ld+json">${POSTING}</script>`): string {
  let cards = '';
  let state = '';
  const page = (): string =>
    `<!DOCTYPE html><html lang="de"><head><meta charset="utf-8"><title>${TITLE}</title>
${markup}</head>
<body><main><h1>${TITLE}</h1>${DESCRIPTION}</main><aside>${cards}</aside><script>state = [${state}]</script></body></html>`;
  for (let id = 0; page().length < size; id++) {
    cards += `<div class="card card--job" data-id="${id}"><a class="card__link" href="/de/jobs/${id}">Fachperson Gesundheit ${id}</a><p>Zürich &middot; mehr erfahren</p></div>\n`;
    state += `{"id":${id},"title":"Fachperson Gesundheit","place":"Zürich","saved":false},`;
  }
  return page();
}

function titleByCheerio(html: string): unknown {
  const $ = load(html);
  return $('script[type="application/ld+json"]')
    .toArray()
    .map((block) => JSON.parse($(block).text()))[0].title;
}

function titleByAdapter(html: string): unknown {
  return readJobPage({ url: PAGE_URL, html, isAd: true }).fields.title?.cell.value;
}

function titleByReadability(html: string): unknown {
  return new Readability(parseHTML(html).document).parse()?.title;
}

async function pagesPerSecond(titleOf: (html: string) => unknown, html: string, seconds: number): Promise<number> {
  const start = performance.now();
  let pages = 0;
  for (; performance.now() - start < seconds * 1000; pages++) assert.equal(titleOf(html), TITLE);
  return pages / ((performance.now() - start) / 1000);
}

async function feedAdsPerSecond(): Promise<number> {
  const jobs = Array.from({ length: FEED_ADS }, (_, id) => ({ id, text: TITLE, description: DESCRIPTION }));
  const body = Buffer.from(JSON.stringify(jobs));
  const lever = BUILT_IN_ADAPTERS.find(({ name }) => name === 'lever');
  assert(lever);
  const seconds = await secondsOf(async () => {
    const listing = await listBoard(lever, PAGE_URL, async ({ url }) => ({ url, status: 200, headers: {}, body }));
    assert.equal(listing.entries.length, FEED_ADS);
  });
  return FEED_ADS / seconds;
}

/** The built `jobcache source import` on a new SQLite database, its start included. Nothing is fetched. */
async function importSeconds(folder: string): Promise<number> {
  const boards = ['jobs.lever.co/@', 'job-boards.greenhouse.io/@', '@.jobs.personio.de', '@.example/careers#/jobs/'];
  const lines = Array.from(
    { length: IMPORTED_BOARDS },
    (_, n) => `https://${boards[n % boards.length]?.replace('@', `e${n}`)},Employer ${n}`,
  );
  const file = join(folder, 'boards.csv');
  await writeFile(file, ['url,company', ...lines].join('\n'));
  const scratch = await scratchDatabase(null);
  return secondsOf(async () => {
    const { stdout } = await runApp('broker-api', ['source', 'import', file, '--json'], brokerEnvironment(scratch));
    assert.equal(JSON.parse(stdout).added, IMPORTED_BOARDS);
  }).finally(() => scratch.remove());
}

/** cheerio only loads the page and parses its JSON-LD. readJobPage also reads every value and looks for a banner. */
export const run: Suite = async (bench) => {
  const [rounds, seconds] = bench.quick ? [5, 0.4] : [11, 1];
  for (const [name, size] of Object.entries(PAGE_SIZES)) {
    const html = pageOf(size);
    const contenders = {
      ours: () => pagesPerSecond(titleByAdapter, html, seconds),
      cheerio: () => pagesPerSecond(titleByCheerio, html, seconds),
    };
    await alternate(1, contenders);
    const { ours, cheerio } = await alternate(rounds, contenders);
    bench.figure(`readJobPage, ${name}`, ours, 'pages/s');
    bench.figure(`cheerio and JSON.parse, ${name}`, cheerio, 'pages/s');
    bench.ratio(`read_page_vs_cheerio_${name}`, ours.median / cheerio.median, TARGET);
  }
  for (const [name, size] of Object.entries(PAGE_SIZES)) {
    const html = pageOf(size, '');
    const contenders = {
      ours: () => pagesPerSecond(titleByAdapter, html, seconds),
      peer: () => pagesPerSecond(titleByReadability, html, seconds),
    };
    await alternate(1, contenders);
    const { ours, peer } = await alternate(rounds, contenders);
    bench.figure(`readJobPage without markup, ${name}`, ours, 'pages/s');
    bench.figure(`Readability on linkedom, ${name}`, peer, 'pages/s');
    bench.ratio(`read_plain_page_vs_readability_${name}`, ours.median / peer.median, TARGET);
  }
  const { feed } = await alternate(bench.quick ? 3 : rounds, { feed: feedAdsPerSecond });
  bench.figure(`a feed of ${FEED_ADS} ads, from bytes to fragments`, feed, 'ads/s');
  const { imported } = await alternate(3, { imported: () => importSeconds(bench.scratch) });
  bench.figure(`source import of ${IMPORTED_BOARDS} boards`, imported, 's');
};
