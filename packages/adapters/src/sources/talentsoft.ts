import type { Adapter, ListingEntry } from '../adapter.js';
import { problemOf } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { walkPages } from '../listing.js';
import { addItems, PARTIAL_FEED } from '../lists/feeds.js';
import { readListPage, statedCount } from '../lists/list-page.js';
import { fail, pageRequest } from '../responses.js';
import { readLine } from '../values/text.js';
import { adUrl, feedAdapter, feedOrPageEntry } from './ats.js';

/** Titles start with the ad's reference, as in "2025-15918 - Comptable". */
const REFERENCE = /^([A-Z_-]*\d{4}-\d+) ?[-–:]? /;

function entryOf(board: Board, link: URL, item: unknown): ListingEntry {
  const title = readLine(at(item, 'title'));
  const source_id = REFERENCE.exec(title ?? '')?.[1];
  const posting: Posting = {
    title: title?.replace(REFERENCE, ''),
    description: at(item, 'description'),
    // The contract shares this element with the job family, which is no employment type and so drops out.
    employment_types: at(item, 'category'),
    date_posted: at(item, 'pubdate'),
    source_id,
  };
  const url = adUrl(board, link.href, link.pathname + link.search);
  return feedOrPageEntry(postingFragment(posting, { url, kind: 'feed', locator: `item[ref=${source_id}]` }), board);
}

export const talentsoft: Adapter = feedAdapter('talentsoft', (board) =>
  walkPages(function* (entries) {
    yield* addItems(entries, board.url, (link, item) => entryOf(board, link, item));
    // The feed does not say that it is whole, but the site's own list says how many ads there are.
    const url = new URL(`/offre-de-emploi/liste-offres.aspx${new URL(board.url).search}`, board.url).href;
    let total: number | undefined;
    try {
      total = statedCount(readListPage(url, yield pageRequest(url)));
    } catch (error) {
      if (problemOf(error).code === 'rate_limited') throw error;
    }
    if (total !== entries.length) fail(PARTIAL_FEED);
  }),
);
