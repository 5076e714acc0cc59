import { type ListingEntry, type Problem, problemOf, type Steps } from '../adapter.js';
import { at, listOf } from '../json.js';
import { shortListing } from '../listing.js';
import { addRows, countOf, type RowsWalk } from '../lists/rows.js';
import { fail, jsonOf, postRequest } from '../responses.js';
import { idOf, rowsAt } from './ats.js';

export interface Tenant {
  url: string;
  entries: (ListingEntry | undefined)[];
  entryOf(externalPath: string): ListingEntry;
}

interface Facet {
  name: string;
  ids: string[];
  /** How many ads its values come to, and its largest value. */
  sum: number;
  largest: number;
}

/** More gives status 400. */
const PAGE_SIZE = 20;
/** Some tenants report no more than this, however many ads they have. */
const USUAL_CAP = 2_000;
const MAX_SPLITS = 3;
const MAX_FACET_VALUES = 500;
/** An ad has one value of these, so they count ads. It may have several of any other, such as its places. */
const COUNTING_FACETS = new Set(['jobFamilyGroup', 'jobFamily', 'timeType', 'workerSubType']);

/** A facet's values may be further facets. */
function facetsIn(list: unknown, depth = 0): Facet[] {
  return listOf(list).flatMap((facet) => {
    const values = listOf(at(facet, 'values'));
    const nested =
      depth < MAX_SPLITS
        ? facetsIn(
            values.filter((value) => at(value, 'values')),
            depth + 1,
          )
        : [];
    const leaves = values.filter((value) => !at(value, 'values'));
    const name = idOf(at(facet, 'facetParameter'));
    const ids = leaves.flatMap((value) => idOf(at(value, 'id')) ?? []);
    if (!name || ids.length === 0 || ids.length > MAX_FACET_VALUES) return nested;
    const counts = leaves.map((value) => countOf(at(value, 'count')) ?? 0);
    return [{ name, ids, sum: counts.reduce((a, b) => a + b), largest: Math.max(...counts) }, ...nested];
  });
}

/** One that leaves no ad out comes first, then one whose every value is under the cap, then the one with fewest values. */
function chooseFacet(facets: Facet[], total: number, known: number): Facet | undefined {
  const rank = ({ sum, largest }: Facet): number => 2 * Number(sum < known) + Number(largest >= total);
  return facets.filter(({ ids }) => ids.length > 1).sort((a, b) => rank(a) - rank(b) || a.ids.length - b.ids.length)[0];
}

/** Adds the ads of one query. A query that is cut off at the tenant's cap is split by a facet. */
export function* addQuery(tenant: Tenant, appliedFacets: Record<string, string[]> = {}, cap?: number): Steps<void> {
  const { url, entries } = tenant;
  const walk: RowsWalk = {
    request: ({ offset }) => postRequest(url, { appliedFacets, limit: PAGE_SIZE, offset, searchText: '' }),
    read(response) {
      const page = jsonOf(response);
      const paths = rowsAt(response, page, 'jobPostings').map((row) => at(row, 'externalPath'));
      const found = paths.map((path) =>
        typeof path === 'string' && path.startsWith('/') ? tenant.entryOf(path) : undefined,
      );
      return { entries: found, total: at(page, 'total'), isLast: paths.length < PAGE_SIZE };
    },
  };
  const first = yield walk.request({ offset: 0, page: 1 });
  const page = jsonOf(first);
  const total = countOf(at(page, 'total')) ?? 0;
  const facets = facetsIn(at(page, 'facets')).filter(({ name }) => !(name in appliedFacets));
  const known = Math.max(total, ...facets.map(({ name, sum, largest }) => (COUNTING_FACETS.has(name) ? sum : largest)));
  const isRound = total > 0 && total % PAGE_SIZE === 0;
  const seemsCapped = total === USUAL_CAP || (isRound && facets.length > 0 && facets.every(({ sum }) => sum > total));
  const isCapped = cap === undefined ? seemsCapped : total >= cap;
  if (!isCapped) return yield* addRows(entries, walk, first);

  const start = entries.length;
  const facet = Object.keys(appliedFacets).length < MAX_SPLITS ? chooseFacet(facets, total, known) : undefined;
  if (!facet) {
    // The total may be all that is capped, and the pages go on.
    yield* addRows(entries, { ...walk, read: (response) => ({ ...walk.read(response), total: 0 }) }, first);
    if (entries.length - start > total) return;
    fail({ code: 'short_listing', message: `The tenant stops at ${total} ads, and offers nothing to split them by` });
  }
  entries.push(...walk.read(first).entries);
  let problem: Problem | undefined;
  for (const id of facet.ids) {
    try {
      yield* addQuery(tenant, { ...appliedFacets, [facet.name]: [id] }, total);
    } catch (error) {
      if (problemOf(error).code !== 'short_listing') throw error;
      problem ??= problemOf(error);
    }
  }
  problem ??= shortListing(new Set(entries.slice(start).map((entry) => entry?.url)).size, known);
  if (problem) fail(problem);
}
