import { isAscii } from 'node:buffer';
import { NEWLINE } from './blocks.js';

const OPENING_BRACE = 0x7b;
const BACKSLASH = 0x5c;
const CLOSING_BRACE = 0x7d;

/** A line's text. ASCII is copied, which is quicker than decoding. Trimming drops a BOM and a carriage return. */
export function textOfLine(line: Buffer): string {
  return line.toString(isAscii(line) ? 'latin1' : 'utf8').trim();
}

/** Finds marks in a block. Each one's next place is remembered, so the block is searched once for it. */
class MarkFinder {
  private readonly nextPlaces: number[];

  constructor(
    private readonly block: Buffer,
    private readonly marks: readonly Buffer[],
  ) {
    this.nextPlaces = marks.map(() => -1);
  }

  findsBetween(start: number, end: number): boolean {
    for (let index = 0; index < this.marks.length; index++) {
      let place = this.nextPlaces[index] as number;
      if (place < start) {
        place = this.find(this.marks[index] as Buffer, start);
        this.nextPlaces[index] = place;
      }
      if (place < end) return true;
    }
    return false;
  }

  /** A mark that a backslash follows is JSON quoted inside a string, as when a tool prints a log. */
  private find(mark: Buffer, from: number): number {
    let place = this.block.indexOf(mark, from);
    while (place >= 0 && this.block[place + mark.length] === BACKSLASH) place = this.block.indexOf(mark, place + 1);
    return place < 0 ? this.block.length : place;
  }
}

/**
 * Visits the lines of a block. With `marks`, a line that looks like a whole object and holds none of them is
 * passed over. Lines end at byte 0x0A alone: U+2028 is legal inside JSON.
 */
export function forEachLine(
  block: Buffer,
  marks: readonly Buffer[] | undefined,
  visit: (line: Buffer, start: number) => void,
): void {
  const finder = marks && new MarkFinder(block, marks);
  for (let start = 0, end = 0; start < block.length; start = end + 1) {
    end = block.indexOf(NEWLINE, start);
    const looksWhole = block[start] === OPENING_BRACE && block[end - 1] === CLOSING_BRACE;
    if (!looksWhole || !finder || finder.findsBetween(start, end)) visit(block.subarray(start, end), start);
  }
}
