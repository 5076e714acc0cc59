import { type RawBuilder, sql } from 'kysely';
import type { Queries } from './queries.js';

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
  /** Adds the documents, or replaces those with their ids. */
  put(documents: readonly TermDocument[]): Promise<unknown>;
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

/** PostgreSQL takes 1 MiB for one document. The terms beyond are left out, on every engine alike. */
const MAX_DOCUMENT_BYTES = 1_000_000;
/** Well under CockroachDB's 16 MiB for one statement. */
const STATEMENT_CHARACTERS = 2_000_000;

function textOf(terms: readonly string[]): string {
  const text = terms.join(' ');
  if (Buffer.byteLength(text) <= MAX_DOCUMENT_BYTES) return text;
  const bytes = Buffer.from(text);
  return bytes.toString('utf8', 0, bytes.lastIndexOf(' ', MAX_DOCUMENT_BYTES));
}

async function insertDocuments(
  { kysely, seam }: Queries,
  documents: readonly TermDocument[],
  insert: (batch: RawBuilder<unknown>) => RawBuilder<unknown>,
): Promise<void> {
  let rows: { doc_id: number; terms: string }[] = [];
  let characters = 0;
  // FTS5 starts a new segment whenever an id is lower than the one before.
  for (const [index, { doc_id, terms }] of documents.toSorted((a, b) => a.doc_id - b.doc_id).entries()) {
    const text = textOf(terms);
    rows.push({ doc_id, terms: text });
    characters += text.length;
    if (characters < STATEMENT_CHARACTERS && index < documents.length - 1) continue;
    await insert(seam.batch({ doc_id: 'int8', terms: 'text' }, rows)).execute(kysely);
    [rows, characters] = [[], 0];
  }
}

async function idsOf({ kysely }: Queries, select: RawBuilder<unknown>): Promise<number[]> {
  return (await (select as RawBuilder<{ doc_id: number }>).execute(kysely)).rows.map((row) => row.doc_id);
}

function sqliteIndex(queries: Queries): TermIndex {
  const { kysely, seam } = queries;
  const matching = (query: TermQuery): RawBuilder<unknown> =>
    sql`select rowid as doc_id from search_terms
      where search_terms match ${expression(query, { quote: '"', and: ' AND ', or: ' OR ', not: ' NOT ' })}`;
  return {
    put: (documents) =>
      insertDocuments(
        queries,
        documents,
        (batch) =>
          sql`insert or replace into search_terms (rowid, terms) select cast(doc_id as int8), terms from ${batch}`,
      ),
    remove: (docIds) => sql`delete from search_terms where ${seam.anyKey('rowid', docIds, 'int8')}`.execute(kysely),
    // Numbers are bound as floats, and FTS5 seeks only to a bound that is whole.
    newest: (query, below, limit) =>
      idsOf(queries, sql`${matching(query)} and rowid < cast(${below} as int8) order by rowid desc limit ${limit}`),
    among: (query, docIds) => idsOf(queries, sql`${matching(query)} and ${seam.anyKey('rowid', docIds, 'int8')}`),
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
  const matches = (query: TermQuery): RawBuilder<unknown> => {
    const terms = sql`${expression(query, { quote: "'", and: ' & ', or: ' | ', not: ' & !' })}::tsquery`;
    // A subquery hides the terms from PostgreSQL's planner, which would scan the table for those it takes to be common.
    return seam.ddl.engine === 'postgres' ? sql`terms @@ (select ${terms})` : sql`terms @@ ${terms}`;
  };
  return {
    put: (documents) =>
      insertDocuments(
        queries,
        documents.map(({ doc_id, terms }) => ({
          doc_id,
          terms: [...BLOCK_SIZES.map((size) => blockTerm(size, doc_id)), ...terms],
        })),
        // CockroachDB bills each term that is written, and a change such as a new date leaves them all as they are.
        (batch) => sql`insert into search_terms (doc_id, terms) select doc_id, terms::tsvector from ${batch} as b
          on conflict (doc_id) do update set terms = excluded.terms where excluded.terms::text <> search_terms.terms::text`,
      ),
    remove: (docIds) => sql`delete from search_terms where ${seam.anyKey('doc_id', docIds, 'int8')}`.execute(kysely),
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
        sql`select doc_id from search_terms where ${seam.anyKey('doc_id', docIds, 'int8')} and (${matches(query)}) is true`,
      ),
  };
}

export function termIndex(queries: Queries): TermIndex {
  return queries.seam.ddl.engine === 'sqlite' ? sqliteIndex(queries) : postgresIndex(queries);
}
