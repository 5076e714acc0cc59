import type { Adapter, ListingEntry, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { walkRows } from '../lists/rows.js';
import { expectSuccess, jsonOf, jsonRequest, pageRequest, textOf, unexpectedFormat } from '../responses.js';
import { linkOf, segmentAfter, withParameters } from '../urls.js';
import { readLine } from '../values/text.js';
import { feedAdapter, feedOrPageEntry, idOf, rowsAt } from './ats.js';

const PAGE_SIZE = 100;
const BODY_PARTS = ['introduction', 'tasks', 'requirements', 'benefits', 'company_profil'];

function postingOf(job: unknown): Posting {
  // The dots are part of the keys.
  const value = (name: string): unknown => at(job, 'szas', `sza_${name}`);
  const [city, country] = [value('location.city'), value('location.country')];
  const percentages = [value('pensum.min'), value('pensum.max')].flatMap((end) => idOf(end) ?? []);
  // Some tenants write a whole address for the city.
  const isTown = !/[\d,]/.test(readLine(city) ?? '');
  return {
    title: at(job, 'title') || value('title'),
    description: BODY_PARTS.map(value),
    locations: [isTown ? { city, country, postal_code: value('location.zip') } : { text: city, text_country: country }],
    workload: percentages.length > 0 ? `${percentages.join('-')}%` : value('pensum'),
    language: at(job, 'language'),
    source_id: at(job, 'viewkey'),
  };
}

function entryOf(job: unknown, board: Board): ListingEntry | undefined {
  const url = linkOf(at(job, 'links', 'directlink'))?.href;
  const locator = `jobs[id=${idOf(at(job, 'id'))}]`;
  return url ? feedOrPageEntry(postingFragment(postingOf(job), { url, kind: 'api', locator }), board) : undefined;
}

/** A career centre's page names its medium, or else shares its number. */
function* findApi({ url }: Board): Steps<string> {
  if (segmentAfter(url, 'medium')) return url;
  const response = yield pageRequest(url);
  expectSuccess(response);
  const centre = segmentAfter(url, 'careercenter');
  const medium = /\/medium\/(\d+)/.exec(textOf(response, 'html'))?.[1] ?? centre;
  if (!medium) unexpectedFormat(response, 'The page names no Prospective medium');
  const { origin, search } = new URL(url);
  return `${centre ? origin : 'https://ohws.prospective.ch'}/public/v1/medium/${medium}/jobs${search || '?lang=de'}`;
}

export const prospective: Adapter = feedAdapter('prospective', function* (board) {
  const api = yield* findApi(board);
  return yield* walkRows({
    request: ({ offset }) => jsonRequest(withParameters(api, { offset, limit: PAGE_SIZE })),
    read(response) {
      const page = jsonOf(response);
      return { entries: rowsAt(response, page, 'jobs').map((job) => entryOf(job, board)), total: at(page, 'total') };
    },
  });
});
