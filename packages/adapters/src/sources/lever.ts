import type { AdAddress, Adapter, Fragment, Reading, Steps } from '../adapter.js';
import { boardAdapterId, forceBoard, recognizeBoard } from '../boards.js';
import { postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { feedEntry, listingOf } from '../listing.js';
import { isGone, jsonOf, jsonRequest, openReading } from '../responses.js';
import { memberUrl, segmentAfter, withParameters } from '../urls.js';
import { adUrl, boardUrlOf, idOf, rowsAt, unsupportedUrl } from './ats.js';
import { jobPage } from './job-page.js';

const AS_JSON = { mode: 'json' };

function fragmentOf(posting: unknown, url: string): Fragment {
  const body = (name: string): unknown => at(posting, name) || at(posting, `${name}Plain`);
  const lists = listOf(at(posting, 'lists')).flatMap((list) => [at(list, 'text'), at(list, 'content')]);
  const categories = at(posting, 'categories');
  const places = [at(categories, 'location'), ...listOf(at(categories, 'allLocations'))].filter(Boolean);
  const pay = at(posting, 'salaryRange');
  return postingFragment(
    {
      title: at(posting, 'text'),
      description: [body('description'), ...lists, body('additional')],
      department: at(categories, 'department') || at(categories, 'team'),
      locations: places.length > 0 ? places.map((text) => ({ text })) : [{ country: at(posting, 'country') }],
      workplace: at(posting, 'workplaceType'),
      employment_types: at(categories, 'commitment'),
      workload: at(categories, 'commitment'),
      salary: {
        from: 'salaryRange',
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

  *list(url) {
    const board = forceBoard(url, 'lever');
    // With no `limit` the answer is the whole board, so no ad can slip between two pages.
    const response = yield jsonRequest(withParameters(board.url.replace(/[?#].*/, ''), AS_JSON));
    const name = segmentAfter(board.url, 'postings') ?? 'board';
    const entries = rowsAt(response, jsonOf(response)).map((posting) => {
      const id = idOf(at(posting, 'id'));
      if (!id) return undefined;
      const page = adUrl(board, at(posting, 'hostedUrl'), `/${name}/${encodeURIComponent(id)}`);
      return feedEntry(fragmentOf(posting, page), memberUrl(board.url, id));
    });
    return listingOf(entries);
  },

  *read(ad) {
    const apiUrl = ad.fetch_url ?? detailUrl(ad);
    const response = yield jsonRequest(withParameters(apiUrl, AS_JSON));
    return isGone(response) ? yield* checkPage(ad, apiUrl) : openReading(fragmentOf(jsonOf(response), ad.url));
  },
};
