import type { Adapter, Listing, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { listingOf, shortListing } from '../listing.js';
import { firstOpenWay } from '../lists/fallback.js';
import { countOf } from '../lists/rows.js';
import { dataAfter } from '../markup/script-data.js';
import { expectSuccess, jsonOf, jsonRequest, pageRequest, textOf } from '../responses.js';
import { linkOf, pageEntry } from '../urls.js';
import { adUrl, feedAdapter, feedOrPageEntry, idOf, markedPosting, pagesOrigin, rowsAt } from './ats.js';

function* listFeed(board: Board): Steps<Listing> {
  const response = yield jsonRequest(board.url);
  const feed = jsonOf(response);
  const entries = rowsAt(response, feed, 'dataFeedElement').map((element) => {
    const item = at(element, 'item');
    const link = linkOf(at(item, 'url'), board.url);
    if (!link) return undefined;
    const source_id = idOf(at(item, 'identifier', 'value'));
    const context = { url: adUrl(board, link.href, link.pathname), kind: 'feed', locator: `item[id=${source_id}]` };
    return feedOrPageEntry(postingFragment({ ...markedPosting(item), source_id }, context), board);
  });
  const total = countOf(at(feed, 'numberOfItems'));
  const uncounted = { code: 'partial_listing', message: 'The feed does not say how many ads there are' };
  return listingOf(entries, total === undefined ? uncounted : shortListing(entries.length, total));
}

/** The older boards have no feed, and hold all their ads' ids in a script. */
function* listOlder(board: Board): Steps<Listing> {
  const origin = pagesOrigin(board);
  const response = yield pageRequest(`${origin}/`);
  expectSuccess(response);
  const ids = dataAfter(textOf(response, 'html'), /complete_job_id_list\s*=\s*(?:\w+\s*=\s*)?/);
  const entries = rowsAt(response, ids).map((id) => (countOf(id) ? pageEntry(`${origin}/job/${id}`) : undefined));
  return listingOf(entries);
}

export const softgarden: Adapter = feedAdapter('softgarden', (board) =>
  board.url.endsWith('.json') ? firstOpenWay(listFeed(board), listOlder(board)) : listOlder(board),
);
