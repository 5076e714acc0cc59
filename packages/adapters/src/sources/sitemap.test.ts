import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { list, reply } from '../../test/sites.js';

const SITE = 'https://jobs.example.com';
const urlset = (...paths) =>
  `<?xml version="1.0"?><urlset>${paths.map((path) => `<url><loc> ${SITE}${path} </loc></url>`).join('')}</urlset>`;
const index = (...paths) =>
  `<sitemapindex>${paths.map((path) => `<sitemap><loc>${SITE}${path}</loc></sitemap>`).join('')}</sitemapindex>`;
const walk = (start, files) => list('sitemap', SITE + start, ({ url }) => files[new URL(url).pathname] ?? reply(404));
const pathsOf = ({ entries }) => entries.map(({ url }) => url.replace(SITE, ''));

it('walks from robots.txt through an index that names itself to a gzipped sitemap', async () => {
  const listing = await walk('/', {
    '/robots.txt': `\ufeffUser-agent: *\r\n# Sitemap: /old.xml\r\nSITEMAP: ${SITE}/index.xml\r\n`,
    '/index.xml': index('/index.xml', '/a.xml.gz', '/b.txt'),
    '/a.xml.gz': gzipSync(urlset('/job?a=1&amp;id=2', '/brochure.pdf', '/jobs/3')),
    '/b.txt': `${SITE}/jobs/3\nhttps://elsewhere.example/jobs/4\n`,
  });
  expect([pathsOf(listing), listing.complete]).toEqual([['/job?a=1&id=2', '/jobs/3'], true]);
});

it('tries /sitemap.xml where robots.txt names none, and keeps the pages that hold the fragment', async () => {
  expect(pathsOf(await walk('/#/jobs/', { '/sitemap.xml': urlset('/about', '/jobs/1') }))).toEqual(['/jobs/1']);
});

it('lists each translation with its language, and no image', async () => {
  const links = ['x-default', 'de-CH', 'fr'].map(
    (tag) => `<xhtml:link rel="alternate" hreflang="${tag}" href="${SITE}/${tag === 'fr' ? 'fr' : 'de'}/1"/>`,
  );
  const xml = `<urlset><url><image:image><image:loc>${SITE}/logo</image:loc></image:image><loc><![CDATA[${SITE}/de/1]]></loc>${links.join('')}</url></urlset>`;
  expect((await walk('/s.xml', { '/s.xml': xml })).entries).toEqual([
    { url: `${SITE}/de/1`, language: 'de' },
    { url: `${SITE}/fr/1`, language: 'fr' },
  ]);
});

it.each([
  [reply(500), 'server_error'],
  ['<!DOCTYPE html><html><body>Home</body></html>', 'unexpected_format'],
  [urlset('/jobs/2').slice(0, -9), 'unexpected_format'],
  [`<urlset>${'<a>'.repeat(100_000)}${'</b>'.repeat(100_000)}`, 'unexpected_format'],
  [gzipSync(urlset('/jobs/2')).subarray(0, 30), 'unexpected_format'],
  [gzipSync(Buffer.alloc(51 * 2 ** 20), { level: 1 }), 'too_large'],
  ['<urlset><url></url></urlset>', 'unreadable_entry'],
])('keeps the other files but is incomplete after bad file %#', async (bad, code) => {
  const listing = await walk('/i.xml', {
    '/i.xml': index('/bad.xml', '/good.xml'),
    '/bad.xml': bad,
    '/good.xml': urlset('/jobs/1'),
  });
  expect([pathsOf(listing), listing.complete, listing.error.code]).toEqual([['/jobs/1'], false, code]);
});

it('stops at a 429', async () => {
  const listing = await walk('/i.xml', {
    '/i.xml': index('/a.xml', '/b.xml'),
    '/a.xml': reply(429),
    '/b.xml': urlset('/jobs/1'),
  });
  expect(listing).toMatchObject({ entries: [], error: { code: 'rate_limited' } });
});

it('does not take a site that has moved for one with no ads', async () => {
  expect((await walk('/s.xml', { '/s.xml': urlset('.moved.example/1') })).error.code).toBe('foreign_listing');
});
