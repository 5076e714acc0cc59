import { readBlocks } from './blocks.js';
import { forEachLine, textOfLine } from './lines.js';
import { parseRow, type Row, rowOf, textOf } from './values.js';

const MAX_HEAD_BYTES = 2 ** 20;
const HEAD_CHUNK_BYTES = 2 ** 14;

/** Whose file this is, as its first rows say. */
export interface Head {
  id?: string;
  parent?: string;
  /** The thread that started this one as a subagent. */
  spawnedBy?: string;
  /** The file has no whole line yet, so nothing is known and nothing may be read. */
  empty?: boolean;
}

export function claudeHeadOf(row: Row): Head | undefined {
  const id = textOf(row.sessionId);
  return id ? { id } : undefined;
}

export function codexHeadOf(row: Row): Head | undefined {
  if (row.type !== 'session_meta') return undefined;
  const meta = rowOf(row.payload);
  const spawnedBy = textOf(rowOf(rowOf(rowOf(meta.source).subagent).thread_spawn).parent_thread_id);
  return { id: textOf(meta.id), parent: textOf(meta.forked_from_id) ?? spawnedBy, spawnedBy };
}

export function readHead(path: string, headOf: (row: Row) => Head | undefined): Head {
  let head: Head | undefined;
  const block = (lines: Buffer): void =>
    forEachLine(lines, undefined, (line) => {
      head ??= headOf(parseRow(textOfLine(line)) ?? {});
    });
  try {
    const isSpent = (bytes: number): boolean => head !== undefined || bytes > MAX_HEAD_BYTES;
    const { position } = readBlocks(
      path,
      undefined,
      isSpent,
      { block, oversized() {}, rewound() {} },
      HEAD_CHUNK_BYTES,
    );
    return head ?? { empty: position.offset === 0 };
  } catch {
    // Reading the file proper fails too, and names the gap.
    return {};
  }
}
