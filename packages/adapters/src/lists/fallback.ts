import { type Listing, type Problem, problemOf, type Steps } from '../adapter.js';
import { listingOf } from '../listing.js';

/** The way is barred or switched off, as opposed to failing for now. */
const CLOSED_WAYS = new Set(['robots_disallowed', 'login_wall', 'forbidden', 'not_found']);

const NOTHING_ALLOWED: Problem = {
  code: 'robots_disallowed',
  message: "robots.txt forbids the board's API and its public pages, so none of its ads can be read",
};

export function isClosedWay({ code }: Problem): boolean {
  return CLOSED_WAYS.has(code);
}

export function* attempt(steps: Steps<Listing>): Steps<Listing> {
  try {
    return yield* steps;
  } catch (error) {
    return listingOf([], problemOf(error));
  }
}

/** The listing by the first way that is open. A generator does nothing until its turn. */
export function* firstOpenWay(...ways: Steps<Listing>[]): Steps<Listing> {
  const problems: Problem[] = [];
  for (const way of ways) {
    const listing = yield* attempt(way);
    if (!listing.error || listing.entries.length > 0) return listing;
    problems.push(listing.error);
    if (!isClosedWay(listing.error)) break;
  }
  if (problems.every(({ code }) => code === NOTHING_ALLOWED.code)) return listingOf([], NOTHING_ALLOWED);
  return listingOf([], problems[0]);
}

/** Public pages name no ad's language, so an ad that the API listed would seem absent from them. */
export function* publicPages(steps: Steps<Listing>): Steps<Listing> {
  const { entries, error } = yield* steps;
  const message =
    "The board's API is closed to us. Its public pages are read instead, and each ad is closed by its own";
  return listingOf(entries, error ?? { code: 'partial_listing', message });
}
