import type { Listing, ListingEntry, Problem, SourceResponse, Steps } from '../adapter.js';
import { checkListingSize, shortListing, walkPages } from '../listing.js';
import { fail, pageRequest } from '../responses.js';
import { identityOf } from '../urls.js';
import { type ListPage, type PageLink, readListPage, saysNoOpenings, statedCount, statedPlace } from './list-page.js';

export const MAX_LIST_PAGES = 200;

export const NO_LINKS: Problem = {
  code: 'empty_listing',
  message: 'The page links to no ad, and does not say that there are none. Its list may need a script',
};

export interface LinksWalk {
  /** The ad that a link leads to, if it is one. */
  entryOf(link: PageLink, page: ListPage): ListingEntry | undefined;
  /** The address of a further page as it must be asked for. */
  pageUrl?(url: URL): string;
  /** How many ads the page says there are, if not in words. */
  total?(page: ListPage): number | undefined;
  /** Why the pages cannot be known to be all, where the source gives no total. */
  unsure?(last: ListPage): Problem | undefined;
}

/** The addresses of a list's further pages. One that is a page's next has that page's ads. */
type Further = Map<string, string | undefined>;

/** Collects the ads that pages link to, and judges whether they are all. */
export class LinkedAds {
  private readonly ads = new Set<string | undefined>();
  private readonly pages = new Set<string>();
  private total: number | undefined;
  private reached = { page: 0, pages: 0 };
  /** Why there may be more ads than the pages gave. Only a total outweighs it. */
  private doubt: string | undefined;
  private saysNone = false;
  private last: ListPage | undefined;

  constructor(
    private readonly entries: (ListingEntry | undefined)[],
    private readonly walk: LinksWalk,
  ) {}

  get size(): number {
    return this.ads.size;
  }

  /** Undefined for a page that was read before. */
  *open(url: string, given?: SourceResponse): Steps<ListPage | undefined> {
    const address = url.replace(/#.*/, '');
    if (this.pages.has(address)) return undefined;
    if (this.pages.size === MAX_LIST_PAGES)
      fail({ code: 'too_large', message: `The list has over ${MAX_LIST_PAGES} pages` });
    this.pages.add(address);
    return readListPage(address, given ?? (yield pageRequest(address)));
  }

  add(entry: ListingEntry): void {
    const identity = identityOf(entry.url);
    if (!this.ads.has(identity)) this.entries.push(entry);
    checkListingSize(this.ads.add(identity).size);
  }

  /** Takes the ads of a page and of all its further pages. */
  *follow(first: ListPage): Steps<void> {
    const further: Further = new Map();
    this.take(first, further);
    for (const [url, before] of further) {
      const page = yield* this.open(url);
      const ads = page && this.take(page, further);
      if (ads && ads === before) this.doubt ??= 'The next page repeats the one before it';
      if (ads === '' && page?.isShell && !saysNoOpenings(page))
        this.doubt ??= 'A further page is blank, or needs a script';
    }
  }

  /** Throws unless the pages showed that these ads are all. */
  checkComplete(): void {
    const { size, total, last } = this;
    const { page, pages } = this.reached;
    const missed = page < pages ? `The list ends at page ${page} of ${pages}` : undefined;
    const doubt = total && size >= total ? undefined : (this.doubt ?? missed);
    const problem =
      shortListing(size, total) ??
      (doubt ? { code: 'short_listing', message: doubt } : undefined) ??
      (size === 0 && total !== 0 && !this.saysNone ? NO_LINKS : undefined) ??
      (total === undefined && last ? this.walk.unsure?.(last) : undefined);
    if (problem) fail(problem);
  }

  /** Returns the page's ads as one text, to compare pages by. */
  private take(page: ListPage, further: Further): string {
    const { host } = new URL(page.url);
    let ads = '';
    for (const link of page.links) {
      const entry = link.isPaging ? undefined : this.walk.entryOf(link, page);
      if (!entry) continue;
      this.add(entry);
      ads += `${entry.url} `;
    }
    for (const { url, isNext } of page.links.filter((link) => link.isPaging && link.url.host === host)) {
      const address = this.walk.pageUrl?.(url) ?? url.href;
      further.set(address, further.get(address) ?? (isNext ? ads : undefined));
    }
    const place = statedPlace(page);
    if (place.page > this.reached.page) this.reached = place;
    const stated = this.walk.total?.(page) ?? statedCount(page);
    if (stated !== undefined) this.total = Math.max(this.total ?? 0, stated);
    // A last page may show its "next" button without a link.
    if (page.hasMore && !page.links.some(({ isPaging }) => isPaging))
      this.doubt ??= 'The page has more ads behind a button';
    if (page.isCutOff) this.doubt ??= 'The page breaks off before its end';
    this.saysNone ||= this.size === 0 && saysNoOpenings(page);
    this.last = page;
    return ads;
  }
}

/** Lists the ads that a page and its further pages link to. */
export function walkLinks(url: string, walk: LinksWalk): Steps<Listing> {
  return walkPages(function* (entries) {
    const ads = new LinkedAds(entries, walk);
    const first = yield* ads.open(url);
    if (first) yield* ads.follow(first);
    ads.checkComplete();
  });
}
