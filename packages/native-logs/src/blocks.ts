import { closeSync, constants, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { Decompress } from 'fzstd';
import { keyOf, SCOPE } from './keys.js';

/** A large file write carries its usage after its content, so the cap is generous. */
export const MAX_LINE_BYTES = 16 * 2 ** 20;
export const NEWLINE = 0x0a;
/** Small enough to stay in the processor's cache while it is searched several times. */
const CHUNK_BYTES = 2 ** 18;
/** Small, because a compressed chunk is inflated whole. */
const COMPRESSED_CHUNK_BYTES = 2 ** 12;
const SEAL_BYTES = 512;

/** How far a file has been read. */
export type Position = {
  file_id: [device: number, inode: number];
  /** Just after the last newline consumed, or inside an oversized line that is being skipped. In a database, a time. */
  offset: number;
  skip_line: boolean;
  /** A hash of the first bytes and of those before the offset, which shows a rewrite in place. */
  seal: number;
  /** The file's size and change time when it was last read to its end. */
  stamp: string | null;
};

export interface BlockHandler {
  /** One or more whole lines, valid only during the call. */
  block(lines: Buffer, offset: number): void;
  oversized(): void;
  /** The file is no longer the one that was being read, and is read again from its start. */
  rewound(): void;
}

export interface Progress {
  position: Position;
  bytesRead: number;
  /** Bytes left because the budget ran out. */
  backlog: number;
  /** The last line has no newline yet. */
  unfinished: boolean;
}

/** Where lines are gathered. Its pages cost nothing until a line is long enough to reach them. */
const lineBuffer = Buffer.allocUnsafeSlow(MAX_LINE_BYTES + 1 + CHUNK_BYTES);

/** Cuts a stream of chunks into blocks of whole lines. An unfinished line waits at the start of the buffer. */
class Splitter {
  private held = 0;

  constructor(
    public offset: number,
    public skipping: boolean,
    private readonly handler: BlockHandler,
  ) {}

  get unfinished(): boolean {
    return this.held > 0;
  }

  /** `fill` writes a chunk into the buffer from a place on, and returns its length. */
  push(fill: (buffer: Buffer, from: number) => number): number {
    const length = fill(lineBuffer, this.held);
    const chunk = lineBuffer.subarray(this.held, this.held + length);
    const first = chunk.indexOf(NEWLINE);
    if (!this.skipping && this.held + (first < 0 ? length : first) > MAX_LINE_BYTES) {
      this.handler.oversized();
      this.skipping = true;
    }
    const filled = this.held + length;
    const start = this.skipping ? (first < 0 ? filled : this.held + first + 1) : 0;
    const end = first < 0 ? start : this.held + chunk.lastIndexOf(NEWLINE) + 1;
    this.skipping &&= first < 0;
    if (start < end) this.handler.block(lineBuffer.subarray(start, end), this.offset + start);
    if (end > 0) lineBuffer.copyWithin(0, end, filled);
    this.offset += end;
    this.held = filled - end;
    return length;
  }
}

const smallBuffer = Buffer.allocUnsafeSlow(COMPRESSED_CHUNK_BYTES);
const readAt = (fd: number, offset: number, length: number): Buffer =>
  smallBuffer.subarray(0, readSync(fd, smallBuffer, 0, length, offset));

function sealOf(fd: number, offset: number): number {
  const length = Math.min(offset, SEAL_BYTES);
  const head = keyOf(SCOPE.bytes, readAt(fd, 0, length).toString('latin1'));
  return keyOf(head, readAt(fd, offset - length, length).toString('latin1'));
}

const stampOf = ({ size, ctimeMs }: Stats): string => `${size} ${ctimeMs}`;
const isSameFile = ({ file_id: [device, inode] }: Position, stats: Stats): boolean =>
  device === stats.dev && inode === stats.ino;

/** Whether the file may hold anything that was not read up to `position`. */
export function differsFrom(path: string, position: Position | undefined): boolean {
  try {
    const stats = statSync(path);
    return !position || !isSameFile(position, stats) || position.stamp !== stampOf(stats);
  } catch {
    return true;
  }
}

/** Gives a function that passes on the next chunk of the file, of at most `left` bytes, and returns its length. */
function feederOf(
  fd: number,
  splitter: Splitter,
  chunkBytes: number | 'compressed',
): (at: number, left: number) => number {
  if (chunkBytes !== 'compressed') {
    return (at, left) => splitter.push((buffer, from) => readSync(fd, buffer, from, Math.min(chunkBytes, left), at));
  }
  const inflater = new Decompress((data) => {
    const inflated = Buffer.from(data.buffer, data.byteOffset, data.length);
    for (let at = 0; at < inflated.length; at += CHUNK_BYTES) {
      splitter.push((buffer, from) => inflated.copy(buffer, from, at, at + CHUNK_BYTES));
    }
  });
  return (at, left) => {
    const chunk = new Uint8Array(readAt(fd, at, Math.min(COMPRESSED_CHUNK_BYTES, left)));
    inflater.push(chunk, chunk.length === left);
    return chunk.length;
  };
}

/**
 * Hands over the lines after `from`, until `isSpent` says so and at least one line was consumed. A compressed file
 * cannot be resumed, so it is read from its start.
 */
export function readBlocks(
  path: string,
  from: Position | undefined,
  isSpent: (bytesRead: number) => boolean,
  handler: BlockHandler,
  chunkBytes: number = CHUNK_BYTES,
): Progress {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(fd);
    const compressed = path.endsWith('.zst');
    const resumes =
      from &&
      !compressed &&
      isSameFile(from, stats) &&
      from.offset <= stats.size &&
      from.seal === sealOf(fd, from.offset);
    if (from && !resumes) handler.rewound();

    const start = resumes ? from.offset : 0;
    const splitter = new Splitter(start, resumes ? from.skip_line : false, handler);
    const feed = feederOf(fd, splitter, compressed ? 'compressed' : chunkBytes);
    let next = start;
    while (next < stats.size && !(splitter.offset > start && isSpent(next - start))) {
      const length = feed(next, stats.size - next);
      if (length === 0) break;
      next += length;
    }

    const atEnd = next === stats.size;
    const offset = compressed ? next : splitter.offset;
    return {
      position: {
        file_id: [stats.dev, stats.ino],
        offset,
        skip_line: splitter.skipping,
        seal: sealOf(fd, offset),
        stamp: atEnd ? stampOf(stats) : null,
      },
      bytesRead: next - start,
      backlog: atEnd ? 0 : stats.size - offset,
      unfinished: atEnd && splitter.unfinished,
    };
  } finally {
    closeSync(fd);
  }
}
