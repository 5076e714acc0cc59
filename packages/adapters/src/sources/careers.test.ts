import { describe, expect, it } from 'vitest';
import { crawl, list, posting, reply, routes, script } from '../../test/sites.js';

const SITE = 'https://www.example.com';
const links = (...paths) => paths.map((path) => `<a href="${path}">Cook</a>`).join('');
const framed = (content) =>
  `<nav>${links('/about', '/careers')}</nav><main>${content}</main><footer>${links('/legal')}</footer>`;
const filesOf =
  (files) =>
  ({ url }) =>
    files[url.replace(SITE, '')] ?? reply(404);

async function walk(start, files, adapter = 'careers') {
  const { entries, error } = await list(adapter, SITE + start, filesOf(files));
  return [entries.map(({ url }) => url.replace(SITE, '')), error?.code];
}

it('follows links and paging, and leaves out menus, files and other sites', async () => {
  const files = {
    '/careers': framed(
      `${links('/jobs/1', '/a.pdf', 'https://social.example/x', 'mailto:a@example.com', '#top')}<a href="?p=2">Weiter »</a>`,
    ),
    '/careers?p=2': framed(`<div hidden>${links('/jobs/2?utm_source=x', '/jobs/2')}</div><a href="/careers/3">3</a>`),
    '/careers/3': framed(`<a href="/jobs/3">See more</a><a href="?p=2">2</a><button disabled>Next</button>`),
    '/careers/3?p=2': framed(''),
  };
  expect(await walk('/careers', files)).toEqual([['/jobs/1', '/jobs/2?utm_source=x', '/jobs/3'], undefined]);
});

it('goes on to the lists that a page leads to, and keeps the links that hold the fragment', async () => {
  const files = {
    '/careers': framed(links('/careers/kitchen', '/jobs/', '/jobs/?team=a', '/blog/1')),
    '/careers/kitchen': links('/jobs/cook'),
    '/jobs/': links('/jobs/baker', '/jobs/page/2'),
    '/jobs/page/2': links('/jobs/head-of-careers'),
  };
  expect(await walk('/careers#/jobs/', files)).toEqual([
    ['/jobs/cook', '/jobs/baker', '/jobs/head-of-careers'],
    undefined,
  ]);
});

it('reads a site that has no sitemap from its home page', async () => {
  const files = { '/': framed(''), '/careers': links('/jobs/1') };
  expect(await walk('/', files, 'sitemap')).toEqual([['/jobs/1'], undefined]);
});

it.each([
  [`${links('/jobs/1')}<button>Load more</button>`, 'short_listing'],
  [`${links('/jobs/1')}<div class="load-more">Show all</div>`, 'short_listing'],
  [`${links('/jobs/1')}<div hx-get="/more" hx-trigger="revealed"></div>`, 'short_listing'],
  [`${links('/jobs/1')}<input type="submit" value="Next page">`, 'short_listing'],
  [`${links('/jobs/1')}<p>Seite 1 von 4</p>`, 'short_listing'],
  [`${links('/jobs/1')}<select name="page"><option>1<option>2</select>`, 'short_listing'],
  [`${links('/jobs/1')}<select name="page"><option>1</select><select name="rooms"><option>2</select>`, undefined],
  [`${links('/jobs/1')}<select><option value="/careers?page=2">Two</option></select>`, 'not_found'],
  [`<body><ul><li>${links('/jobs/1')}<li><a hr`, 'short_listing'],
  [`<body><ul><li>${links('/jobs/1')}</ul>`, undefined],
  [`${links('/jobs/1')}<p>Page 1 of 1</p>`, undefined],
  [`${links('/jobs/1')}<p>12 offene Stellen</p>`, 'short_listing'],
  [`${links('/jobs/1')}<a rel="next" href="/lost">x</a>`, 'not_found'],
  ['<div id="app"></div><script src="app.js"></script>', 'empty_listing'],
  [`<h1>Down for maintenance</h1>${links('/jobs/1')}`, 'maintenance'],
  [links('https://jobs.lever.co/a', 'https://jobs.lever.co/b'), 'several_boards'],
  ['<p>We have no open positions at the moment.</p>', undefined],
])('says whether %s is all', async (page, code) => {
  expect((await walk('/careers#/jobs/', { '/careers': page }))[1]).toBe(code);
});

