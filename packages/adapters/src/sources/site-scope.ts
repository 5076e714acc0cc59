import type { AdAddress } from '../adapter.js';
import { pageEntry } from '../urls.js';

const NOT_A_PAGE = /\.(?:pdf|docx?|xlsx?|jpe?g|png|gif|svg|webp|mp4|zip|xml|rss|atom|json|css|js)$/i;
const NAMES_ONE_AD = /\d|(?:id|job|slug|ref)=/i;

/** Which of a site's pages are its ads. The fragment of a source's URL is what each ad's URL contains. */
export class SiteScope {
  readonly fragment: string;

  constructor(boardUrl: string) {
    this.fragment = new URL(boardUrl).hash.slice(1);
  }

  /** Without a fragment any page may be an ad, and only its markup can say. */
  entryOf({ href, pathname, search, hash }: URL): AdAddress | undefined {
    if (NOT_A_PAGE.test(pathname) || !href.includes(this.fragment)) return undefined;
    if (!this.fragment) return { url: href };
    // `/jobs/` and `/jobs/?team=sales` contain `/jobs/`, and are the list.
    const isList = pathname.replace(/\/(?:index\.\w+)?$/, '').endsWith(this.fragment.replace(/\/$/, ''));
    return isList && !NAMES_ONE_AD.test(search + hash) ? undefined : pageEntry(href);
  }
}
