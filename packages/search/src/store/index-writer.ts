import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { FeedEntry, LoadedAd } from '@jobcache/indexer/internal';
import { BLOCK_DOCS, type Columns, emptyColumns, LABEL_KINDS, type LabelKind, orderOf } from './columns.js';
import type { Facts } from './facts.js';
import { type BlockRow, decodeBlock, type Head, type IndexFile } from './index-file.js';
import { Lexicon, pruneWords } from './lexicon.js';
import { CommonTerms } from './postings.js';
import { bandTerms, spaceTerm } from './vectors.js';

/** An ad as it is served now. One without `served` leaves the index. */
export interface Change extends FeedEntry {
  served?: { ad: LoadedAd; facts: Facts; chunks: string[]; directions: ReadonlyMap<string, Float32Array> };
}

interface DocRow {
  doc: number;
  job: number;
  fingerprint: Buffer;
}

const FINGERPRINT_BYTES = 12;
const MAX_KNOWN_LABELS = 50_000;
/** A smaller index is not worth another lap. */
const MIN_LAP = 4 * BLOCK_DOCS;

/** A job's id is a role's, whose digest follows its prefix. */
const jobKeyOf = (jobId: string): number => Number.parseInt(jobId.split('_')[1]?.slice(0, 13) ?? '', 16) || 0;

/** What one process remembers of the file, and which holds only within one lap. */
class Memory {
  readonly lexicon = new Lexicon();
  readonly commonTerms = new CommonTerms();
  readonly labels = new Map<string, number>();
  constructor(readonly lap: number) {}
}

/** One transaction. */
class Step {
  readonly #blocks = new Map<number, Columns>();
  readonly #jobs = new Set<number>();
  /** Ads at one place share its sites, which are long as JSON. */
  readonly #places = new Map<unknown, number>();
  /** FTS5 starts a new segment whenever a doc is lower than the one before, so these wait for the removals. */
  readonly #added: [doc: number, terms: string][] = [];
  readonly #removed: number[] = [];

  constructor(
    readonly file: IndexFile,
    readonly head: Head,
    readonly memory: Memory,
  ) {}

