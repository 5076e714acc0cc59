// An employer's site may leave its ads to an ATS. The site stays the source, and the ATS's adapter does the reading.
import type { AdAddress, Adapter, Listing, Steps } from '../adapter.js';
import { type Board, type BoardAdapterName, forceBoard, isVendorHost, recognizeAts } from '../boards.js';
import { attempt } from '../lists/fallback.js';
import type { ListPage } from '../lists/list-page.js';
import { isAdPage, linkOf, pageEntry } from '../urls.js';
import { unsupportedUrl } from './ats.js';
import { ATS_ADAPTERS } from './ats-adapters.js';
import { jobPage } from './job-page.js';

const ADDRESS = /(?:https?:)?\/\/[\w.-]{4,200}(?::\d+)?(?:[/?][^\s"'<>\\)]{0,500})?/g;
/** What gives away an ATS that serves the employer's own host. */
const OWN_HOST_MARKS: [BoardAdapterName, RegExp][] = [
  ['successfactors', /rmkcdn\.successfactors\.com/],
  ['teamtailor', /teamtailor-cdn\.com/],
  ['umantis', /href=["']\/Vacancies\/\d+\/Description/],
  ['rexx', /joboffer_container/],
];

function adapterOf(board: Board | undefined): Adapter | undefined {
  return ATS_ADAPTERS.find(({ name }) => name === board?.adapter.name);
}

function atsOf(ad: AdAddress): Adapter | undefined {
  return adapterOf(recognizeAts(ad.fetch_url ?? ad.url));
}

/** The boards that a page embeds or links to, also from its scripts. */
export function boardsOn({ url, outline }: ListPage): Board[] {
  const html = outline.html.replaceAll('\\/', '/').replaceAll('&amp;', '&');
  const boards = new Map<string, Board>();
  for (const address of new Set([url, ...(html.match(ADDRESS) ?? [])])) {
    const host = URL.parse(address, url)?.host ?? '';
    const link = isVendorHost(host) || host === new URL(url).host ? linkOf(address, url) : undefined;
    const board = link && recognizeAts(link.href);
    // One board may be linked in several languages.
    const key = board?.url.toLowerCase().replace(/\?lang(?:uage)?=\w+$/, '');
    if (board && key && !boards.has(key)) boards.set(key, board);
  }
  return [...boards.values()];
}

function* listAts(board: Board): Steps<Listing> {
  const listing = yield* attempt(adapterOf(board)?.list?.(board.url) ?? unsupportedUrl(board.adapter.name));
  // On the employer's own host, nothing tells the reading device which ATS it is, so the ad's page is read.
  const entries = listing.entries.map((entry) => (atsOf(entry) || isAdPage(entry) ? entry : pageEntry(entry.url)));
  return { ...listing, entries };
}

/** The listing of the one ATS behind a page, if there is one. */
export function* listBehind(page: ListPage): Steps<Listing | undefined> {
  const [marked] = OWN_HOST_MARKS.find(([, mark]) => mark.test(page.outline.html)) ?? [];
  if (marked) {
    const listing = yield* listAts(forceBoard(page.url, marked));
    const isMistaken =
      listing.entries.length === 0 &&
      /not_found|unexpected_format|robots_disallowed|empty_listing/.test(listing.error?.code ?? '');
    if (!isMistaken) return listing;
  }
  const [board, another] = boardsOn(page);
  return board && !another ? yield* listAts(board) : undefined;
}

/** Reads an ad of a site: from its page, or as its ATS has it. */
export const siteReader: Pick<Adapter, 'read' | 'slugOf'> = {
  read: (ad) => (atsOf(ad) ?? jobPage).read(ad),
  slugOf: (url) => atsOf({ url })?.slugOf?.(url),
};
