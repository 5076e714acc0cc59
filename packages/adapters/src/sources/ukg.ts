import type { AdAddress, Adapter, Listing, Reading, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { countOf, walkRows } from '../lists/rows.js';
import { dataAfter } from '../markup/script-data.js';
import { closedReading, jsonOf, openReading, pageRequest, postRequest, textOf } from '../responses.js';
import { withParameters } from '../urls.js';
import { boardAdapter, idOf, rowsAt } from './ats.js';
import { readPageResponse } from './job-page.js';

const PAGE_SIZE = 50;
const NEWEST_FIRST = [{ Value: 'postedDateDesc', PropertyName: 'PostedDate', Ascending: false }];
/** By `JobLocationType`. */
const WORKPLACES = ['hybrid', 'onsite', 'remote'];

function list({ url }: Board): Steps<Listing> {
  return walkRows({
    request: ({ offset }) =>
      postRequest(`${url}/JobBoardView/LoadSearchResults`, {
        opportunitySearch: { Top: PAGE_SIZE, Skip: offset, QueryString: '', OrderBy: NEWEST_FIRST, Filters: [] },
      }),
    read(response) {
      const page = jsonOf(response);
      const ids = rowsAt(response, page, 'opportunities').map((row) => idOf(at(row, 'Id')));
      const pages = ids.map((id) => id && withParameters(`${url}/OpportunityDetail`, { opportunityId: id }));
      const entries = pages.map((page) => (page ? { url: page, fetch_url: page } : undefined));
      return { entries, total: at(page, 'totalCount') };
    },
    emptyMayBeUnknown: true,
  });
}

function postingOf(job: unknown): Posting {
  return {
    title: at(job, 'Title'),
    description: at(job, 'Description'),
    department: at(job, 'JobCategoryName'),
    locations: listOf(at(job, 'Locations')).map((place) => ({
      city: at(place, 'Address', 'City'),
      region: at(place, 'Address', 'State', 'Name') ?? at(place, 'Address', 'State', 'Code'),
      postal_code: at(place, 'Address', 'PostalCode'),
      country: at(place, 'Address', 'Country', 'Code') ?? at(place, 'Address', 'Country', 'Name'),
      text: at(place, 'LocalizedDescription'),
    })),
    workplace: WORKPLACES[countOf(at(job, 'JobLocationType')) ?? -1],
    employment_types: at(job, 'FullTime') === true ? 'full_time' : undefined,
    date_posted: at(job, 'PostedDate'),
    source_id: at(job, 'Id'),
  };
}

function* read(ad: AdAddress): Steps<Reading> {
  const response = yield pageRequest(ad.url);
  const job = response.status === 200 && dataAfter(textOf(response, 'html'), /CandidateOpportunityDetail\(\s*/);
  if (!job) return readPageResponse(ad, response);
  if (at(job, 'OpportunityIsClosed') === true) return closedReading(ad, 'OpportunityIsClosed: true');
  return openReading(
    postingFragment(postingOf(job), { url: ad.url, kind: 'script', locator: 'CandidateOpportunityDetail' }),
  );
}

export const ukg: Adapter = boardAdapter('ukg', list, read);
