import { differsFrom, type Position, type Progress } from './blocks.js';
import { type FileContext, newContext, type Sink } from './facts.js';
import type { LogFile, Reading } from './runtime.js';
import { LOGS } from './runtimes/index.js';

const MAX_REMEMBERED_ANCESTORS = 64;

/** Where the reading of one file stands. It is plain data, to be stored with what it has charged. */
export type FileState = { position?: Position; context: FileContext };

export type ReadOptions = Partial<Pick<Reading, 'isSpent' | 'known' | 'since'>>;

interface Ancestor extends FileState {
  keys: Set<number>;
}

/** Whether the file may hold anything that was not read up to `position`. */
export function hasChanged({ runtime, path }: LogFile, position: Position | undefined): boolean {
  const { stampOf } = LOGS[runtime];
  return stampOf ? position?.stamp !== stampOf(path) : differsFrom(path, position);
}

/** Whether reading on from a position may show rows again that were read before it. */
export const isReread = ({ runtime }: LogFile): boolean => LOGS[runtime].stampOf !== undefined;

/** Turns log files into facts, a part at a time. The collector and `usage` both read through this. */
export class LogReader {
  private readonly ancestors = new Map<string, Ancestor>();

  /** Without `activity`, only spend is read, and most of a log is never decoded. */
  constructor(readonly activity: boolean) {}

  /** Reads on from `state` and advances it. A file that cannot be read is a gap, and gives nothing. */
  read(file: LogFile, state: FileState, sink: Sink, options: ReadOptions = {}): Progress | undefined {
    if (file.unnamed) return undefined;
    const { isSpent = () => false, known = () => false, since = 0 } = options;
    // Ancestors are read for their keys alone, since they may be archived, or belong to no session being collected.
    const held = (file.ancestors ?? []).flatMap(({ files }) => {
      if (files.length === 0) sink.gap('native_log_ancestor_missing');
      return files.map((ancestor) => this.keysOf(ancestor, sink));
    });
    try {
      const progress = LOGS[file.runtime].read({
        file,
        position: state.position,
        context: state.context,
        place: { at: NaN, start: 0, end: 0, copied: false },
        sink,
        activity: this.activity,
        since,
        isSpent,
        known,
        inherited: (key) => held.some((keys) => keys.has(key)),
      });
      state.position = progress.position;
      return progress;
    } catch (error) {
      // System, database and decompression errors have a code. Anything else is a fault of ours.
      if (!(error instanceof Error && 'code' in error)) throw error;
      sink.gap('native_log_unreadable');
      return undefined;
    }
  }

  private keysOf(file: LogFile, childSink: Sink): Set<number> {
    if (this.ancestors.size > MAX_REMEMBERED_ANCESTORS) this.ancestors.clear();
    const ancestor = this.ancestors.get(file.path) ?? { context: newContext(), keys: new Set() };
    this.ancestors.set(file.path, ancestor);
    if (hasChanged(file, ancestor.position)) {
      const sink: Sink = { fact: ({ key }) => ancestor.keys.add(key), gap() {} };
      if (!this.read(file, ancestor, sink)) childSink.gap('native_log_ancestor_missing');
    }
    return ancestor.keys;
  }
}
