import { type Fact, type Figures, newFigures, sumOf } from './facts.js';
import { KeyTable } from './key-table.js';

const RADIX = 36;
const LOW_DIGITS = 5;
const LOW_RANGE = RADIX ** LOW_DIGITS;

/** The same as `toString(RADIX)`, which is much slower on a number too large for a small integer. */
function digitsOf(number: number): string {
  const high = Math.floor(number / LOW_RANGE);
  const low = ((number - high * LOW_RANGE) | 0).toString(RADIX);
  return high === 0 ? low : (high | 0).toString(RADIX) + low.padStart(LOW_DIGITS, '0');
}

const FIGURES = 4;
/** The place of a key that has no figures to grow. */
const FIXED = 1;

/** What has been charged already, across all files. */
export class Ledger {
  /** For a key that grows, where its figures end in `highest`. */
  private readonly places = new KeyTable();
  private readonly highest: number[] = [];

  has(key: number): boolean {
    return this.places.get(key) > 0;
  }

  /** Records the fact and cuts it down to what is new: all of it, a rise in its figures, or nothing. */
  settle<Settled extends Fact>(fact: Settled): Settled | undefined {
    const { key, figures } = fact;
    const { highest } = this;
    const place = this.places.get(key);
    if (place === 0) {
      this.places.add(
        key,
        fact.grows && figures ? highest.push(figures[0], figures[1], figures[2], figures[3]) : FIXED,
      );
      return fact;
    }
    if (place === FIXED || !figures) return undefined;
    const [before, rise] = [newFigures(0, 0, 0, 0), newFigures(0, 0, 0, 0)];
    for (let index = 0; index < FIGURES; index++) {
      const charged = highest[place - FIGURES + index] as number;
      const now = Math.max(figures[index] as number, charged);
      before[index] = charged;
      rise[index] = now - charged;
      highest[place - FIGURES + index] = now;
    }
    if (sumOf(rise) === 0) return undefined;
    fact.amount = 0;
    fact.figures = rise;
    fact.before = before;
    return fact;
  }

  /** These keys as text, each entry led by a space. Texts may be joined, and cut at any space. */
  print(keys: Iterable<number>): string {
    let text = '';
    for (const key of keys) {
      text += ` ${digitsOf(key)}`;
      const place = this.places.get(key);
      if (place <= FIXED) continue;
      for (let at = place - FIGURES; at < place; at++) text += `,${digitsOf(this.highest[at] as number)}`;
    }
    return text;
  }

  load(text: string): void {
    for (const entry of text.split(' ')) {
      const [key = NaN, ...figures] = entry.split(',').map((digits) => Number.parseInt(digits, RADIX));
      if (Number.isNaN(key)) continue;
      const grows = figures.length === FIGURES && figures.every((figure) => figure >= 0);
      this.settle({ key, counter: 'responses', amount: 0, grows, figures: grows ? (figures as Figures) : undefined });
    }
  }
}
