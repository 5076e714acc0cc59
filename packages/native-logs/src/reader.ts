import { hasChanged, type Position, type Progress, readBlocks } from './blocks.js';
import type { Listing, LogFile } from './catalog.js';
import { CLAUDE_SPEND_MARKS, readClaudeRow, undecodedUserRowOf } from './claude.js';
import { CodexRows, type Lineage } from './codex.js';
import { type FileContext, newContext, type Reading, type Sink } from './facts.js';
import { forEachLine, textOfLine } from './lines.js';
import { parseRow, secondsOf } from './values.js';

const MAX_REMEMBERED_ANCESTORS = 64;

/** Where the reading of one file stands. It is plain data, to be stored with what it has charged. */
export type FileState = { position?: Position; context: FileContext };

export interface ReadOptions {
  /** Asked between chunks: whether to stop here and leave the rest as backlog. */
  isSpent?: (bytesRead: number) => boolean;
  /** Codex: where its ancestors are to be found. */
  listing?: Listing;
  /** Codex: whether a key has been settled. */
  known?: (key: number) => boolean;
}

interface Ancestor extends FileState {
  keys: Set<number>;
}

/** Turns log files into facts, a part at a time. The collector and `usage` both read through this. */
export class LogReader {
  private readonly ancestors = new Map<string, Ancestor>();

  /** Without `activity`, only spend is read, and most of a Claude log is never decoded. */
  constructor(private readonly activity: boolean) {}

  /** Reads on from `state` and advances it. A file that cannot be read is a gap, and gives nothing. */
  read(file: LogFile, state: FileState, sink: Sink, options: ReadOptions = {}): Progress | undefined {
    if (file.unnamed) return undefined;
    const place = { at: NaN, start: 0, end: 0, copied: false };
    const reading: Reading = { context: state.context, place, sink, activity: this.activity };
    const codex = file.runtime === 'codex' ? new CodexRows(reading, this.lineageOf(file, sink, options)) : undefined;
    const marks = codex || this.activity ? undefined : CLAUDE_SPEND_MARKS;
    // A compressed file cannot be resumed, so it is never left half read.
    const isSpent = (file.path.endsWith('.zst') ? undefined : options.isSpent) ?? (() => false);

    const block = (lines: Buffer, offset: number): void =>
      forEachLine(lines, marks, (line, start) => {
        const undecoded = codex ? undefined : undecodedUserRowOf(line, this.activity);
        const text = undecoded ? '' : textOfLine(line);
        const row = undecoded ?? parseRow(text);
        if (!row) return text ? sink.gap('malformed_native_log_record') : undefined;
        place.at = secondsOf(row.timestamp);
        place.start = offset + start;
        place.end = place.start + line.length + 1;
        if (codex) codex.read(row, text);
        else readClaudeRow(row, reading, undecoded ? 'latin1' : 'utf8');
      });
    const rewound = (): void => {
      sink.gap('native_log_rotated_or_truncated');
      Object.assign(state.context, { replaying: true, has_records: false });
    };
    const oversized = (): void => sink.gap('oversized_native_log_line');

    try {
      const progress = readBlocks(file.path, state.position, isSpent, { block, rewound, oversized });
      state.position = progress.position;
      return progress;
    } catch (error) {
      // System and decompression errors have a code. Anything else is a fault of ours.
      if (!(error instanceof Error && 'code' in error)) throw error;
      sink.gap('native_log_unreadable');
      return undefined;
    }
  }

  /** Ancestors are read for their keys alone, since they may be archived, or belong to no session being collected. */
  private lineageOf(file: LogFile, sink: Sink, { listing, known = () => false }: ReadOptions): Lineage {
    const ancestors: string[] = [];
    const keys: Set<number>[] = [];
    for (let thread = file.parent; thread && thread !== file.thread && !ancestors.includes(thread); ) {
      ancestors.push(thread);
      const files: LogFile[] = listing?.threadFiles(thread) ?? [];
      if (files.length === 0) sink.gap('native_log_ancestor_missing');
      keys.push(...files.map((ancestor) => this.keysOf(ancestor, sink)));
      thread = files.find((ancestor) => ancestor.parent)?.parent;
    }
    return { thread: file.thread, ancestors, known, inherited: (key) => keys.some((held) => held.has(key)) };
  }

  private keysOf(file: LogFile, childSink: Sink): Set<number> {
    if (this.ancestors.size > MAX_REMEMBERED_ANCESTORS) this.ancestors.clear();
    const ancestor = this.ancestors.get(file.path) ?? { context: newContext(), keys: new Set() };
    this.ancestors.set(file.path, ancestor);
    if (hasChanged(file.path, ancestor.position)) {
      const sink: Sink = { fact: ({ key }) => ancestor.keys.add(key), gap() {} };
      if (!this.read({ ...file, parent: undefined }, ancestor, sink)) childSink.gap('native_log_ancestor_missing');
    }
    return ancestor.keys;
  }
}
