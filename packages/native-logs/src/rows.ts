import { type Progress, readBlocks } from './blocks.js';
import { Lines } from './lines.js';
import type { Reading } from './runtime.js';
import { parseRow, type Row } from './values.js';

const MAX_HEAD_BYTES = 2 ** 20;
const HEAD_CHUNK_BYTES = 2 ** 14;

/** How a runtime reads a log of one JSON object a line. */
export interface RowReader {
  /** What `skim` may ask a line about. */
  marks?: readonly Buffer[];
  /** Deals with a line without parsing all of it, if it can, and says whether it did. */
  skim?(line: Lines): boolean;
  /** `text` is the row's own JSON, for things that have no id. */
  read(row: Row, text: string): void;
}

export function readRows(reading: Reading, reader: RowReader): Progress {
  const { file, position, context, place, sink } = reading;
  // A compressed file cannot be resumed, so it is never left half read.
  const isSpent = file.path.endsWith('.zst') ? (): boolean => false : reading.isSpent;
  return readBlocks(file.path, position, isSpent, {
    block(block, offset) {
      for (const line = new Lines(block, reader.marks); line.next(); ) {
        place.start = offset + line.start;
        place.end = offset + line.end + 1;
        if (reader.skim?.(line)) continue;
        const text = line.text();
        const row = parseRow(text);
        if (row) reader.read(row, text);
        else if (text) sink.gap('malformed_native_log_record');
      }
    },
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
  const block = (lines: Buffer): void => {
    for (const line = new Lines(lines); !enough && line.next(); ) enough = visit(parseRow(line.text()) ?? {});
  };
  try {
    const isSpent = (bytes: number): boolean => enough || bytes > MAX_HEAD_BYTES;
    const handler = { block, oversized() {}, rewound() {} };
    return { empty: readBlocks(path, undefined, isSpent, handler, HEAD_CHUNK_BYTES).position.offset === 0 };
  } catch {
    // Reading the file proper fails too, and names the gap.
    return { empty: false };
  }
}
