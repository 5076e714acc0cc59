import type { AdAddress, Adapter, Fragment, Reading, Steps } from '../adapter.js';
import { boardAdapterId, forceBoard, recognizeBoard } from '../boards.js';
import { postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { checkListingSize, feedEntry, walkPages } from '../listing.js';
import { isGone, jsonOf, jsonRequest, openReading } from '../responses.js';
import { memberUrl, segmentAfter, withParameters } from '../urls.js';
import { readText } from '../values/text.js';
import { adUrl, boardUrlOf, firstSegment, idOf, rowsAt, unsupportedUrl } from './ats.js';
import { jobPage } from './job-page.js';

const AS_JSON = { mode: 'json' };
/** Large, so that a board is one page and no ad can slip between two. */
const LIMIT = 5_000;

/** The API gives no total and names no largest page, so a round number of ads may be a full page. */
const mayBeFull = (count: number): boolean => count === LIMIT || (count > 0 && count <= 1_000 && count % 50 === 0);

function fragmentOf(posting: unknown, url: string): Fragment {
  const body = (name: string): unknown => at(posting, name) || at(posting, `${name}Plain`);
  const lists = listOf(at(posting, 'lists')).flatMap((list) => [at(list, 'text'), at(list, 'content')]);
  const categories = at(posting, 'categories');
  // The country is that of the first place.
  const [main, ...others] = new Set(
    [at(categories, 'location'), ...listOf(at(categories, 'allLocations'))].filter(Boolean),
  );
  const pay = at(posting, 'salaryRange');
  return postingFragment(
    {
      title: at(posting, 'text'),
      description: [body('description'), ...lists, body('additional')],
      department: at(categories, 'department') || at(categories, 'team'),
      locations: [{ text: main, text_country: at(posting, 'country') }, ...others.map((text) => ({ text }))],
      workplace: at(posting, 'workplaceType'),
      employment_types: at(categories, 'commitment'),
      workload: at(categories, 'commitment'),
      salary: {
        from: pay ? 'salaryRange' : 'salaryDescription',
        amount: pay ? undefined : readText(body('salaryDescription')),
        min: at(pay, 'min'),
        max: at(pay, 'max'),
        currency: at(pay, 'currency'),
        period: at(pay, 'interval'),
      },
      date_posted: at(posting, 'createdAt'),
    },
    { url, kind: 'api', locator: `postings[id=${idOf(at(posting, 'id'))}]` },
  );
}

function detailUrl(ad: AdAddress): string {
  const board = boardUrlOf(ad, 'lever');
  return memberUrl(board, segmentAfter(ad.url, segmentAfter(board, 'postings') ?? '') ?? unsupportedUrl('lever'));
}

/** The API knows no unlisted ad, live or not. The page does, but words it differently, so it settles only the status. */
function* checkPage(ad: AdAddress, apiUrl: string): Steps<Reading> {
  const page =
    recognizeBoard(apiUrl)?.adapter.name === 'lever' ? ad.url : new URL(apiUrl).origin + new URL(ad.url).pathname;
  const reading = yield* jobPage.read({ ...ad, fetch_url: page });
  if (reading.outcome !== 'open') return reading;
  const { title, listing_status } = reading.fragment.fields;
  return openReading({
    ...reading.fragment,
    language: ad.language ?? reading.fragment.language,
    fields: { ...(title && { title }), listing_status },
    annotations: [],
    whole: false,
    diagnostics: [{ code: 'unlisted', message: 'The API does not know the ad, but its page is live' }],
  });
}

export const lever: Adapter = {
  ...boardAdapterId('lever'),

  slugOf: firstSegment,

  list: (url) =>
    walkPages(function* (entries) {
      const board = forceBoard(url, 'lever');
      const name = segmentAfter(board.url, 'postings') ?? 'board';
      const seen = new Set<string | undefined>();
      for (let added = LIMIT; mayBeFull(added); ) {
        const paging = { ...AS_JSON, limit: LIMIT, skip: entries.length };
        const response = yield jsonRequest(withParameters(board.url.replace(/[?#].*/, ''), paging));
        const before = seen.size;
        for (const posting of rowsAt(response, jsonOf(response))) {
          const id = idOf(at(posting, 'id'));
          if (seen.has(id)) continue;
          seen.add(id);
          const page = id && adUrl(board, at(posting, 'hostedUrl'), `/${name}/${encodeURIComponent(id)}`);
          entries.push(page ? feedEntry(fragmentOf(posting, page), memberUrl(board.url, id)) : undefined);
        }
        added = seen.size - before;
        checkListingSize(seen.size);
      }
    }),

  *read(ad) {
    const apiUrl = ad.fetch_url ?? detailUrl(ad);
    const response = yield jsonRequest(withParameters(apiUrl, AS_JSON));
    return isGone(response) ? yield* checkPage(ad, apiUrl) : openReading(fragmentOf(jsonOf(response), ad.url));
  },
};
