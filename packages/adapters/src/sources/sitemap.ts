import { gunzipSync } from 'node:zlib';
import { normalizeLanguage } from '@jobcache/identity';
import { type Adapter, type ListingEntry, type Problem, problemOf, type SourceResponse } from '../adapter.js';
import { type Board, boardAdapterId, forceBoard } from '../boards.js';
import { checkListingSize, walkPages } from '../listing.js';
import { readFeed } from '../lists/feeds.js';
import { localChildren, type XmlElement } from '../markup/xml.js';
import { expectSuccess, fail, isGone, textOf, xmlOf } from '../responses.js';
import { linkOf } from '../urls.js';
import { addCareers } from './careers.js';
import { siteReader } from './hand-over.js';
import { SiteScope } from './site-scope.js';

/** The protocol's own limit. */
const MAX_SITEMAP_BYTES = 50 * 2 ** 20;
const MAX_SITEMAPS = 1_000;
const GZIP_MAGIC = [0x1f, 0x8b];
/** After these, asking the site for its next file would only press it. */
const ENDS_WALK = new Set(['rate_limited', 'bot_check']);
/** A site that has no sitemap is read from its home page. */
const NO_SITEMAP = new Set<string | undefined>(['not_found', 'unexpected_format', 'robots_disallowed']);

interface Link {
  href: string | undefined;
  language?: string;
}

interface Contents {
  sitemaps: (string | undefined)[];
  pages: Link[];
}

/** A `.xml.gz` file is compressed apart from any Content-Encoding. */
function unzipped(response: SourceResponse): SourceResponse {
  if (!GZIP_MAGIC.every((byte, index) => response.body[index] === byte)) return response;
  try {
    return { ...response, body: gunzipSync(response.body, { maxOutputLength: MAX_SITEMAP_BYTES }) };
  } catch (error) {
    if (error instanceof RangeError) fail({ code: 'too_large', message: 'The sitemap is over 50 MiB when unpacked' });
    fail({ code: 'unexpected_format', message: 'The gzip file is damaged or cut off' });
  }
}

function locationOf(entry: XmlElement): string | undefined {
  return localChildren(entry, 'loc')[0]?.text;
}

function linksOf(entry: XmlElement): Link[] {
  const alternates = localChildren(entry, 'link').filter(({ attributes }) => attributes?.hreflang && attributes.href);
  const translations = alternates.map(({ attributes }) => ({
    href: attributes?.href,
    language: normalizeLanguage(attributes?.hreflang),
  }));
  return [{ href: locationOf(entry) }, ...translations];
}

function readRobots(response: SourceResponse): Contents {
  if (!isGone(response)) expectSuccess(response);
  const sitemaps = [...textOf(response).matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*(\S+)/gim)].map(([, url]) => url);
  return { sitemaps: sitemaps.length > 0 ? sitemaps : ['/sitemap.xml'], pages: [] };
}

function readSitemap(response: SourceResponse): Contents {
  const text = response.status === 200 && response.url.endsWith('.txt') ? textOf(response).trim() : '';
  if (/^https?:/i.test(text)) return { sitemaps: [], pages: text.split(/\s+/).map((href) => ({ href })) };
  const root = xmlOf(response, 'urlset', 'sitemapindex');
  return {
    sitemaps: localChildren(root, 'sitemap').map(locationOf),
    pages: localChildren(root, 'url').flatMap(linksOf),
  };
}

/** Collects a board's pages, each once. A fragment on the board's URL keeps only the pages that contain it. */
class Pages {
  private readonly byUrl = new Map<string, ListingEntry>();
  private readonly scope: SiteScope;

  constructor(
    private readonly board: Board,
    private readonly entries: (ListingEntry | undefined)[],
  ) {
    this.scope = new SiteScope(board.url);
  }

  add({ href, language = 'und' }: Link, base: string): void {
    const link = linkOf(href, base);
    if (!link) this.entries.push(undefined);
    if (!link || !this.board.hosts.includes(link.host)) return;
    const entry: ListingEntry | undefined = this.byUrl.get(link.href) ?? this.scope.entryOf(link);
    if (!entry) return;
    if (!this.byUrl.has(link.href)) this.entries.push(entry);
    this.byUrl.set(link.href, entry);
    if (language !== 'und' && language.length <= 3) entry.language ??= language;
    checkListingSize(this.byUrl.size);
  }
}

export const sitemap: Adapter = {
  ...boardAdapterId('sitemap'),

  list: (url) =>
    walkPages(function* (entries) {
      const board = forceBoard(url, 'sitemap');
      const pages = new Pages(board, entries);
      // A set is walked in order, takes additions meanwhile, and ends an index that names itself.
      const files = new Set([board.url.replace(/#.*/, '')]);
      let firstProblem: Problem | undefined;
      let listed = 0;
      for (const file of files) {
        let contents: Contents;
        try {
          const response = unzipped(yield { url: file });
          // Feeds end in `.xml` too.
          if (files.size === 1 && readFeed(response)) return yield* addCareers(entries, board.url, response);
          contents = file.endsWith('/robots.txt') ? readRobots(response) : readSitemap(response);
        } catch (error) {
          const problem = problemOf(error);
          if (ENDS_WALK.has(problem.code)) throw error;
          firstProblem ??= problem;
          continue;
        }
        for (const page of contents.pages) pages.add(page, file);
        listed += contents.pages.length;
        for (const link of contents.sitemaps.map((written) => linkOf(written, file))) {
          if (link) files.add(link.href);
          else entries.push(undefined);
        }
        if (files.size > MAX_SITEMAPS)
          fail({ code: 'too_large', message: `The site has over ${MAX_SITEMAPS} sitemaps` });
      }
      const hasNoSitemap =
        listed === 0 && files.has(new URL('/robots.txt', board.url).href) && NO_SITEMAP.has(firstProblem?.code);
      if (hasNoSitemap) return yield* addCareers(entries, board.url.replace('/robots.txt', '/'));
      if (firstProblem) fail(firstProblem);
      if (listed > 0 && entries.length === 0 && !new URL(board.url).hash) {
        fail({ code: 'foreign_listing', message: `None of the sitemap's pages is on ${board.hosts[0]}` });
      }
    }),

  ...siteReader,
};
