import { normalizeLanguage } from '@jobcache/identity';
import type { AdAddress, Adapter, Listing, ListingEntry, Reading, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { firstOpenWay, publicPages } from '../lists/fallback.js';
import { walkLinks } from '../lists/links.js';
import { walkRows } from '../lists/rows.js';
import { closedReading, isGone, jsonOf, jsonRequest, openReading, unexpectedFormat } from '../responses.js';
import { memberUrl, segmentAfter, withParameters } from '../urls.js';
import {
  adUrl,
  boardAdapter,
  boardUrlOf,
  idOf,
  linkedEntry,
  pagesOrigin,
  readOrPage,
  rowsAt,
  unsupportedUrl,
} from './ats.js';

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

function listApi(board: Board): Steps<Listing> {
  return walkRows({
    request: ({ offset }) => jsonRequest(withParameters(board.url, { limit: PAGE_SIZE, offset })),
    read(response) {
      const page = jsonOf(response);
      const entries = rowsAt(response, page, 'content').map((row) => entryOf(row, board));
      return { entries, total: at(page, 'totalFound') ?? unexpectedFormat(response, 'The page has no totalFound') };
    },
    emptyMayBeUnknown: true,
  });
}

function listPage(board: Board): Steps<Listing> {
  const origin = pagesOrigin(board).replace('//jobs.', '//careers.');
  return walkLinks(`${origin}/${segmentAfter(board.url, 'companies')}`, {
    entryOf: ({ url }) => linkedEntry(board, url, /^\/[^/]+\/\d+(?:-[^/]*)?$/),
  });
}

function* readApi(ad: AdAddress): Steps<Reading> {
  const response = yield jsonRequest(ad.fetch_url ?? detailUrl(ad));
  if (isGone(response)) return closedReading(ad, `status ${response.status}`);
  const detail = jsonOf(response);
  if (at(detail, 'active') === false) return closedReading(ad, 'active: false');
  const locator = `postings[id=${idOf(at(detail, 'id'))}]`;
  return openReading(postingFragment(postingOf(detail), { url: ad.url, kind: 'api', locator }));
}

export const smartrecruiters: Adapter = boardAdapter(
  'smartrecruiters',
  (board) => firstOpenWay(listApi(board), publicPages(listPage(board))),
  (ad) => readOrPage(ad, () => readApi(ad)),
);
