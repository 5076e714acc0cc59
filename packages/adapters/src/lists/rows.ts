import type { Listing, ListingEntry, SourceRequest, SourceResponse, Steps } from '../adapter.js';
import { checkListingSize, shortListing, walkPages } from '../listing.js';
import { fail } from '../responses.js';

export interface RowsPage {
  /** One for each row, and undefined for a row that cannot be read. */
  entries: (ListingEntry | undefined)[];
  /** How many ads the source says that it has. */
  total?: unknown;
  /** Without a total: the source says that this page is its last. */
  isLast?: boolean;
}

export interface RowsWalk {
  /** Pages count from 1. */
  request(at: { offset: number; page: number }): SourceRequest;
  read(response: SourceResponse): RowsPage;
  /** The source answers for an unknown board as for an empty one. */
  emptyMayBeUnknown?: boolean;
}

export function countOf(value: unknown): number | undefined {
  return /^\d+$/.test(typeof value === 'string' || typeof value === 'number' ? String(value) : '')
    ? Number(value)
    : undefined;
}

/** Adds a source's rows page by page. It throws unless they come to its total, or end with an empty or a last page. */
export function* addRows(entries: RowsPage['entries'], walk: RowsWalk, first?: SourceResponse): Steps<void> {
  const seen = new Set<unknown>();
  let total = 0;
  let isLast = false;
  for (let page = 1, offset = 0; !isLast; page++) {
    const found = walk.read(page === 1 && first ? first : yield walk.request({ offset, page }));
    const before = seen.size;
    for (const entry of found.entries) {
      entries.push(entry);
      seen.add(entry?.url);
    }
    // An ad that leaves during the walk makes it skip another, which only the earlier total shows.
    total = Math.max(total, countOf(found.total) ?? 0);
    offset += found.entries.length;
    checkListingSize(entries.length);
    if (found.entries.length > 0 && seen.size === before) {
      fail({ code: 'short_listing', message: `The listing repeats a page after ${seen.size} ads` });
    }
    isLast = found.entries.length === 0 || (total > 0 ? offset >= total : found.isLast === true);
  }
  if (walk.emptyMayBeUnknown && seen.size === 0 && total === 0) {
    fail({ code: 'empty_listing', message: 'The board has no ads, or does not exist: the answer is the same' });
  }
  const shortfall = seen.has(undefined) ? undefined : shortListing(seen.size, total);
  if (shortfall) fail(shortfall);
}

export function walkRows(walk: RowsWalk): Steps<Listing> {
  return walkPages((entries) => addRows(entries, walk));
}
