import type { Adapter } from '../adapter.js';
import { walkLinks } from '../lists/links.js';
import { pageEntry, withParameters } from '../urls.js';
import { boardAdapter, linkedEntry } from './ats.js';
import { jobPage } from './job-page.js';

/** Without this a page is only the frame around its content. */
const framed = (url: string): string => withParameters(url, { in_iframe: 1 });

export const icims: Adapter = boardAdapter(
  'icims',
  (board) =>
    walkLinks(board.url, {
      entryOf({ url }) {
        const ad = linkedEntry(board, url, /^\/jobs\/\d+\/(?:[^/]+\/)?job$/);
        return ad && pageEntry(ad.url, framed(ad.url));
      },
      pageUrl: (url) => withParameters(board.url, { pr: url.searchParams.get('pr') ?? 0 }),
    }),
  (ad) => jobPage.read({ ...ad, ...pageEntry(ad.url, framed(ad.url)) }),
);
