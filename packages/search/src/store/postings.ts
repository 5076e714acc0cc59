// Which docs hold a term. FTS5 hands them over one by one, so those of common terms are also stored as whole lists.
import { crc32 } from 'node:zlib';
import { FIELD_BREAK } from '../words/text.js';
import { checked, type IndexFile } from './index-file.js';

/** A list is of so many docs' span, and holds their offsets in it. */
export const SPAN_DOCS = 2 ** 14;
const MAX_LISTS_A_SPAN = 4_096;
/** FTS5 reads the docs of a rarer term in under a millisecond for a million ads. */
const COMMON_SHARE = 1 / 200;
const SAMPLED_EVERY = 23;
/** These bound the sample's memory, in which a term keeps its doc's whole text alive. */
const MAX_SAMPLED_LENGTH = 30_000;
const MAX_SAMPLED_TERMS = 100_000;

interface ListRow {
  id: number;
  checksum: number;
  bytes: Buffer;
}

/** Docs, each counted from `first`. */
export interface Postings {
  first: number;
  offsets: ArrayLike<number>;
}

const IN_RANGE = `select json_group_array(rowid - cast(:from as int)) from terms
  where terms match :query and rowid >= cast(:from as int) and rowid < cast(:to as int)`;

const offsetsIn = (file: IndexFile, query: string, from: number, to: number): number[] =>
  JSON.parse(file.column<string>(IN_RANGE, { query, from, to })[0] ?? '[]');

const spanOf = (doc: number): number => Math.floor(doc / SPAN_DOCS);
/** The ids of the lists of the spans from `first` up to `end`, as a range. */
const idsOf = (first: number, end: number): [number, number] => [first * MAX_LISTS_A_SPAN, end * MAX_LISTS_A_SPAN];

/** The docs of a range that meet an FTS5 query, and perhaps some just before it. */
export function postingsOf(file: IndexFile, query: string, from: number, to: number): Postings[] {
  const found: Postings[] = [];
  let next = from;
  const readUpTo = (end: number): void => {
    const offsets = next < end ? offsetsIn(file, query, next, end) : [];
    if (offsets.length > 0) found.push({ first: next, offsets });
  };
  const rows = file
    .sql<ListRow>('select id, checksum, bytes from lists where query = ? and id >= ? and id < ? order by id')
    .all(query, ...idsOf(spanOf(from), spanOf(to)));
  for (const row of rows) {
    const first = Math.floor(row.id / MAX_LISTS_A_SPAN) * SPAN_DOCS;
    readUpTo(first);
    const { buffer, byteOffset, length } = checked(row);
    found.push({ first, offsets: new Uint16Array(buffer, byteOffset, length / 2) });
    next = first + SPAN_DOCS;
  }
  readUpTo(to);
  return found;
}

/** Finds the common terms in a sample of the docs that this process adds, and stores their lists. */
export class CommonTerms {
  readonly #holders = new Map<string, number>();
  #sampled = 0;

  note(doc: number, terms: string): void {
    if (doc % SAMPLED_EVERY !== 0 || terms.length > MAX_SAMPLED_LENGTH || this.#holders.size > MAX_SAMPLED_TERMS)
      return;
    this.#sampled += 1;
    for (const term of new Set(terms.split(' '))) this.#holders.set(term, (this.#holders.get(term) ?? 0) + 1);
  }

  /** The commonest first. Those of the span before make up for a sample that a restart has cut short. */
  #candidates(file: IndexFile, span: number): Set<string> {
    const sampled = [...this.#holders]
      .filter(([term]) => term !== '' && term !== FIELD_BREAK)
      .filter(([, holders]) => holders > Math.max(1, this.#sampled * COMMON_SHARE))
      .sort((a, b) => b[1] - a[1])
      .map(([term]) => `"${term}"`);
    const before = file.column<string>('select query from lists where id >= ? and id < ?', ...idsOf(span - 1, span));
    return new Set([...sampled, ...before].slice(0, 2 * MAX_LISTS_A_SPAN));
  }

  #store(file: IndexFile, span: number): void {
    let [id, end] = idsOf(span, span + 1);
    for (const query of this.#candidates(file, span)) {
      const offsets = offsetsIn(file, query, span * SPAN_DOCS, (span + 1) * SPAN_DOCS);
      if (offsets.length < SPAN_DOCS * COMMON_SHARE) continue;
      const bytes = new Uint8Array(new Uint16Array(offsets).buffer);
      file.sql('insert into lists values (?, ?, ?, ?)').run(id++, query, crc32(bytes), bytes);
      if (id === end) break;
    }
  }

  /** Stores the lists of the spans that `next_doc` has left, and drops those of the one where it stands. */
  moveOn(file: IndexFile, from: number, to: number): void {
    const [first, last] = [spanOf(from), spanOf(to)];
    file.sql('delete from lists where id >= ? and id < ?').run(...idsOf(first, last + 1));
    if (first === last) return;
    for (let span = first; span < last; span++) this.#store(file, span);
    this.#holders.clear();
    this.#sampled = 0;
  }
}
