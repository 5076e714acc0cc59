import type { Adapter, Listing, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { feedEntry, listingOf } from '../listing.js';
import { firstOpenWay, publicPages } from '../lists/fallback.js';
import { dataAfter } from '../markup/script-data.js';
import { expectSuccess, jsonOf, jsonRequest, pageRequest, textOf } from '../responses.js';
import { linkOf, pageEntry, segmentAfter, withParameters } from '../urls.js';
import type { Place } from '../values/places.js';
import { adUrl, feedAdapter, firstSegment, idOf, pagesOrigin, rowsAt } from './ats.js';

function placeOf(located: unknown): Place {
  const address = at(located, 'address', 'postalAddress') ?? at(located, 'address');
  return {
    city: at(address, 'addressLocality'),
    region: at(address, 'addressRegion'),
    postal_code: at(address, 'postalCode'),
    country: at(address, 'addressCountry'),
    text: at(located, 'location'),
  };
}

function postingOf(job: unknown): Posting {
  const components = listOf(at(job, 'compensation', 'summaryComponents'));
  const pay = components.find((component) => at(component, 'compensationType') === 'Salary');
  return {
    title: at(job, 'title'),
    description: at(job, 'descriptionHtml') || at(job, 'descriptionPlain'),
    department: at(job, 'department'),
    locations: [job, ...listOf(at(job, 'secondaryLocations'))].map(placeOf),
    // `isRemote` is true of hybrid jobs too.
    workplace: at(job, 'workplaceType'),
    employment_types: at(job, 'employmentType'),
    salary: {
      from: 'compensation.summaryComponents',
      min: at(pay, 'minValue'),
      max: at(pay, 'maxValue'),
      currency: at(pay, 'currencyCode'),
      period: at(pay, 'interval'),
    },
    date_posted: at(job, 'publishedAt'),
  };
}

const nameOf = (board: Board): string => segmentAfter(board.url, 'job-board') ?? 'board';

function* listApi(board: Board): Steps<Listing> {
  const response = yield jsonRequest(withParameters(board.url, { includeCompensation: 'true' }));
  const jobs = rowsAt(response, jsonOf(response), 'jobs').filter((job) => at(job, 'isListed') !== false);
  const entries = jobs.map((job) => {
    const id = idOf(at(job, 'id') ?? linkOf(at(job, 'jobUrl'))?.pathname.split('/').at(-1));
    if (!id) return undefined;
    const url = adUrl(board, at(job, 'jobUrl'), `/${nameOf(board)}/${encodeURIComponent(id)}`);
    return feedEntry(postingFragment(postingOf(job), { url, kind: 'api', locator: `jobs[id=${id}]` }), board.url);
  });
  return listingOf(entries);
}

/** An employer can switch the API off. The board's page then still has its ads' ids. */
function* listPage(board: Board): Steps<Listing> {
  const url = `${pagesOrigin(board)}/${nameOf(board)}`;
  const response = yield pageRequest(url);
  expectSuccess(response);
  const data = dataAfter(textOf(response, 'html'), /__appData\s*=\s*/);
  const ids = rowsAt(response, data, 'jobBoard', 'jobPostings').map((job) => idOf(at(job, 'id')));
  return listingOf(ids.map((id) => (id ? pageEntry(`${url}/${encodeURIComponent(id)}`) : undefined)));
}

export const ashby: Adapter = {
  ...feedAdapter('ashby', (board) => firstOpenWay(listApi(board), publicPages(listPage(board)))),
  slugOf: firstSegment,
};
