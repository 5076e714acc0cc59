import { type Adapter, type Fragment, type Listing, type Problem, problemOf, type Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { feedEntry, listingOf } from '../listing.js';
import { firstOpenWay, isClosedWay, publicPages } from '../lists/fallback.js';
import { walkLinks } from '../lists/links.js';
import { childNamed, childrenNamed, childText, type XmlElement } from '../markup/xml.js';
import { xmlOf } from '../responses.js';
import { withParameters } from '../urls.js';
import { expectTenant, feedAdapter, idOf, linkedEntry, pagesOrigin, subdomainUnder } from './ats.js';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'nl', 'it', 'pt'];
const VENDOR_SITE = /^(?:www\.)?personio\.\w+$/;

function postingOf(position: XmlElement): Posting {
  const sections = childrenNamed(childNamed(position, 'jobdescriptions'), 'jobdescription');
  const offices = [position, childNamed(position, 'additionaloffices')].flatMap((parent) =>
    childrenNamed(parent, 'office'),
  );
  const schedule = childText(position, 'schedule');
  const pay = childNamed(position, 'salaryinformation');
  return {
    title: childText(position, 'name'),
    company: childText(position, 'subcompany'),
    description: sections
      .filter((section) => childText(section, 'value'))
      .flatMap((section) => [childText(section, 'name'), childText(section, 'value')]),
    department: childText(position, 'department'),
    locations: offices.map(({ text }) => ({ text })),
    employment_types: [
      childText(position, 'employmenttype'),
      schedule === 'full-or-part-time' ? 'full-time, part-time' : schedule,
    ],
    salary: {
      from: 'salaryInformation',
      min: childText(pay, 'min'),
      max: childText(pay, 'max'),
      currency: childText(pay, 'currencycode'),
      period: childText(pay, 'type'),
    },
    date_posted: childText(position, 'createdat'),
  };
}

/** The feed's ads by id. */
function* readFeed(board: Board, url: string): Steps<Map<string | undefined, Fragment | undefined>> {
  const feed = xmlOf(expectTenant(yield { url }, VENDOR_SITE), 'workzag-jobs');
  const declaredLanguage = new URL(url).searchParams.get('language') ?? undefined;
  const ads = childrenNamed(feed, 'position').map((position) => {
    const id = idOf(childText(position, 'id'));
    if (!id) return [id, undefined] as const;
    const page = `${pagesOrigin(board)}/job/${encodeURIComponent(id)}`;
    const context = { url: page, declaredLanguage, kind: 'feed', locator: `position[id=${id}]` };
    return [id, postingFragment(postingOf(position), context)] as const;
  });
  return new Map(ads);
}

/** An ad has text only in the feeds of the languages that it was written in. */
function* listFeed(board: Board): Steps<Listing> {
  const ads = yield* readFeed(board, board.url);
  const lacksText = (ad: Fragment | undefined): boolean => ad !== undefined && !ad.fields.description;
  let problem: Problem | undefined;
  for (const url of LANGUAGES.map((language) => withParameters(board.url, { language }))) {
    if (problem || url === board.url || ![...ads.values()].some(lacksText)) continue;
    try {
      for (const [id, ad] of yield* readFeed(board, url))
        if (lacksText(ads.get(id)) && ad?.fields.description) ads.set(id, ad);
    } catch (error) {
      if (!isClosedWay(problemOf(error))) problem = problemOf(error);
    }
  }
  // After a failure, the language of an ad without text is not known, and so neither is its id.
  const known = [...ads.values()].filter((ad) => !(problem && lacksText(ad)));
  return listingOf(
    known.map((ad) => ad && feedEntry(ad, board.url)),
    problem,
  );
}

function listPage(board: Board): Steps<Listing> {
  return walkLinks(`${pagesOrigin(board)}/`, { entryOf: ({ url }) => linkedEntry(board, url, /^\/job\/\d+/) });
}

export const personio: Adapter = {
  ...feedAdapter('personio', (board) => firstOpenWay(listFeed(board), publicPages(listPage(board)))),
  slugOf: subdomainUnder(/\.jobs\.personio\.\w+$/),
};
