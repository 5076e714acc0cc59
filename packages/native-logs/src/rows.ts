import { type Progress, readBlocks } from './blocks.js';
import { forEachLine, textOfLine } from './lines.js';
import type { Reading } from './runtime.js';
import { parseRow, type Row } from './values.js';

const MAX_HEAD_BYTES = 2 ** 20;
const HEAD_CHUNK_BYTES = 2 ** 14;

/** How a runtime reads a log of one JSON object a line. */
export interface RowReader {
  /** A line that looks whole and holds none of these is passed over. */
  marks?: readonly Buffer[];
  /** Deals with a line sooner than by parsing all of it, if it can, and says whether it did. */
  skim?(line: Buffer): boolean;
  /** `text` is the row's own JSON, for things that have no id. */
  read(row: Row, text: string): void;
}

export function readRows(reading: Reading, reader: RowReader): Progress {
  const { file, position, context, place, sink } = reading;
  // A compressed file cannot be resumed, so it is never left half read.
  const isSpent = file.path.endsWith('.zst') ? (): boolean => false : reading.isSpent;
  return readBlocks(file.path, position, isSpent, {
    block: (lines, offset) =>
      forEachLine(lines, reader.marks, (line, start) => {
        place.start = offset + start;
        place.end = place.start + line.length + 1;
        if (reader.skim?.(line)) return;
        const text = textOfLine(line);
        const row = parseRow(text);
        if (row) reader.read(row, text);
        else if (text) sink.gap('malformed_native_log_record');
      }),
    rewound() {
      sink.gap('native_log_rotated_or_truncated');
      Object.assign(context, { replaying: true, has_records: false, turn: undefined, open_calls: undefined });
    },
    oversized: () => sink.gap('oversized_native_log_line'),
  });
}

/** Shows `visit` a file's first rows until it has seen enough. Returns whether the file has no whole line yet. */
export function readHead(path: string, visit: (row: Row) => boolean): { empty: boolean } {
  let enough = false;
  const block = (lines: Buffer): void =>
    forEachLine(lines, undefined, (line) => {
      enough ||= visit(parseRow(textOfLine(line)) ?? {});
    });
  try {
    const isSpent = (bytes: number): boolean => enough || bytes > MAX_HEAD_BYTES;
    const handler = { block, oversized() {}, rewound() {} };
    return { empty: readBlocks(path, undefined, isSpent, handler, HEAD_CHUNK_BYTES).position.offset === 0 };
  } catch {
    // Reading the file proper fails too, and names the gap.
    return { empty: false };
  }
}
