import type { AdAddress, Adapter, Fragment } from '../adapter.js';
import { boardAdapterId, forceBoard } from '../boards.js';
import { postingFragment } from '../fragment.js';
import { at, listOf } from '../json.js';
import { feedEntry, listingOf, shortListing } from '../listing.js';
import { closedReading, isGone, jsonOf, jsonRequest, openReading } from '../responses.js';
import { memberUrl, segmentAfter, withParameters } from '../urls.js';
import { type Place, readPlace } from '../values/places.js';
import { adUrl, boardUrlOf, idOf, rowsAt, unsupportedUrl } from './ats.js';

const WITH_PAY = { pay_transparency: 'true' };

function fromCents(cents: unknown): number | undefined {
  return typeof cents === 'number' ? cents / 100 : undefined;
}

/** `location` may name only a work model, and then the offices say where. */
function placesOf(job: unknown): Place[] {
  const place = { text: at(job, 'location', 'name') };
  if (readPlace(place).length > 0) return [place];
  return [
    place,
    ...listOf(at(job, 'offices')).map((office) => ({ text: at(office, 'location') || at(office, 'name') })),
  ];
}

function fragmentOf(job: unknown, url: string): Fragment {
  const ranges = at(job, 'pay_input_ranges');
  const [pay] = listOf(ranges);
  return postingFragment(
    {
      title: at(job, 'title'),
      company: at(job, 'company_name'),
      description: at(job, 'content'),
      department: at(listOf(at(job, 'departments'))[0], 'name'),
      locations: placesOf(job),
      salary: {
        from: 'pay_input_ranges',
        min: fromCents(at(pay, 'min_cents')),
        max: fromCents(at(pay, 'max_cents')),
        currency: at(pay, 'currency_type'),
        period: at(pay, 'title'),
      },
      date_posted: at(job, 'first_published'),
      valid_through: at(job, 'application_deadline'),
      language: at(job, 'language'),
    },
    { url, kind: 'api', locator: `jobs[id=${idOf(at(job, 'id'))}]`, unread: ranges ? [] : ['salary'] },
  );
}

function detailUrl(ad: AdAddress): string {
  const board = boardUrlOf(ad, 'greenhouse');
  const { searchParams } = new URL(ad.url);
  const id = segmentAfter(ad.url, 'jobs') ?? searchParams.get('gh_jid') ?? searchParams.get('token');
  return memberUrl(board, id ?? unsupportedUrl('greenhouse'));
}

export const greenhouse: Adapter = {
  ...boardAdapterId('greenhouse'),

  *list(url) {
    const board = forceBoard(url, 'greenhouse');
    const response = yield jsonRequest(withParameters(board.url, { content: 'true', ...WITH_PAY }));
    const feed = jsonOf(response);
    const jobs = rowsAt(response, feed, 'jobs');
    const name = segmentAfter(board.url, 'boards') ?? 'board';
    const entries = jobs.map((job) => {
      const id = idOf(at(job, 'id'));
      if (!id) return undefined;
      const page = adUrl(board, at(job, 'absolute_url'), `/${name}/jobs/${encodeURIComponent(id)}`);
      return feedEntry(fragmentOf(job, page), memberUrl(board.url, id));
    });
    return listingOf(entries, shortListing(jobs.length, at(feed, 'meta', 'total')));
  },

  *read(ad) {
    const response = yield jsonRequest(withParameters(ad.fetch_url ?? detailUrl(ad), WITH_PAY));
    if (isGone(response)) return closedReading(ad, `status ${response.status}`);
    return openReading(fragmentOf(jsonOf(response), ad.url));
  },
};
