import { stemOf, stemsFor, withoutUmlauts } from './stem.js';

/** A shorter word is part of too many others: java is not JavaScript, and ai is not maintenance. */
const MIN_PART = 5;
/** From this length a stem means the same wherever in a compound it stands. */
const TELLING_STEM = 8;
const MIN_PIECE = 3;
const MAX_JOINED_LENGTH = 64;
const MAX_EXTRA_PIECES = 2;
const MAX_SPLITS = 32;

type Position = 'anywhere' | 'start' | 'end';

/** The words that titles are made of, by which a query is joined, split, or found inside a compound. */
export class TitleWords {
  readonly words: string[] = [];
  readonly #stems = new Set<string>();
  /** Each word and its stem on a line, so that one native scan finds a run of letters in all of them. */
  #lines = '\n';

  add(word: string, stem: string): void {
    this.words.push(word);
    this.#stems.add(stem);
    if (word.length >= MIN_PART) this.#lines += `${word} ${stem}\n`;
  }

  /** The stems of a word that some title has. */
  stemsOf(word: string): string[] {
    return stemsFor(word).filter((stem) => this.#stems.has(stem));
  }

  #compoundsWith(word: string, position: Position, least = MIN_PART): string[] {
    if (word.length < least) return [];
    const whole = [word, withoutUmlauts(word)];
    const needles = stemsFor(word).map((stem) => {
      // The stem of analyse would also be found in analyst.
      const loose = stem.length >= TELLING_STEM || (stem.length >= MIN_PART && !whole.includes(`${stem}e`));
      if (position === 'start') return ` ${loose ? stem : word}`;
      return position === 'anywhere' && loose ? stem : `${stem}\n`;
    });
    if (position === 'anywhere') needles.push(...whole);
    const found = new Set<string>();
    const lines = this.#lines;
    for (const needle of new Set(needles)) {
      for (let at = lines.indexOf(needle); at >= 0; ) {
        const end = lines.indexOf('\n', at);
        found.add(lines.slice(lines.lastIndexOf(' ', end) + 1, end));
        at = lines.indexOf(needle, end);
      }
    }
    return [...found];
  }

  /** The ways to cut these words' letters into whole words of titles, but for the first and the last piece. */
  #cuts(words: readonly string[]): string[][] {
    const letters = words.join('');
    const cuts: string[][] = [];
    const cutFrom = (start: number, before: string[]): void => {
      const rest = letters.slice(start);
      if (before.length > 0 && (rest.length > 1 || rest === words.at(-1))) cuts.push([...before, rest]);
      if (before.length + 1 >= words.length + MAX_EXTRA_PIECES) return;
      for (let length = rest.length - 1; length > 0 && cuts.length < MAX_SPLITS; length--) {
        const piece = rest.slice(0, length);
        if (length === 1 && start > 0 && !words.includes(piece) && !/\d/.test(piece)) continue;
        const isWord = this.#stems.has(stemOf(piece)) || (start === 0 && this.#compoundsWith(piece, 'end').length > 0);
        if (isWord) cutFrom(start + length, [...before, piece]);
      }
    };
    cutFrom(0, []);
    return cuts;
  }

  /** The two words of titles that a word can be split into, as stems. */
  halvesOf(word: string): string[][] {
    if (word.length < MIN_PART) return [];
    const halves = this.#cuts([word]).filter((pieces) => pieces.length === 2);
    return halves.flatMap(([first = '', last = '']) => this.stemsOf(last).map((stem) => [stemOf(first), stem]));
  }

  /** The runs of stems in which a title may have the letters of these words: joined, split, or in a compound. */
  spellingsOf(words: readonly string[]): string[][] {
    const letters = words.join('');
    if (letters.length < MIN_PART) return words.length === 1 ? this.stemsOf(letters).map((stem) => [stem]) : [];
    if (letters.length > MAX_JOINED_LENGTH) return [];
    const runs = [...this.stemsOf(letters), ...this.#compoundsWith(letters, 'anywhere')].map((stem) => [stem]);
    for (const pieces of this.#cuts(words)) {
      const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
      const middle = pieces.slice(1, -1).map(stemOf);
      const ends = this.stemsOf(last);
      // The doc of postdoc may go on, as it is no short word of the query's own.
      const longer = this.#compoundsWith(
        last,
        'start',
        last.length < (words.at(-1)?.length ?? 0) ? MIN_PIECE : MIN_PART,
      );
      for (const end of [...ends, ...longer]) runs.push([stemOf(first), ...middle, end]);
      for (const end of ends) {
        for (const start of this.#compoundsWith(first, 'end')) runs.push([start, ...middle, end]);
      }
    }
    return runs;
  }
}
