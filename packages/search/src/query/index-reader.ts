import { LRUCache } from 'lru-cache';
import { BLOCK_DOCS, type Columns, copyColumns, emptyColumns, type LabelKind } from '../store/columns.js';
import type { Labels } from '../store/facts.js';
import { type BlockRow, decodeBlock, type Head, type IndexFile } from '../store/index-file.js';
import { postingsOf } from '../store/postings.js';
import { TitleWords } from '../words/title-words.js';
import { add, addAll, type DocSet, NONE, remove } from './doc-set.js';

const KEPT_SETS = { max: 20_000, maxSize: 64 * 2 ** 20 };
const KEPT_SPELLINGS = 2_000;
/** The columns are this much longer than the docs, since growing them drops every kept set. */
const HEADROOM = 1.125;

interface Kept {
  set: DocSet;
  /** The version, or for words the `next_doc`, up to which the set is right. */
  through: number;
}

/**
 * The index as one process sees it: the columns in memory, and the sets of docs that its queries have needed. A set is
 * read from the file once, and after that only brought up to date with the docs that have changed.
 */
export class IndexReader {
  head: Head = { cursor: null, version: 0, lap: 0, next_doc: 0, top: 0, ads: 0 };
  columns: Columns = emptyColumns(0);
  /** The highest `order` in each 32 docs, by which a page skips most of its matches. */
  highest = new Float64Array(0);
  #versions: number[] = [];
  #labels = new Map<LabelKind, { through: number; values: Map<number, unknown> }>();
  #titles = { through: 0, version: 0, words: new TitleWords() };
  readonly #spellings = new LRUCache<string, string[]>({ max: KEPT_SPELLINGS });
  readonly #sets = new LRUCache<string, Kept>({
    ...KEPT_SETS,
    sizeCalculation: ({ set }, key) => set.byteLength + 2 * key.length,
  });

  constructor(readonly file: IndexFile) {}

  /** Runs `work` on the index as it is now. The sets that it is given are valid until it returns. */
  read<Result>(work: (reader: IndexReader) => Result): Result {
    return this.file.read(() => {
      const head = this.file.head();
      if (head.version !== this.head.version) this.#moveTo(head);
      return work(this);
    });
  }

  #moveTo(head: Head): void {
    if (head.lap !== this.head.lap) {
      this.#sets.clear();
      this.#spellings.clear();
      this.#labels.clear();
      this.#titles = { through: 0, version: 0, words: new TitleWords() };
    }
    if (head.top > this.columns.order.length) {
      const docs = Math.ceil((head.top * HEADROOM) / BLOCK_DOCS) * BLOCK_DOCS;
      const [columns, highest] = [emptyColumns(docs), new Float64Array(docs / 32)];
      copyColumns(this.columns, columns, 0);
      highest.set(this.highest);
      Object.assign(this, { columns, highest });
      this.#sets.clear();
    }
    const block = emptyColumns(BLOCK_DOCS);
    for (const row of this.file.sql<BlockRow>('select * from blocks where version > ?').iterate(this.head.version)) {
      const first = row.block * BLOCK_DOCS;
      copyColumns(decodeBlock(row, block), this.columns, first);
      this.#versions[row.block] = head.version;
      for (let at = 0; at < BLOCK_DOCS; at++) {
        const [order, word] = [block.order[at] as number, (first + at) >> 5];
        if (at % 32 === 0 || order > (this.highest[word] as number)) this.highest[word] = order;
      }
    }
    this.head = head;
  }

  /** The docs that meet any of these FTS5 queries. It may also hold docs that have left the index. */
  withTerms(queries: readonly string[]): DocSet {
    const key = `terms ${queries}`;
    const { next_doc, top } = this.head;
    const kept = this.#sets.get(key);
    if (kept?.through === next_doc) return kept.set;
    const [from, to] = kept ? [kept.through, next_doc] : [0, top];
    let set = kept?.set ?? NONE;
    if (set !== NONE) for (let doc = from; doc < to; doc++) remove(set, doc);
    // One at a time, as FTS5 compares all the branches of an OR for each doc.
    for (const { first, offsets } of queries.flatMap((query) => postingsOf(this.file, query, from, to))) {
      if (set === NONE) set = new Int32Array(this.highest.length);
      addAll(set, first, offsets);
    }
    this.#sets.set(key, { set, through: next_doc });
    return set;
  }

  /** The docs that pass a test of their columns. `key` names the test, which is made only if a doc needs it. */
  where(key: string, makeTest: (columns: Columns) => (doc: number) => boolean): DocSet {
    const { set, through } = this.#sets.get(key) ?? { set: new Int32Array(this.highest.length), through: 0 };
    if (through === this.head.version) return set;
    const test = makeTest(this.columns);
    const { traits } = this.columns;
    this.#versions.forEach((version, block) => {
      if (version <= through) return;
      const [first, end] = [block * BLOCK_DOCS, (block + 1) * BLOCK_DOCS];
      set.fill(0, first / 32, end / 32);
      for (let doc = first; doc < end; doc++) if (traits[doc] !== 0 && test(doc)) add(set, doc);
    });
    this.#sets.set(key, { set, through: this.head.version });
    return set;
  }

  everyDoc(): DocSet {
    return this.where('every doc', () => () => true);
  }

  /** The values that the ids in a column stand for. */
  labels<Kind extends LabelKind>(kind: Kind): (id: number) => Labels[Kind] {
    const known = this.#labels.get(kind) ?? { through: 0, values: new Map() };
    this.#labels.set(kind, known);
    const newer = this.file.sql<[number, string]>('select id, json from labels where id > ? and +kind = ?').raw();
    return (id) => {
      if (id > known.through) {
        for (const [newId, json] of newer.iterate(known.through, kind)) {
          known.values.set(newId, JSON.parse(json));
          known.through = newId;
        }
      }
      return known.values.get(id) as Labels[Kind];
    };
  }

  lastLabel(): number {
    return this.file.column<number | null>('select max(id) from labels')[0] ?? 0;
  }

  titleWords(): TitleWords {
    const titles = this.#titles;
    if (titles.version === this.head.version) return titles.words;
    const rows = this.file.sql<[number, string, string]>('select id, word, stem from title_words where id > ?');
    for (const [id, word, stem] of rows.raw().iterate(titles.through)) {
      titles.words.add(word, stem);
      titles.through = id;
      if (this.#spellings.size > 0) this.#spellings.clear();
    }
    titles.version = this.head.version;
    return titles.words;
  }

  /** Keeps what is worked out from the words of titles, until there is a new one. */
  spellings(key: string, workOut: (words: TitleWords) => string[]): string[] {
    const words = this.titleWords();
    const spellings = this.#spellings.get(key) ?? [...new Set(workOut(words))];
    this.#spellings.set(key, spellings);
    return spellings;
  }

  adIdsOf(docs: readonly number[]): string[] {
    return this.file.column(
      'select ad_id from json_each(?) as wanted join docs on doc = wanted.value order by wanted.key',
      JSON.stringify(docs),
    );
  }
}
