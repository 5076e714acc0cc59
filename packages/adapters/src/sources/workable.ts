import type { Adapter } from '../adapter.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { feedEntry, listingOf } from '../listing.js';
import { jsonOf, jsonRequest } from '../responses.js';
import { withParameters } from '../urls.js';
import type { Place } from '../values/places.js';
import { adUrl, feedAdapter, idOf, rowsAt } from './ats.js';

function placesOf(row: unknown): Place[] {
  const locations = listOf(at(row, 'locations'));
  return (locations.length > 0 ? locations : [row])
    .filter((location) => at(location, 'hidden') !== true)
    .map((location) => ({
      city: at(location, 'city'),
      region: at(location, 'region') ?? at(location, 'state'),
      country: at(location, 'countryCode') ?? at(location, 'country'),
    }));
}

/** An ad has one row for each of its locations. */
function postingOf(rows: unknown[], company: unknown): Posting {
  const first = (name: string): unknown => rows.map((row) => at(row, name)).find(Boolean);
  return {
    title: first('title'),
    company,
    description: first('description'),
    department: first('department'),
    locations: rows.flatMap(placesOf),
    workplace: first('telecommuting') === true ? 'remote' : undefined,
    employment_types: first('employment_type'),
    date_posted: first('published_on'),
  };
}

export const workable: Adapter = feedAdapter('workable', function* (board) {
  const response = yield jsonRequest(withParameters(board.url, { details: 'true' }));
  const account = jsonOf(response);
  const byCode = new Map<string | undefined, unknown[]>();
  for (const row of rowsAt(response, account, 'jobs')) {
    const code = idOf(at(row, 'shortcode'));
    if (!byCode.has(code)) byCode.set(code, []);
    byCode.get(code)?.push(row);
  }
  const entries = [...byCode].map(([code, rows]) => {
    if (!code) return undefined;
    const url = adUrl(board, at(rows[0], 'url'), `/j/${encodeURIComponent(code)}`);
    const context = { url, kind: 'api', locator: `jobs[shortcode=${code}]` };
    return feedEntry(postingFragment(postingOf(rows, at(account, 'name')), context), board.url);
  });
  return listingOf(entries);
});
