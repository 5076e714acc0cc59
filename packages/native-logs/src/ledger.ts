import type { Fact, Figures } from './facts.js';

const RADIX = 36;
const LOW_DIGITS = 5;
const LOW_RANGE = RADIX ** LOW_DIGITS;

/** The same as `toString(RADIX)`, which is much slower on a number too large for a small integer. */
function digitsOf(number: number): string {
  const high = Math.floor(number / LOW_RANGE);
  const low = ((number - high * LOW_RANGE) | 0).toString(RADIX);
  return high === 0 ? low : (high | 0).toString(RADIX) + low.padStart(LOW_DIGITS, '0');
}

function highestOf(a: Figures, b: Figures): Figures {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** What has been charged already, across all files. */
export class Ledger {
  /** The highest figures seen for a key that grows, and null for any other. */
  private readonly charged = new Map<number, Figures | null>();

  has(key: number): boolean {
    return this.charged.has(key);
  }

  /** Records the fact and returns the part of it that is new: all of it, a rise in its figures, or nothing. */
  settle<Settled extends Fact>(fact: Settled): Settled | undefined {
    const before = this.charged.get(fact.key);
    const { figures } = fact;
    if (before === undefined) {
      this.charged.set(fact.key, fact.grows && figures ? figures : null);
      return fact;
    }
    if (!before || !figures) return undefined;
    const highest = highestOf(before, figures);
    const rise: Figures = [
      highest[0] - before[0],
      highest[1] - before[1],
      highest[2] - before[2],
      highest[3] - before[3],
    ];
    if (rise[0] + rise[1] + rise[2] + rise[3] === 0) return undefined;
    this.charged.set(fact.key, highest);
    return { ...fact, amount: 0, figures: rise, before };
  }

  /** These keys as text, each entry led by a space. Texts may be joined, and cut at any space. */
  print(keys: Iterable<number>): string {
    let text = '';
    for (const key of keys) {
      text += ` ${digitsOf(key)}`;
      for (const figure of this.charged.get(key) ?? []) text += `,${digitsOf(figure)}`;
    }
    return text;
  }

  load(text: string): void {
    for (const entry of text.split(' ')) {
      const [key = NaN, ...figures] = entry.split(',').map((digits) => Number.parseInt(digits, RADIX));
      if (Number.isNaN(key)) continue;
      const grows = figures.length === 4 && figures.every((figure) => figure >= 0);
      this.settle({ key, counter: 'responses', amount: 0, grows, figures: grows ? (figures as Figures) : undefined });
    }
  }
}