it.each(['<a class="next" href="?at=b"><i></i></a>', '<a href="?at=b"><img alt="Nächste Seite"></a>'])(
  'follows %s, and is complete only if that leads on',
  async (next) => {
    const first = links('/jobs/1') + next;
    const walkTo = (second) => walk('/careers#/jobs/', { '/careers': first, '/careers?at=b': second });
    expect(await walkTo(links('/jobs/2'))).toEqual([['/jobs/1', '/jobs/2'], undefined]);
    expect(await walkTo(first)).toEqual([['/jobs/1'], 'short_listing']);
    expect(await walkTo('<script src="app.js"></script>')).toEqual([['/jobs/1'], 'short_listing']);
  },
);

it('does not take the ads on a home page that it was sent to for all', async () => {
  const home = reply(200, links('/jobs/1'), { url: `${SITE}/` });
  expect(await walk('/careers#/jobs/', { '/careers': home })).toEqual([['/jobs/1'], 'partial_listing']);
});

it('stops at its limit on pages that never end', async () => {
  let n = 0;
  const listing = await list(
    'careers',
    `${SITE}/careers`,
    () => `${links(`/jobs/${++n}`)}<a href="?page=${n + 1}">Next</a>`,
  );
  expect([listing.entries.length, listing.error.code]).toEqual([200, 'too_large']);
});

it('reads a page without markup only where the fragment says that it is an ad', async () => {
  const site = routes({
    '/jobs/1': framed('<h1>Cook</h1><p>You cook soup for forty guests every day.</p>'),
    '/careers': links('/jobs/1'),
  });
  expect((await crawl('careers', `${SITE}/careers`, site)).ads).toMatchObject([{ error: 'no_posting' }]);
  expect((await crawl('careers', `${SITE}/careers#/jobs/`, site, { company: 'Muster AG' })).ads).toEqual([
    {
      url: `${SITE}/jobs/1`,
      title: 'Cook',
      company: 'Muster AG',
      description: 'You cook soup for forty guests every day.',
      listing_status: 'open',
    },
  ]);
});

describe('a page that leaves its ads to an ATS', () => {
  const job = { id: 'a1', text: 'Cook', description: 'Soup' };

  it.each([
    '<iframe src="https://jobs.lever.co/muster?embed=1"></iframe>',
    `${links('https://jobs.lever.co/muster/a1', '//jobs.lever.co/muster', '/team')}<a href="https://www.lever.co/">Powered by</a>`,
    '<script>fetch("https:\\/\\/api.lever.co\\/v0\\/postings\\/muster?mode=json")</script>',
  ])('is read as that board: %s', async (page) => {
    const site = routes({ 'muster/a1': job, 'postings/muster': [job], '/careers': page });
    expect(await crawl('careers', `${SITE}/careers`, site)).toMatchObject({
      complete: true,
      ads: [{ url: 'https://jobs.lever.co/muster/a1', title: 'Cook', company: 'muster' }],
    });
  });

  it('is recognised on its own host too', async () => {
    const site = routes({
      '/jobs.json': { items: [{ url: '/jobs/1-cook', title: 'Cook', content_html: 'Soup' }] },
      '/jobs/1': script(posting()),
      '/careers': '<img src="https://images.teamtailor-cdn.com/a.png">',
    });
    expect(await crawl('careers', `${SITE}/careers`, site)).toMatchObject({ complete: true, ads: [{ title: 'Cook' }] });
  });

  it('is read itself if it has the ads that the fragment asks for', async () => {
    expect(await walk('/careers#/jobs/', { '/careers': links('/jobs/1', 'https://jobs.lever.co/muster') })).toEqual([
      ['/jobs/1'],
      undefined,
    ]);
  });
});

it.each([
  [
    '/jobs.xml',
    'sitemap',
    `<?xml version="1.0"?><rss><channel><link>/</link><item><link>${SITE}/jobs/1</link></item></channel></rss>`,
    'partial_listing',
  ],
  [
    '/feed',
    'careers',
    '<feed><entry><link rel="edit" href="/x"/><link href="/jobs/1"/></entry></feed>',
    'partial_listing',
  ],
  ['/feed', 'careers', '<feed><fh:complete/><entry><link href="/jobs/1"/></entry></feed>', undefined],
  ['/feed.json', 'careers', { items: [{ url: `${SITE}/jobs/1` }] }, 'partial_listing'],
  ['/feed.json', 'careers', { items: [{ id: `${SITE}/jobs/1` }] }, 'partial_listing'],
  ['/feed.json', 'careers', { items: [], next_url: '/next' }, undefined],
])('lists the feed %s, as whole only if it shows that (%#)', async (path, adapter, feed, code) => {
  expect(await walk(path, { [path]: feed, '/next': { items: [{ url: '/jobs/1' }] } }, adapter)).toEqual([
    ['/jobs/1'],
    code,
  ]);
});
