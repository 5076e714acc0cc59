import type { AdAddress, Adapter, Listing, Reading, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { listingOf, shortListing } from '../listing.js';
import { countOf } from '../lists/rows.js';
import { closedReading, isGone, jsonOf, jsonRequest, openReading } from '../responses.js';
import { segmentAfter } from '../urls.js';
import { boardAdapter, expectTenant, idOf, pagesOrigin, rowsAt, subdomainUnder, unsupportedUrl } from './ats.js';

const VENDOR_SITE = /^(?:www\.)?bamboohr\.com$/;
/** By `locationType`. `isRemote` is always null. */
const WORKPLACES = ['onsite', 'remote', 'hybrid'];

function* list(board: Board): Steps<Listing> {
  const response = expectTenant(yield jsonRequest(board.url), VENDOR_SITE);
  const reply = jsonOf(response);
  const entries = rowsAt(response, reply, 'result').map((job) => {
    const id = idOf(at(job, 'id'));
    const url = id && `${pagesOrigin(board)}/careers/${encodeURIComponent(id)}`;
    return url ? { url, fetch_url: `${url}/detail` } : undefined;
  });
  return listingOf(entries, shortListing(entries.length, countOf(at(reply, 'meta', 'totalCount'))));
}

function postingOf(job: unknown): Posting {
  const part = (...names: string[]): unknown =>
    ['location', 'atsLocation'].flatMap((place) => names.map((name) => at(job, place, name))).find(Boolean);
  return {
    title: at(job, 'jobOpeningName'),
    description: at(job, 'description'),
    department: at(job, 'departmentLabel'),
    locations: [
      {
        city: part('city'),
        region: part('state', 'province'),
        postal_code: part('postalCode'),
        country: part('addressCountry', 'country'),
      },
    ],
    workplace: WORKPLACES[countOf(at(job, 'locationType')) ?? -1],
    employment_types: at(job, 'employmentStatusLabel'),
    salary: { from: 'compensation', amount: at(job, 'compensation') },
    date_posted: at(job, 'datePosted'),
  };
}

function* read(ad: AdAddress): Steps<Reading> {
  const url =
    ad.fetch_url ??
    new URL(`/careers/${segmentAfter(ad.url, 'careers') ?? unsupportedUrl('bamboohr')}/detail`, ad.url).href;
  const response = expectTenant(yield jsonRequest(url), VENDOR_SITE);
  if (isGone(response)) return closedReading(ad, `status ${response.status}`);
  const job = at(jsonOf(response), 'result', 'jobOpening');
  const status = idOf(at(job, 'jobOpeningStatus')) ?? '';
  if (/^(?:filled|cancell?ed|closed)$/i.test(status)) return closedReading(ad, `jobOpeningStatus: ${status}`);
  return openReading(postingFragment(postingOf(job), { url: ad.url, kind: 'api', locator: 'result.jobOpening' }));
}

export const bamboohr: Adapter = {
  ...boardAdapter('bamboohr', list, read),
  slugOf: subdomainUnder(/\.bamboohr\.com$/),
};
