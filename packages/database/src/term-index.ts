import { type RawBuilder, sql } from 'kysely';
import type { Queries } from './database.js';

/** Terms are lower-case letters, digits and `_+#`. The caller splits text, so that every engine finds the same ads. */
export interface TermDocument {
  doc_id: number;
  terms: readonly string[];
}

/** A document meets a list of groups if it has at least one term of each group. */
type Groups = readonly (readonly string[])[];

export interface TermQuery {
  all: Groups;
  except?: Groups;
}

/** Full-text search, as far as the engines differ: FTS5 on SQLite, and a GIN index on a server. */
export interface TermIndex {
  add(documents: readonly TermDocument[]): Promise<unknown>;
  remove(docIds: readonly number[]): Promise<unknown>;
  /** The highest matching ids under `below`, in descending order. */
  newest(query: TermQuery, below: number, limit: number): Promise<number[]>;
  /** Those of these ids that match. */
  among(query: TermQuery, docIds: readonly number[]): Promise<number[]>;
}

interface Syntax {
  quote: string;
  and: string;
  or: string;
  not: string;
}

function expression({ all, except }: TermQuery, { quote, and, or, not }: Syntax): string {
  const met = (groups: Groups): string =>
    `(${groups.map((group) => `(${group.map((term) => quote + term + quote).join(or)})`).join(and)})`;
  return except ? met(all) + not + met(except) : met(all);
}

const DOCUMENT = { doc_id: 'int8', terms: 'text' } as const;

async function idsOf({ kysely }: Queries, select: RawBuilder<unknown>): Promise<number[]> {
  return (await (select as RawBuilder<{ doc_id: number }>).execute(kysely)).rows.map((row) => row.doc_id);
}

function sqliteIndex(queries: Queries): TermIndex {
  const { kysely, seam } = queries;
  const matching = (query: TermQuery): RawBuilder<unknown> =>
    sql`select rowid as doc_id from search_terms
      where search_terms match ${expression(query, { quote: '"', and: ' AND ', or: ' OR ', not: ' NOT ' })}`;
  const anyOf = (docIds: readonly number[]): RawBuilder<unknown> =>
    sql`rowid in (select value from json_each(${JSON.stringify(docIds)}))`;
  return {
    add(documents) {
      // FTS5 starts a new segment whenever a rowid is lower than the one before.
      const rows = documents
        .map(({ doc_id, terms }) => ({ doc_id, terms: terms.join(' ') }))
        .sort((a, b) => a.doc_id - b.doc_id);
      return sql`insert into search_terms (rowid, terms)
        select cast(doc_id as int8), terms from ${seam.batch(DOCUMENT, rows)}`.execute(kysely);
    },
    remove: (docIds) => sql`delete from search_terms where ${anyOf(docIds)}`.execute(kysely),
    // Numbers are bound as floats, and FTS5 seeks only to a bound that is whole.
    newest: (query, below, limit) =>
      idsOf(queries, sql`${matching(query)} and rowid < cast(${below} as int8) order by rowid desc limit ${limit}`),
    among: (query, docIds) => idsOf(queries, sql`${matching(query)} and ${anyOf(docIds)}`),
  };
}

/**
 * GIN finds its matches in no order, so the newest few of a common word would cost all of them. Each document
 * therefore has a term for its block of ids at each of these sizes, and a search tries the nearest blocks first.
 */
const BLOCK_SIZES = [2 ** 10, 2 ** 16];

const blockTerm = (size: number, docId: number): string => `_b_${size}_${Math.floor(docId / size)}`;

function postgresIndex(queries: Queries): TermIndex {
  const { kysely, seam } = queries;
  // The subquery hides the terms from the planner, which would scan the table for those that it takes to be common.
  const matches = (query: TermQuery): RawBuilder<unknown> =>
    sql`terms @@ (select ${expression(query, { quote: "'", and: ' & ', or: ' | ', not: ' & !' })}::tsquery)`;
  return {
    add(documents) {
      const rows = documents.map(({ doc_id, terms }) => ({
        doc_id,
        terms: [...BLOCK_SIZES.map((size) => blockTerm(size, doc_id)), ...terms].join(' '),
      }));
      return sql`insert into search_terms (doc_id, terms)
        select doc_id, terms::tsvector from ${seam.batch(DOCUMENT, rows)} as b`.execute(kysely);
    },
    remove: (docIds) => sql`delete from search_terms where doc_id = any(${docIds}::int8[])`.execute(kysely),
    async newest(query, below, limit) {
      let found: number[] = [];
      for (const size of [...BLOCK_SIZES, Number.POSITIVE_INFINITY]) {
        const whole = below <= 2 * size;
        const blocks = whole ? [] : [[blockTerm(size, below), blockTerm(size, below - size)]];
        // The sums keep the planner from walking the primary key in search of a rare word.
        found = await idsOf(
          queries,
          sql`select doc_id from search_terms where ${matches({ ...query, all: [...blocks, ...query.all] })}
            and doc_id + 0 < ${below}::int8 order by doc_id + 0 desc limit ${limit}`,
        );
        if (whole || found.length === limit) break;
      }
      return found;
    },
    among: (query, docIds) =>
      idsOf(
        queries,
        sql`select doc_id from search_terms where doc_id = any(${docIds}::int8[]) and (${matches(query)}) is true`,
      ),
  };
}

export function termIndex(queries: Queries): TermIndex {
  return queries.seam.ddl.engine === 'sqlite' ? sqliteIndex(queries) : postgresIndex(queries);
}
