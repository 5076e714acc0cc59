import type { Adapter, Listing, ListingEntry, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at, isObject, listOf } from '../json.js';
import { feedEntry, listingOf } from '../listing.js';
import { firstOpenWay, publicPages } from '../lists/fallback.js';
import { walkLinks } from '../lists/links.js';
import type { PageLink } from '../lists/list-page.js';
import { childrenNamed, plainOf } from '../markup/xml.js';
import { jsonOf, jsonRequest, xmlOf } from '../responses.js';
import { linkOf } from '../urls.js';
import type { Place } from '../values/places.js';
import { adUrl, feedAdapter, idOf, linkedEntry, pagesOrigin, rowsAt } from './ats.js';

const MAX_TRANSLATIONS = 50;

function placeOf(location: unknown): Place {
  return {
    city: at(location, 'city'),
    region: at(location, 'state') ?? at(location, 'state_name'),
    postal_code: at(location, 'postal_code'),
    country: at(location, 'country_code') ?? at(location, 'country'),
    text: at(location, 'name') ?? at(location, 'location'),
  };
}

function postingOf(offer: unknown, translation: unknown): Posting {
  const locations = listOf(at(offer, 'locations', 'location') ?? at(offer, 'locations')).filter(isObject);
  const pay = at(offer, 'salary');
  return {
    title: at(translation, 'title') || at(offer, 'title'),
    company: at(offer, 'company_name'),
    description: [at(translation, 'description'), at(translation, 'requirements')],
    department: at(offer, 'department'),
    locations: (locations.length > 0 ? locations : [offer]).map(placeOf),
    workplace: ['remote', 'hybrid', 'on_site'].filter((flag) => at(offer, flag) === true || at(offer, flag) === 'true'),
    // Codes join two terms, as in `parttime_fixed_term`.
    employment_types: idOf(at(offer, 'employment_type_code'))
      ?.replace('fixed_term', 'temporary')
      .replace(/time_/, 'time,'),
    salary: {
      from: 'salary',
      min: at(pay, 'min'),
      max: at(pay, 'max'),
      currency: at(pay, 'currency'),
      period: at(pay, 'period'),
    },
    date_posted: at(offer, 'published_at'),
    valid_through: at(offer, 'close_at'),
    source_id: at(offer, 'id'),
  };
}

/** One ad for each translation, all at one URL. */
function entriesOf(offer: unknown, board: Board): ListingEntry[] | undefined {
  const slug = idOf(at(offer, 'slug') ?? linkOf(at(offer, 'careers_url'))?.pathname.split('/').at(-1));
  if (!slug) return undefined;
  const url = adUrl(board, at(offer, 'careers_url'), `/o/${encodeURIComponent(slug)}`);
  const written = at(offer, 'translations');
  const translations = Object.entries(isObject(written) ? written : {})
    .filter(([, translation]) => at(translation, 'title') || at(translation, 'description'))
    .slice(0, MAX_TRANSLATIONS);
  return (translations.length > 0 ? translations : [[undefined, offer] as const]).map(([language, translation]) => {
    const context = { url, kind: 'api', locator: `offers[slug=${slug}]` };
    return feedEntry(postingFragment({ ...postingOf(offer, translation), language }, context), board.url);
  });
}

function* listApi(board: Board): Steps<Listing> {
  const response = yield jsonRequest(board.url);
  return listingOf(rowsAt(response, jsonOf(response), 'offers').flatMap((offer) => entriesOf(offer, board)));
}

/** The XML feed has the API's fields, and needs no token. */
function* listFeed(board: Board): Steps<Listing> {
  const feed = xmlOf(yield { url: `${pagesOrigin(board)}/api/feeds/offers.xml` }, 'offers');
  const offers = childrenNamed(feed, 'offer').map((offer) => plainOf(offer));
  return listingOf(offers.flatMap((offer) => entriesOf(offer, board)));
}

function listPage(board: Board): Steps<Listing> {
  const entryOf = ({ url }: PageLink): ListingEntry | undefined => linkedEntry(board, url, /^(?:\/l\/\w+)?\/o\/[^/]+/);
  return walkLinks(`${pagesOrigin(board)}/`, { entryOf });
}

export const recruitee: Adapter = feedAdapter('recruitee', (board) =>
  firstOpenWay(listApi(board), listFeed(board), publicPages(listPage(board))),
);
