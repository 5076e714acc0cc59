import { decodeHTMLAttribute } from 'entities';
import type { Adapter } from '../adapter.js';
import { NO_LINKS } from '../lists/links.js';
import { readListPage, saysNoOpenings } from '../lists/list-page.js';
import { walkRows } from '../lists/rows.js';
import { fail, pageRequest } from '../responses.js';
import { withParameters } from '../urls.js';
import { linkedEntry, pageAdapter } from './ats.js';

/** The smallest that a tenant uses. */
const PAGE_SIZE = 10;
const AD_PATH = /^\/Vacancies\/(\d+)\/Description(?:\/\d+)?/i;

export const umantis: Adapter = pageAdapter('umantis', AD_PATH, (board) => {
  let table: string | undefined;
  let hasAds = false;
  return walkRows({
    request: ({ page }) => pageRequest(table ? withParameters(board.url, { [`tc${table}`]: `p${page}` }) : board.url),
    read(response) {
      const page = readListPage(board.url, response);
      // The table's state is JSON in an attribute.
      const html = decodeHTMLAttribute(page.outline.html);
      table ??= /(?:"TableNr"\s*:\s*"?|\btc(?=\d+=p\d))(\d+)/.exec(html)?.[1];
      const total = /"TableTotalLines"\s*:\s*"?(\d+)/.exec(html)?.[1];
      const ads = page.links.flatMap(({ url }) => linkedEntry(board, url, AD_PATH) ?? []);
      const entries = [...new Map(ads.map((ad) => [ad.url.split('/Description')[0], ad])).values()];
      hasAds ||= entries.length > 0;
      if (!hasAds && total === undefined && !saysNoOpenings(page)) fail(NO_LINKS);
      return { entries, total, isLast: entries.length < PAGE_SIZE };
    },
  });
});
