import type { AdAddress, Adapter, ListingEntry } from '../adapter.js';
import { boardAdapterId, forceBoard } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf, parseJson } from '../json.js';
import { walkPages } from '../listing.js';
import { closedReading, isGone, jsonOf, jsonRequest, openReading, textOf } from '../responses.js';
import { segmentAfter } from '../urls.js';
import { boardUrlOf, idOf, unsupportedUrl } from './ats.js';
import { addQuery } from './workday-query.js';

const AD_PATH = /\/(?:job(?:\/[^/]+)?|details)\/[^/_]*_[^/]+(?=\/apply|\/?$)/;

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

function postingOf(detail: unknown, url: string): Posting {
  const info = at(detail, 'jobPostingInfo');
  const id = idOf(at(info, 'jobReqId'));
  const country = at(info, 'jobRequisitionLocation', 'country') ?? at(info, 'country');
  const main = { text: at(info, 'location'), text_country: at(country, 'alpha2Code') ?? at(country, 'descriptor') };
  return {
    title: at(info, 'title'),
    company: at(detail, 'hiringOrganization', 'name'),
    description: at(info, 'jobDescription'),
    locations: [main, ...listOf(at(info, 'additionalLocations')).map((text) => ({ text }))],
    workplace: at(info, 'remoteType'),
    employment_types: at(info, 'timeType'),
    date_posted: at(info, 'startDate'),
    valid_through: at(info, 'endDate'),
    // On this host every tenant counts its requisitions by itself.
    source_id: id && url.includes('.myworkdaysite.com/') ? `${segmentAfter(url, 'recruiting')}/${id}` : id,
  };
}

export const workday: Adapter = {
  ...boardAdapterId('workday'),

  list: (url) =>
    walkPages((entries) => {
      const board = forceBoard(url, 'workday');
      return addQuery({ url: board.url, entries, entryOf: (path) => entryOf(path, board.url) });
    }),

  *read(ad) {
    const response = yield jsonRequest(ad.fetch_url ?? detailUrl(ad));
    if (isGone(response)) return closedReading(ad, `status ${response.status}`);
    if (response.status === 403 && at(parseJson(textOf(response)), 'errorCode') === 'S22') {
      return closedReading(ad, 'status 403, errorCode S22');
    }
    const context = { url: ad.url, kind: 'api', locator: 'jobPostingInfo' };
    return openReading(postingFragment(postingOf(jsonOf(response), ad.url), context));
  },
};
