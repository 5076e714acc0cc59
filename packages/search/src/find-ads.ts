import type { Database } from '@jobcache/database';
import { type Counts, countsOf, type Facet } from './query/counts.js';
import { docsOf, NONE } from './query/doc-set.js';
import type { Filter } from './query/filters.js';
import type { IndexReader } from './query/index-reader.js';
import { type Correction, type Matches, matchQuery } from './query/match.js';
import { type Position, pageOf } from './query/page.js';
import { searchIndexOf } from './search-index.js';
import { parseQuery } from './words/syntax.js';

export interface Search {
  q: string;
  filter: Filter;
  sort: 'relevance' | 'posted';
  fold: boolean;
  facets: readonly Facet[];
  after: Position;
  limit: number;
}

export interface Found extends Counts {
  /** The ids of each result's best ad, and then of those that are folded into it. */
  jobs: string[][];
  /** Where the next page starts, if there is one. */
  next: Position | undefined;
  words: string[];
  corrections: Correction[];
  behind: boolean;
}

function matchesOf(reader: IndexReader, q: string, filter: Filter): Matches {
  const query = parseQuery(q);
  // Mere punctuation finds nothing, where no text at all finds everything.
  const isVoid = q.trim() !== '' && query.groups.length + query.excluded.length === 0;
  return matchQuery(reader, query, isVoid ? NONE : filter.docs(reader));
}

export function findAds(database: Database, { q, filter, sort, fold, facets, after, limit }: Search): Promise<Found> {
  return searchIndexOf(database).read((reader) => {
    const { docs, tiers, words, corrections } = matchesOf(reader, q, filter);
    // One result more than the page holds tells whether there is a next one.
    const page = pageOf(
      reader,
      { docs, tiers: sort === 'posted' ? [() => docs] : tiers },
      { after, count: limit + 1, fold },
    );
    const shown = page.slice(0, limit);
    const adIds = reader.adIdsOf(shown.flatMap((result) => result.docs));
    return {
      jobs: shown.map((result) => adIds.splice(0, result.docs.length)),
      next: page.length > limit ? shown.at(-1)?.position : undefined,
      words,
      corrections,
      ...countsOf(reader, docs, fold, facets),
    };
  });
}

/** The ids of all the ads that match, in order, a page at a time. They wait outside the heap, at 41 bytes each. */
export async function* findAdIds(
  database: Database,
  q: string,
  filter: Filter,
  pageLength: number,
): AsyncGenerator<string[]> {
  const { lines } = await searchIndexOf(database).read(
    (reader) => {
      const [lines] = reader.file.column<Buffer | null>(
        `select cast(group_concat(ad_id || ' ', '' order by ad_id) as blob) from docs where doc in (select value from json_each(?))`,
        JSON.stringify(docsOf(matchesOf(reader, q, filter).docs)),
      );
      return { lines: lines ?? Buffer.alloc(0) };
    },
    { whole: true },
  );
  for (let start = 0; start < lines.length; ) {
    const adIds: string[] = [];
    for (let end = 0; adIds.length < pageLength && start < lines.length; start = end + 1) {
      end = lines.indexOf(' ', start);
      adIds.push(lines.toString('utf8', start, end));
    }
    yield adIds;
  }
}
