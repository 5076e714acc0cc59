import {
  type Adapter,
  type ListingEntry,
  type Problem,
  problemOf,
  type SourceResponse,
  type Steps,
} from '../adapter.js';
import { boardAdapterId, forceBoard } from '../boards.js';
import { walkPages } from '../listing.js';
import { isClosedWay } from '../lists/fallback.js';
import { type Feed, PARTIAL_FEED, readFeed, walkFeed } from '../lists/feeds.js';
import { LinkedAds } from '../lists/links.js';
import type { ListPage, PageLink } from '../lists/list-page.js';
import { JOB_WORDS, LIST_PATH } from '../page/job-words.js';
import { readJobPage } from '../page/read-job-page.js';
import { HOME_PATH } from '../page/redirects.js';
import { fail, pageRequest } from '../responses.js';
import { identityOf } from '../urls.js';
import { boardsOn, listBehind, siteReader } from './hand-over.js';
import { SiteScope } from './site-scope.js';

type Entries = (ListingEntry | undefined)[];

/** How many links away from the source's page a list may be. Further pages of one list do not count. */
const MAX_DEPTH = 2;
const MAX_LISTS = 50;
/** Without a fragment every link is fetched to see if it is an ad. */
const MAX_UNSURE_LINKS = 5_000;

const SENT_HOME: Problem = {
  code: 'partial_listing',
  message: 'The page redirects to the home page, which may show only some ads',
};

const siteOf = (host: string): string => host.replace(/^www\./, '');

/** Walks an employer's site from one page: the ads that it links to, its further pages, and the lists it leads to. */
class SiteWalk {
  private readonly scope: SiteScope;
  private readonly ads: LinkedAds;
  /** With how many links away each is. A map is walked in order, and takes additions meanwhile. */
  private readonly lists = new Map<string, number>();
  private depth = 0;

  constructor(
    private readonly entries: Entries,
    private readonly url: string,
  ) {
    this.scope = new SiteScope(url);
    this.ads = new LinkedAds(entries, { entryOf: (link, page) => this.entryOf(link, page) });
  }

  *run(response: SourceResponse): Steps<void> {
    const first = yield* this.ads.open(this.url, response);
    if (!first || (yield* this.handOver(first))) return;
    yield* this.ads.follow(first);
    let isHandedOver = false;
    for (const [url, depth] of this.lists) {
      this.depth = depth;
      const page = yield* this.openList(url);
      if (!page) continue;
      // An ad's address may look like a list's, as "head-of-careers" does.
      if (readJobPage({ url, html: page.outline.html }).fields.title) this.ads.add({ url });
      else if (!isHandedOver && (yield* this.handOver(page))) isHandedOver = true;
      else yield* this.ads.follow(page);
    }
    const boards = this.ads.size === 0 && !isHandedOver ? boardsOn(first).map(({ url }) => url) : [];
    if (boards.length > 1)
      fail({ code: 'several_boards', message: `Add each board that the page links to: ${boards.join(', ')}` });
    if (!isHandedOver || this.ads.size > 0) this.ads.checkComplete();
    const [asked, landed] = [new URL(this.url), new URL(first.url)];
    const isSentHome =
      siteOf(asked.host) === siteOf(landed.host) && HOME_PATH.test(landed.pathname) && !HOME_PATH.test(asked.pathname);
    if (isSentHome && this.lists.size === 0) fail(SENT_HOME);
  }

  /** A link in a menu may be dead or forbidden, and the board none the poorer. */
  private *openList(url: string): Steps<ListPage | undefined> {
    try {
      return yield* this.ads.open(url);
    } catch (error) {
      if (isClosedWay(problemOf(error)) && this.ads.size > 0) return undefined;
      throw error;
    }
  }

  /** A page that has the ads which the fragment asks for is read itself, whatever else it links to. */
  private *handOver(page: ListPage): Steps<boolean> {
    const isOwnAd = ({ url }: PageLink): boolean => this.isOnSite(url, page) && Boolean(this.scope.entryOf(url));
    const listing = this.scope.fragment && page.links.some(isOwnAd) ? undefined : yield* listBehind(page);
    for (const entry of listing?.entries ?? []) this.entries.push(entry);
    if (listing?.error) fail(listing.error);
    return listing !== undefined;
  }

  private isOnSite({ host }: URL, page: ListPage): boolean {
    return [this.url, page.url].some((url) => `.${host}`.endsWith(`.${siteOf(new URL(url).host)}`));
  }

  private entryOf({ url, isChrome }: PageLink, page: ListPage): ListingEntry | undefined {
    const { scope, lists } = this;
    if (!this.isOnSite(url, page) || [page.url, this.url].some((own) => identityOf(own) === identityOf(url.href)))
      return undefined;
    const entry = scope.entryOf(url);
    if (entry && scope.fragment) return isChrome && !/\d/.test(url.pathname + url.search) ? undefined : entry;

    const isNamedList =
      LIST_PATH.test(url.pathname) && JOB_WORDS.test(url.pathname) && !/\d/.test(url.search + url.hash);
    // With a fragment, the other pages below the source's are no ads, and so may be lists, as one for each team.
    const below = new URL(this.url).pathname.replace(/\/?$/, '/');
    const isBelow =
      scope.fragment !== '' &&
      below !== '/' &&
      url.pathname.startsWith(below) &&
      !/\.\w{3,4}$/.test(url.pathname.replace(/\.(?:html?|php)$/, ''));
    if (isNamedList || isBelow) {
      const address = url.origin + url.pathname;
      if (this.depth < MAX_DEPTH && !lists.has(address)) lists.set(address, this.depth + 1);
      if (lists.size > MAX_LISTS) fail({ code: 'too_large', message: `The site has over ${MAX_LISTS} lists` });
      return undefined;
    }
    if (entry && this.ads.size >= MAX_UNSURE_LINKS) {
      fail({
        code: 'too_large',
        message: `The pages have over ${MAX_UNSURE_LINKS} links. Say which are ads with a fragment`,
      });
    }
    return isChrome || (url.pathname === '/' && !url.search) ? undefined : entry;
  }
}

function* addFeed(entries: Entries, url: string, feed: Feed): Steps<void> {
  const scope = new SiteScope(url);
  const isWhole = yield* walkFeed(feed, ({ link }) => {
    const entry = link && scope.entryOf(link);
    if (entry || !link) entries.push(entry);
  });
  if (!isWhole) fail(PARTIAL_FEED);
}

/** Adds the ads of a careers page or a feed. */
export function* addCareers(entries: Entries, url: string, given?: SourceResponse): Steps<void> {
  const response = given ?? (yield pageRequest(url.replace(/#.*/, '')));
  const feed = response.status === 200 ? readFeed(response) : undefined;
  yield* feed ? addFeed(entries, url, feed) : new SiteWalk(entries, url).run(response);
}

export const careers: Adapter = {
  ...boardAdapterId('careers'),
  list: (url) => walkPages((entries) => addCareers(entries, forceBoard(url, 'careers').url)),
  ...siteReader,
};
