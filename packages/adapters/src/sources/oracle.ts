import type { AdAddress, Adapter, Listing, ListingEntry, Reading, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { walkRows } from '../lists/rows.js';
import { closedReading, isGone, jsonOf, jsonRequest, openReading } from '../responses.js';
import { segmentAfter } from '../urls.js';
import { boardAdapter, boardUrlOf, idOf, rowsAt, unsupportedUrl } from './ats.js';

/** The largest that the API gives. */
const PAGE_SIZE = 200;
const BODY_PARTS = ['ExternalDescriptionStr', 'ExternalResponsibilitiesStr', 'ExternalQualificationsStr'];

const resource = (boardUrl: string, query: string): string =>
  `${new URL(boardUrl).origin}/hcmRestApi/resources/latest/${query}`;

function entryOf(boardUrl: string, id: string): ListingEntry & { fetch_url: string } {
  const finder = `ById;Id=${encodeURIComponent(id)}`;
  return {
    url: `${boardUrl}/job/${encodeURIComponent(id)}`,
    fetch_url: resource(boardUrl, `recruitingCEJobRequisitionDetails?onlyData=true&expand=all&finder=${finder}`),
  };
}

/** Past 10,000 ads the API answers as an empty board does, which the first page's total shows to be short. */
function list({ url }: Board): Steps<Listing> {
  const site = segmentAfter(url, 'sites') ?? unsupportedUrl('oracle');
  const query = 'recruitingCEJobRequisitions?onlyData=true&expand=requisitionList.secondaryLocations';
  return walkRows({
    request: ({ offset }) =>
      jsonRequest(resource(url, `${query}&finder=findReqs;siteNumber=${site},limit=${PAGE_SIZE},offset=${offset}`)),
    read(response) {
      const [result] = rowsAt(response, jsonOf(response), 'items');
      const ids = rowsAt(response, result, 'requisitionList').map((row) => idOf(at(row, 'Id')));
      return { entries: ids.map((id) => (id ? entryOf(url, id) : undefined)), total: at(result, 'TotalJobsCount') };
    },
  });
}

function postingOf(job: unknown): Posting {
  const others = listOf(at(job, 'secondaryLocations'));
  return {
    title: at(job, 'Title'),
    company: at(job, 'LegalEmployer'),
    description: BODY_PARTS.map((name) => at(job, name)),
    department: at(job, 'Department'),
    locations: [
      { text: at(job, 'PrimaryLocation'), text_country: at(job, 'PrimaryLocationCountry') },
      ...others.map((place) => ({ text: at(place, 'Name'), text_country: at(place, 'CountryCode') })),
    ],
    workplace: idOf(at(job, 'WorkplaceTypeCode'))?.replace('ORA_', ''),
    employment_types: at(job, 'JobSchedule'),
    date_posted: at(job, 'ExternalPostedStartDate') ?? at(job, 'PostedDate'),
    valid_through: at(job, 'ExternalPostedEndDate') ?? at(job, 'PostingEndDate'),
    source_id: at(job, 'Id'),
  };
}

function* read(ad: AdAddress): Steps<Reading> {
  const url =
    ad.fetch_url ??
    entryOf(boardUrlOf(ad, 'oracle'), segmentAfter(ad.url, 'job') ?? unsupportedUrl('oracle')).fetch_url;
  const response = yield jsonRequest(url);
  if (isGone(response)) return closedReading(ad, `status ${response.status}`);
  const [job] = rowsAt(response, jsonOf(response), 'items');
  if (!job) return { outcome: 'absent' };
  return openReading(postingFragment(postingOf(job), { url: ad.url, kind: 'api', locator: 'items[0]' }));
}

export const oracle: Adapter = boardAdapter('oracle', list, read);
