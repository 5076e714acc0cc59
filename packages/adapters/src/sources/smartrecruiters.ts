import { normalizeLanguage } from '@jobcache/identity';
import type { AdAddress, Adapter, ListingEntry } from '../adapter.js';
import { type Board, boardAdapterId, forceBoard } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { checkListingSize, shortListing, walkPages } from '../listing.js';
import { closedReading, fail, isGone, jsonOf, jsonRequest, openReading, unexpectedFormat } from '../responses.js';
import { memberUrl, segmentAfter, withParameters } from '../urls.js';
import { adUrl, boardUrlOf, idOf, rowsAt, unsupportedUrl } from './ats.js';

const PAGE_SIZE = 100;
const SECTIONS = ['companyDescription', 'jobDescription', 'qualifications', 'additionalInformation'];

function postingOf(detail: unknown): Posting {
  const sections = SECTIONS.map((name) => at(detail, 'jobAd', 'sections', name)).filter((section) =>
    at(section, 'text'),
  );
  const location = at(detail, 'location');
  const pay = at(detail, 'compensation');
  return {
    title: at(detail, 'name'),
    company: at(detail, 'company', 'name'),
    description: sections.flatMap((section) => [at(section, 'title'), at(section, 'text')]),
    department: at(detail, 'department', 'label'),
    locations: [
      {
        city: at(location, 'city'),
        region: at(location, 'region'),
        postal_code: at(location, 'postalCode'),
        country: at(location, 'country'),
      },
    ],
    workplace: ['hybrid', 'remote'].find((flag) => at(location, flag) === true),
    // The label is translated; the id of full-time work is "permanent".
    employment_types: [at(detail, 'typeOfEmployment', 'label'), at(detail, 'typeOfEmployment', 'id')],
    salary: {
      from: 'compensation',
      min: at(pay, 'min'),
      max: at(pay, 'max'),
      currency: at(pay, 'currency'),
      period: at(pay, 'period'),
    },
    date_posted: at(detail, 'releasedDate'),
    language: at(detail, 'language', 'code'),
  };
}

function entryOf(row: unknown, board: Board): ListingEntry | undefined {
  const id = idOf(at(row, 'id'));
  if (!id) return undefined;
  const company = segmentAfter(board.url, 'companies') ?? 'company';
  const language = normalizeLanguage(idOf(at(row, 'language', 'code')));
  return {
    url: adUrl(board, at(row, 'postingUrl'), `/${company}/${encodeURIComponent(id)}`),
    fetch_url: memberUrl(board.url, id),
    ...(language !== 'und' && { language }),
  };
}

function detailUrl(ad: AdAddress): string {
  const board = boardUrlOf(ad, 'smartrecruiters');
  return memberUrl(
    board,
    /\/(\d+)(?:-[^/]*)?\/?$/.exec(new URL(ad.url).pathname)?.[1] ?? unsupportedUrl('smartrecruiters'),
  );
}

export const smartrecruiters: Adapter = {
  ...boardAdapterId('smartrecruiters'),

  list: (url) =>
    walkPages(function* (entries) {
      const board = forceBoard(url, 'smartrecruiters');
      const seen = new Set<string | undefined>();
      let total = 0;
      let before: number;
      do {
        before = seen.size;
        const response = yield jsonRequest(withParameters(board.url, { limit: PAGE_SIZE, offset: entries.length }));
        const page = jsonOf(response);
        for (const row of rowsAt(response, page, 'content')) {
          entries.push(entryOf(row, board));
          seen.add(entries.at(-1)?.url);
        }
        const found = at(page, 'totalFound');
        // An ad that leaves during the walk makes it skip another, which only the earlier total shows.
        total =
          typeof found === 'number' ? Math.max(total, found) : unexpectedFormat(response, 'The page has no totalFound');
        checkListingSize(entries.length);
      } while (entries.length < total && seen.size > before);
      if (seen.size === 0 && total === 0) {
        fail({ code: 'empty_listing', message: 'The company has no ads, or does not exist: the answer is the same' });
      }
      const shortfall = shortListing(seen.size, total);
      if (shortfall) fail(shortfall);
    }),

  *read(ad) {
    const response = yield jsonRequest(ad.fetch_url ?? detailUrl(ad));
    if (isGone(response)) return closedReading(ad, `status ${response.status}`);
    const detail = jsonOf(response);
    if (at(detail, 'active') === false) return closedReading(ad, 'active: false');
    const locator = `postings[id=${idOf(at(detail, 'id'))}]`;
    return openReading(postingFragment(postingOf(detail), { url: ad.url, kind: 'api', locator }));
  },
};
