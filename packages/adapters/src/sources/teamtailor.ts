import type { Adapter, ListingEntry } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { walkPages } from '../listing.js';
import { addItems } from '../lists/feeds.js';
import { adUrl, feedAdapter, feedOrPageEntry, markedPosting, subdomainUnder } from './ats.js';

function entryOf(board: Board, link: URL, item: unknown): ListingEntry {
  const marked = markedPosting(at(item, '_jobposting'));
  const source_id = /\/jobs\/(\d+)/.exec(link.pathname)?.[1];
  const posting: Posting = {
    ...marked,
    title: marked.title ?? at(item, 'title'),
    description: at(item, 'content_html') || marked.description,
    // The region is the employer's own grouping of its offices, such as a sales region.
    locations: marked.locations?.map((place) => ({ ...place, region: undefined })),
    date_posted: marked.date_posted ?? at(item, 'date_published'),
    source_id,
  };
  const context = { url: adUrl(board, link.href, link.pathname), kind: 'feed', locator: `items[id=${source_id}]` };
  return feedOrPageEntry(postingFragment(posting, context), board);
}

export const teamtailor: Adapter = {
  ...feedAdapter('teamtailor', (board) =>
    walkPages((entries) => addItems(entries, board.url, (link, item) => entryOf(board, link, item))),
  ),
  slugOf: subdomainUnder(/\.teamtailor\.com$/),
};
