import type { AdAddress, Adapter, ListingEntry, SourceRequest } from '../adapter.js';
import { boardAdapterId, forceBoard } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf, parseJson } from '../json.js';
import { checkListingSize, shortListing, walkPages } from '../listing.js';
import { closedReading, fail, isGone, jsonOf, jsonRequest, openReading, textOf } from '../responses.js';
import { segmentAfter } from '../urls.js';
import { boardUrlOf, idOf, rowsAt, unsupportedUrl } from './ats.js';

/** More gives status 400. */
const PAGE_SIZE = 20;
/** Some tenants report no more than this, however many ads they have, and then repeat a page. */
const CAPPED_TOTAL = 2_000;
const AD_PATH = /\/(?:job(?:\/[^/]+)?|details)\/[^/_]*_[^/]+(?=\/apply|\/?$)/;

function pageRequest(url: string, offset: number): SourceRequest {
  return {
    url,
    method: 'POST',
    headers: { accept: 'application/json', 'content-type': 'application/json' },
    body: JSON.stringify({ appliedFacets: {}, limit: PAGE_SIZE, offset, searchText: '' }),
  };
}

function apiRoot(listingUrl: string): string {
  return listingUrl.replace(/\/jobs\/?(?:[?#].*)?$/, '');
}

function entryOf(path: string, listingUrl: string): ListingEntry {
  const { origin, host } = new URL(listingUrl);
  const tenant = segmentAfter(listingUrl, 'cxs');
  const site = apiRoot(listingUrl).split('/').at(-1);
  const pages = host.endsWith('.myworkdaysite.com') ? `/recruiting/${tenant}/${site}` : `/${site}`;
  return { url: new URL(origin + pages + path).href, fetch_url: new URL(apiRoot(listingUrl) + path).href };
}

function detailUrl(ad: AdAddress): string {
  const root = apiRoot(boardUrlOf(ad, 'workday'));
  const path = AD_PATH.exec(new URL(ad.url).pathname)?.[0] ?? unsupportedUrl('workday');
  return root + path.replace(/^\/details\//, '/job/');
}

function postingOf(detail: unknown): Posting {
  const info = at(detail, 'jobPostingInfo');
  return {
    title: at(info, 'title'),
    company: at(detail, 'hiringOrganization', 'name'),
    description: at(info, 'jobDescription'),
    locations: [at(info, 'location'), ...listOf(at(info, 'additionalLocations'))].map((text) => ({ text })),
    workplace: at(info, 'remoteType'),
    employment_types: at(info, 'timeType'),
    date_posted: at(info, 'startDate'),
    valid_through: at(info, 'endDate'),
  };
}

export const workday: Adapter = {
  ...boardAdapterId('workday'),

  list: (url) =>
    walkPages(function* (entries) {
      const board = forceBoard(url, 'workday');
      const seen = new Set<string | undefined>();
      let total = 0;
      for (let offset = 0; ; ) {
        const response = yield pageRequest(board.url, offset);
        const page = jsonOf(response);
        const rows = rowsAt(response, page, 'jobPostings');
        // Later pages may say 0.
        total = Math.max(total, Number(idOf(at(page, 'total'))) || 0);
        const before = seen.size;
        for (const row of rows) {
          const path = at(row, 'externalPath');
          seen.add(idOf(path) ?? idOf(listOf(at(row, 'bulletFields'))[0]));
          entries.push(typeof path === 'string' && path.startsWith('/') ? entryOf(path, board.url) : undefined);
        }
        offset += rows.length;
        checkListingSize(offset);
        if (rows.length > 0 && seen.size === before) {
          fail({ code: 'short_listing', message: `The listing repeats a page after ${seen.size} ads` });
        }
        // With no total, or one that may be the cap, only a page that is not full proves the end.
        const trusted = total > 0 && total !== CAPPED_TOTAL;
        if (rows.length === 0 || (offset >= total && (trusted || rows.length < PAGE_SIZE))) break;
      }
      const shortfall = shortListing(seen.size, total);
      if (shortfall) fail(shortfall);
    }),

  *read(ad) {
    const response = yield jsonRequest(ad.fetch_url ?? detailUrl(ad));
    if (isGone(response)) return closedReading(ad, `status ${response.status}`);
    if (response.status === 403 && at(parseJson(textOf(response)), 'errorCode') === 'S22') {
      return closedReading(ad, 'status 403, errorCode S22');
    }
    const context = { url: ad.url, kind: 'api', locator: 'jobPostingInfo' };
    return openReading(postingFragment(postingOf(jsonOf(response)), context));
  },
};
