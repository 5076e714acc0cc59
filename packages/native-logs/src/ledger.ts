import type { Fact, Figures } from './facts.js';

const RADIX = 36;

/** What has been charged already, across all files. */
export class Ledger {
  /** The highest figures seen for a key that grows, and null for any other. */
  private readonly charged = new Map<number, Figures | null>();

  has(key: number): boolean {
    return this.charged.has(key);
  }

  /** Records the fact and returns the part of it that is new: all of it, a rise in its figures, or nothing. */
  settle(fact: Fact): Fact | undefined {
    const before = this.charged.get(fact.key);
    const { figures } = fact;
    if (before === undefined) {
      this.charged.set(fact.key, fact.grows && figures ? figures : null);
      return fact;
    }
    if (!before || !figures?.some((figure, index) => figure > (before[index] ?? 0))) return undefined;
    const highest = figures.map((figure, index) => Math.max(figure, before[index] ?? 0)) as Figures;
    this.charged.set(fact.key, highest);
    return { ...fact, amount: 0, figures: highest.map((figure, index) => figure - (before[index] ?? 0)) as Figures };
  }

  /** These keys as text, each entry led by a space. Texts may be joined, and cut at any space. */
  print(keys: Iterable<number>): string {
    return Array.from(keys, (key) => {
      const numbers = [key, ...(this.charged.get(key) ?? [])];
      return ` ${numbers.map((number) => number.toString(RADIX)).join(',')}`;
    }).join('');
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
