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

/** Cuts a stream of chunks into blocks of whole lines, holding at most one line. */
class Splitter {
  private held: Buffer[] = [];
  private heldBytes = 0;

  constructor(
    public offset: number,
    public skipping: boolean,
    private readonly handler: BlockHandler,
  ) {}

  get unfinished(): boolean {
    return this.heldBytes > 0;
  }

  push(chunk: Buffer): void {
    const last = chunk.lastIndexOf(NEWLINE);
    let start = 0;
    if (last >= 0 && (this.unfinished || this.skipping)) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.hold(chunk.subarray(0, start));
      if (!this.skipping) this.emit(Buffer.concat(this.held));
      this.release();
      this.skipping = false;
    }
    if (start <= last) this.emit(chunk.subarray(start, last + 1));
    if (last + 1 < chunk.length) this.hold(chunk.subarray(last + 1));
  }

  private emit(lines: Buffer): void {
    this.handler.block(lines, this.offset);
    this.offset += lines.length;
  }

  private hold(piece: Buffer): void {
    if (!this.skipping && this.heldBytes + piece.length > MAX_LINE_BYTES + 1) {
      this.handler.oversized();
      this.skipping = true;
      this.offset += this.heldBytes;
      this.release();
    }
    if (this.skipping) this.offset += piece.length;
    else {
      // Copied, because the read buffer is about to be reused.
      this.held.push(Buffer.from(piece));
      this.heldBytes += piece.length;
    }
  }

  private release(): void {
    this.held = [];
    this.heldBytes = 0;
  }
}

const readBuffer = Buffer.allocUnsafe(CHUNK_BYTES);
const readAt = (fd: number, offset: number, length: number): Buffer =>
  readBuffer.subarray(0, readSync(fd, readBuffer, 0, length, offset));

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

function inflaterFor(splitter: Splitter): (chunk: Buffer, final: boolean) => void {
  const inflater = new Decompress((data) => splitter.push(Buffer.from(data.buffer, data.byteOffset, data.length)));
  return (chunk, final) => inflater.push(new Uint8Array(chunk), final);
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
    const push = compressed ? inflaterFor(splitter) : (chunk: Buffer): void => splitter.push(chunk);
    let next = start;
    while (next < stats.size && !(splitter.offset > start && isSpent(next - start))) {
      const chunk = readAt(fd, next, Math.min(compressed ? COMPRESSED_CHUNK_BYTES : chunkBytes, stats.size - next));
      if (chunk.length === 0) break;
      next += chunk.length;
      push(chunk, next === stats.size);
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
