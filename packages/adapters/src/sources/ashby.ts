import type { Adapter } from '../adapter.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { feedEntry, listingOf } from '../listing.js';
import { jsonOf, jsonRequest } from '../responses.js';
import { linkOf, segmentAfter, withParameters } from '../urls.js';
import type { Place } from '../values/places.js';
import { adUrl, feedAdapter, idOf, rowsAt } from './ats.js';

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

export const ashby: Adapter = feedAdapter('ashby', function* (board) {
  const response = yield jsonRequest(withParameters(board.url, { includeCompensation: 'true' }));
  const jobs = rowsAt(response, jsonOf(response), 'jobs').filter((job) => at(job, 'isListed') !== false);
  const name = segmentAfter(board.url, 'job-board') ?? 'board';
  const entries = jobs.map((job) => {
    const id = idOf(at(job, 'id') ?? linkOf(at(job, 'jobUrl'))?.pathname.split('/').at(-1));
    if (!id) return undefined;
    const url = adUrl(board, at(job, 'jobUrl'), `/${name}/${encodeURIComponent(id)}`);
    return feedEntry(postingFragment(postingOf(job), { url, kind: 'api', locator: `jobs[id=${id}]` }), board.url);
  });
  return listingOf(entries);
});
