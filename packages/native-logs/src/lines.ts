import { isAscii } from 'node:buffer';
import { NEWLINE } from './blocks.js';

const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;

/** Decoding UTF-8 costs a third of a scan, and most lines are ASCII. Trimming drops a BOM and a carriage return. */
function decode(line: Buffer): string {
  return line.toString(isAscii(line) ? 'latin1' : 'utf8').trim();
}

/**
 * Visits the lines of a block that are not blank. With `marks`, a line that looks like a whole object and holds
 * none of them is passed over undecoded. Lines end at byte 0x0A alone: U+2028 is legal inside JSON.
 */
export function forEachLine(
  block: Buffer,
  marks: readonly Buffer[] | undefined,
  visit: (text: string, start: number, end: number) => void,
): void {
  // Each mark's next place is remembered, so that the block is searched once for it however many lines it has.
  const nextPlaces = (marks ?? []).map(() => -1);
  const isMarked = (start: number, end: number): boolean =>
    !marks ||
    marks.some((mark, index) => {
      let place = nextPlaces[index] ?? -1;
      if (place < start) {
        place = block.indexOf(mark, start);
        if (place < 0) place = block.length;
        nextPlaces[index] = place;
      }
      return place < end;
    });

  for (let start = 0, end = 0; start < block.length; start = end + 1) {
    end = block.indexOf(NEWLINE, start);
    if (block[start] === OPENING_BRACE && block[end - 1] === CLOSING_BRACE && !isMarked(start, end)) continue;
    const text = decode(block.subarray(start, end));
    if (text) visit(text, start, end + 1);
  }
}