  #blockOf(doc: number): Columns {
    const block = Math.floor(doc / BLOCK_DOCS);
    let columns = this.#blocks.get(block);
    if (!columns) {
      const row = this.file.sql<BlockRow>('select * from blocks where block = ?').get(block);
      columns = row ? decodeBlock(row) : emptyColumns(BLOCK_DOCS);
      this.#blocks.set(block, columns);
    }
    return columns;
  }

  #labelOf(kind: LabelKind, value: unknown): number {
    const { labels } = this.memory;
    const json = JSON.stringify(value);
    let id = labels.get(kind + json);
    if (id !== undefined) return id;
    [id] = this.file.column<number>('select id from labels where kind = ? and json = ?', kind, json);
    id ??= Number(this.file.sql('insert into labels (kind, json) values (?, ?)').run(kind, json).lastInsertRowid);
    if (labels.size === MAX_KNOWN_LABELS) labels.clear();
    labels.set(kind + json, id);
    return id;
  }

  #freeDoc(): number {
    const { head } = this;
    while (head.next_doc < head.top && this.#blockOf(head.next_doc).traits[head.next_doc % BLOCK_DOCS]) head.next_doc++;
    head.top = Math.max(head.top, head.next_doc + 1);
    return head.next_doc++;
  }

  #remove(doc: number): void {
    this.file.sql('delete from docs where doc = ?').run(doc);
    this.#removed.push(doc);
    this.#blockOf(doc).traits[doc % BLOCK_DOCS] = 0;
    this.head.ads -= 1;
  }

  apply({ ad_id, arrival, job_id, served }: Change): void {
    const { file } = this;
    const old = file.sql<DocRow>('select doc, job, fingerprint from docs where arrival = ?').get(arrival);
    if (old) {
      this.#jobs.add(old.job);
      file.sql('delete from vectors where doc = ?').run(old.doc);
    }
    if (!served) {
      if (old) this.#remove(old.doc);
      return;
    }

    const { ad, facts, chunks, directions } = served;
    let terms = this.memory.lexicon.termsOf(ad.payload, facts.places, chunks);
    for (const [model, vector] of directions)
      terms += ` ${spaceTerm(model, vector)} ${bandTerms(model, vector).join(' ')}`;
    const fingerprint = hash('sha256', terms, 'buffer').subarray(0, FINGERPRINT_BYTES);
    const job = jobKeyOf(job_id);
    this.#jobs.add(job);
    let doc: number;
    if (old?.fingerprint.equals(fingerprint)) {
      doc = old.doc;
      if (job !== old.job) file.sql('update docs set job = ? where doc = ?').run(job, doc);
    } else {
      if (old) this.#remove(old.doc);
      doc = this.#freeDoc();
      file.sql('insert into docs values (?, ?, ?, ?, ?)').run(doc, arrival, ad_id, job, fingerprint);
      this.#added.push([doc, terms]);
      this.head.ads += 1;
    }
    for (const [model, vector] of directions) file.sql('insert into vectors values (?, ?, ?)').run(doc, model, vector);

    const [block, at] = [this.#blockOf(doc), doc % BLOCK_DOCS];
    block.order[at] = orderOf(facts.posted, arrival);
    block.pay[at] = facts.pay;
    block.expires[at] = facts.expires;
    const places = this.#places.get(facts.places) ?? this.#labelOf('places', facts.places);
    this.#places.set(facts.places, places);
    for (const kind of LABEL_KINDS) block[kind][at] = kind === 'places' ? places : this.#labelOf(kind, facts[kind]);
  }

  #linkSiblings(): void {
    const jobs = this.file.column<string>(
      'select json_group_array(doc) from docs where job in (select value from json_each(?)) group by job',
      JSON.stringify([...this.#jobs]),
    );
    for (const json of jobs) {
      const docs = (JSON.parse(json) as number[]).sort((a, b) => a - b);
      for (const [at, doc] of docs.entries()) this.#blockOf(doc).sibling[doc % BLOCK_DOCS] = docs.at(at - 1) ?? doc;
    }
  }

  /** Lets go of all that only replaced ads needed, so that the index does not grow with time alone. */
  #startLap(): void {
    const { file, head } = this;
    const used = new Set<number>();
    for (const row of file.sql<BlockRow>('select * from blocks').iterate()) {
      const block = decodeBlock(row);
      for (const kind of LABEL_KINDS) for (const [at, id] of block[kind].entries()) if (block.traits[at]) used.add(id);
    }
    file.sql('delete from labels where id not in (select value from json_each(?))').run(JSON.stringify([...used]));
    file.sql("insert into terms (terms) values ('optimize')").run();
    pruneWords(file);
    head.lap += 1;
    head.next_doc = 0;
  }

  finish(cursor: string | null): void {
    const { file, head } = this;
    const { lexicon, commonTerms } = this.memory;
    for (const doc of this.#removed.sort((a, b) => a - b))
      file.sql('delete from terms where rowid = ?').run(BigInt(doc));
    for (const [doc, terms] of this.#added) {
      file.sql('insert into terms (rowid, text) values (?, ?)').run(BigInt(doc), terms);
      commonTerms.note(doc, terms);
    }
    commonTerms.moveOn(file, file.head().next_doc, head.next_doc);
    lexicon.save(file);
    this.#linkSiblings();
    head.version += 1;
    for (const [block, { bytes }] of this.#blocks)
      file.sql('insert or replace into blocks values (?, ?, ?, ?)').run(block, head.version, crc32(bytes), bytes);
    if (head.next_doc >= Math.max(2 * head.ads, MIN_LAP)) this.#startLap();
    file
      .sql(
        'update head set cursor = :cursor, version = :version, lap = :lap, next_doc = :next_doc, top = :top, ads = :ads',
      )
      .run({ ...head, cursor });
  }
}

export class IndexWriter {
  #memory: Memory | undefined;

  constructor(readonly file: IndexFile) {}

  /** Writes changes that were read at the cursor `from`. False if another process has moved the index on meanwhile. */
  write(changes: readonly Change[], from: string | null, to: string | null): boolean {
    const remembered = this.#memory;
    // A step that fails has not stored what it remembers.
    this.#memory = undefined;
    let memory = remembered;
    const written = this.file.write(() => {
      const head = this.file.head();
      if (head.cursor !== from) return false;
      if (memory?.lap !== head.lap) memory = new Memory(head.lap);
      const step = new Step(this.file, head, memory);
      for (const change of changes) step.apply(change);
      step.finish(to);
      return true;
    });
    this.#memory = memory;
    return written;
  }
}
