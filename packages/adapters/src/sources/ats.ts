import type {
  AdAddress,
  Adapter,
  Fragment,
  Listing,
  ListingEntry,
  Reading,
  SourceResponse,
  Steps,
} from '../adapter.js';
import { problemOf } from '../adapter.js';
import { type Board, type BoardAdapterName, boardAdapterId, forceBoard, recognizeBoard } from '../boards.js';
import type { Posting } from '../fragment.js';
import { at, isObject } from '../json.js';
import { entryFor, findInListing } from '../listing.js';
import { nameAnnotations } from '../other-names.js';
import { type Candidate, postingOf } from '../page/schema-org.js';
import { fail, unexpectedFormat } from '../responses.js';
import { isAdPage, linkOf, pageEntry } from '../urls.js';
import { jobPage } from './job-page.js';

const MAX_ID_LENGTH = 500;

export type Lister = (board: Board) => Steps<Listing>;

export function idOf(value: unknown): string | undefined {
  const id = typeof value === 'string' || typeof value === 'number' ? String(value).trim().toWellFormed() : '';
  return id && id.length <= MAX_ID_LENGTH ? id : undefined;
}

/** The list at a path of a response's JSON. Without it, the response is an error page and not an empty board. */
export function rowsAt(response: SourceResponse, json: unknown, ...path: string[]): unknown[] {
  const rows = at(json, ...path);
  return Array.isArray(rows)
    ? rows
    : unexpectedFormat(response, `The response has no list of ${path.at(-1) ?? 'postings'}`);
}

/** A vendor sends the visitors of a board that does not exist to its own site. */
export function expectTenant(response: SourceResponse, vendorSite: RegExp): SourceResponse {
  if (!vendorSite.test(new URL(response.url).host)) return response;
  fail({ code: 'not_found', message: "The board does not exist: it leads to the vendor's own site" });
}

/** Where the board's public pages are. One that was forced onto another origin has them there. */
export function pagesOrigin(board: Board): string {
  const [listingHost, adHost = listingHost] = board.hosts;
  const hosted = recognizeBoard(board.url)?.adapter.name === board.adapter.name && adHost !== listingHost;
  return hosted ? `https://${adHost}` : new URL(board.url).origin;
}

/**
 * An ad's public URL: the source's own if it is on the board's hosts, else the page that the ATS hosts. A board may
 * not speak for an employer's domain.
 */
export function adUrl(board: Board, written: unknown, hostedPath: string): string {
  const link = linkOf(written);
  return link && board.hosts.includes(link.host) ? link.href : pagesOrigin(board) + hostedPath;
}

/** The entry for a link on the board's hosts whose path is that of an ad. */
export function linkedEntry(board: Board, url: URL, adPath: RegExp): ListingEntry | undefined {
  const path = board.hosts.includes(url.host) ? adPath.exec(url.pathname)?.[0] : undefined;
  return path ? pageEntry(url.origin + path) : undefined;
}

/** The values of a schema.org JobPosting that a feed holds. */
export function markedPosting(node: unknown): Posting {
  const candidate: Candidate = { node: isObject(node) ? node : {}, graph: new Map(), kind: 'feed', locator: '' };
  return postingOf(candidate);
}

/** An ad's entry: the ad itself if the feed has its text, else its page. */
export function feedOrPageEntry(fragment: Fragment, board: Board): ListingEntry {
  const { url, language } = fragment;
  return fragment.whole ? { url, language, fetch_url: board.url, fragment } : pageEntry(url);
}

export function unsupportedUrl(name: string): never {
  fail({ code: 'unsupported_url', message: `The URL does not name a ${name} board and ad` });
}

/** The listing of the board that an ad's own URL belongs to, for an ad that no listing has given. */
export function boardUrlOf(ad: AdAddress, name: BoardAdapterName): string {
  const board = recognizeBoard(ad.url);
  return board?.adapter.name === name ? board.url : unsupportedUrl(name);
}

/** The employer's name in the address of a page that the ATS hosts. */
export function firstSegment(url: string): string | undefined {
  const [, segment = ''] = new URL(url).pathname.split('/');
  return new URLSearchParams(`name=${segment.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('name') ?? undefined;
}

export function subdomainUnder(domain: RegExp): (url: string) => string | undefined {
  return (url) => {
    const { hostname } = new URL(url);
    return domain.test(hostname) ? hostname.split('.')[0] : undefined;
  };
}

export function readAdPage(ad: AdAddress): Steps<Reading> {
  return jobPage.read({ ...ad, fetch_url: isAdPage(ad) ? ad.fetch_url : pageEntry(ad.url).fetch_url });
}

/** Reads an ad by its source's API, or from its page if its listing said so or the API is barred. */
export function* readOrPage(ad: AdAddress, steps: () => Steps<Reading>): Steps<Reading> {
  if (isAdPage(ad)) return yield* readAdPage(ad);
  try {
    return yield* steps();
  } catch (error) {
    if (problemOf(error).code !== 'robots_disallowed') throw error;
    return yield* readAdPage(ad);
  }
}

export function boardAdapter(name: BoardAdapterName, list: Lister, read: Adapter['read']): Adapter {
  return { ...boardAdapterId(name), list: (url) => list(forceBoard(url, name)), read };
}

/** An adapter for a source whose listing links to pages. `idInPath` finds the id that an ad's URLs have in common. */
export function pageAdapter(name: BoardAdapterName, idInPath: RegExp, list: Lister): Adapter {
  return boardAdapter(name, list, function* (ad) {
    const reading = yield* readAdPage(ad);
    const source_id = idInPath.exec(new URL(ad.url).pathname)?.[1];
    if (reading.outcome !== 'open' || !reading.fragment.fields.title || !source_id) return reading;
    const { fragment } = reading;
    const others = fragment.annotations.filter(({ kind }) => kind !== 'source_id' && kind !== 'identifier');
    return {
      ...reading,
      fragment: { ...fragment, annotations: [...others, ...nameAnnotations(ad.url, { source_id })] },
    };
  });
}

/** An adapter for a source whose feed is also the way to read a single ad. */
export function feedAdapter(name: BoardAdapterName, list: Lister): Adapter {
  return boardAdapter(name, list, (ad) =>
    readOrPage(ad, function* () {
      const listing = yield* list(forceBoard(ad.fetch_url ?? boardUrlOf(ad, name), name));
      const entry = entryFor(ad, listing);
      // A listing that is never complete cannot say that an ad has gone, but the ad's page can.
      const needsPage = entry ? isAdPage(entry) : listing.error?.code === 'partial_listing';
      return needsPage ? yield* readAdPage(ad) : findInListing(ad, listing);
    }),
  );
}
