import { NEWLINE } from './blocks.js';

const OPENING_BRACE = 0x7b;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const LETTER_F = 0x66;
const CLOSING_BRACE = 0x7d;
const CARRIAGE_RETURN = 0x0d;

/** Steps through the lines of a block, copying nothing. Lines end at byte 0x0A alone: U+2028 is legal inside JSON. */
export class Lines {
  start = 0;
  /** Where the newline is. */
  end = -1;
  /** Each mark's next place is remembered, so the block is searched once for it. */
  private readonly nextPlaces: Int32Array;

  constructor(
    readonly block: Buffer,
    private readonly marks: readonly Buffer[] = [],
  ) {
    this.nextPlaces = new Int32Array(marks.length).fill(-1);
  }

  next(): boolean {
    this.start = this.end + 1;
    if (this.start >= this.block.length) return false;
    this.end = this.block.indexOf(NEWLINE, this.start) | 0;
    return true;
  }

  /** Whether it begins and ends as an object does. */
  private looksWhole(): boolean {
    const { block, start, end } = this;
    return (
      block[start] === OPENING_BRACE && block[end - (block[end - 1] === CARRIAGE_RETURN ? 2 : 1)] === CLOSING_BRACE
    );
  }

  /** Whether it holds any of the marks from this place on. */
  private isMarked(from: number): boolean {
    for (let index = 0; index < this.marks.length; index++) {
      if ((this.nextPlaces[index] as number) < from)
        this.nextPlaces[index] = this.find(this.marks[index] as Buffer, from);
      if ((this.nextPlaces[index] as number) < this.end) return true;
    }
    return false;
  }

  /** Whether it is an object that holds none of the marks after so many bytes. Damage is never passed over. */
  isUnmarked(after: number = 0): boolean {
    return this.looksWhole() && !this.isMarked(this.start + after);
  }

  /** Trimming drops a BOM and a carriage return. */
  text(): string {
    return this.block.toString('utf8', this.start, this.end).trim();
  }

  /** Its first bytes, one character for each. */
  head(length: number): string {
    return this.block.toString('latin1', this.start, Math.min(this.start + length, this.end));
  }

  private find(mark: Buffer, from: number): number {
    const { block } = this;
    let place = block.indexOf(mark, from);
    while (place >= 0 && this.isIdle(place + mark.length)) place = block.indexOf(mark, place + 1);
    return place < 0 ? block.length : place;
  }

  /** Whether a mark that ends here says nothing: it names a flag that is false, or is quoted, as when a tool prints a log. */
  private isIdle(after: number): boolean {
    const { block } = this;
    return block[after] === BACKSLASH || (block[after] === COLON && block[after + 1] === LETTER_F);
  }
}
