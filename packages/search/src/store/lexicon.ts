import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { type Site, textOf } from '../places/sites.js';
import { stemOf } from '../words/stem.js';
import { FIELD_BREAK, foldedWords, IN_COMPANY_OR_PLACE, IN_TEXT, IN_TITLE, withoutGenderTails } from '../words/text.js';
import type { IndexFile } from './index-file.js';

const MAX_KNOWN_PIECES = 150_000;
const MAX_PIECE_LENGTH = 64;
/** Only such words are offered as corrections. */
export const CORRECTABLE = /^[a-z]{4,30}$/;

type Known = Map<string, string>;

/** Turns ads into terms, and keeps the index's lists of words, which it writes only when it meets a new one. */
export class Lexicon {
  readonly #known: Record<string, Known> = {
    [IN_TITLE]: new Map(),
    [IN_COMPANY_OR_PLACE]: new Map(),
    [IN_TEXT]: new Map(),
  };
  #unsaved: { word: string; stem: string; inTitle: boolean }[] = [];

  #learn(known: Known, mark: string, written: string): string {
    // V8 keeps a long piece as a view of its whole text, which must not be held.
    const copy = Buffer.from(written).toString();
    const stems = foldedWords(copy).map((word) => {
      const stem = stemOf(word);
      this.#unsaved.push({ word, stem, inTitle: mark === IN_TITLE });
      return `${mark}${stem} `;
    });
    if (known.size === MAX_KNOWN_PIECES) known.clear();
    const terms = stems.join('');
    if (copy.length <= MAX_PIECE_LENGTH) known.set(copy, terms);
    return terms;
  }

  /** Most of what stands between two spaces has been met before, with its capitals and punctuation. */
  #termsIn(mark: string, texts: readonly (string | undefined)[]): string {
    const known = this.#known[mark] as Known;
    let terms = '';
    for (const text of texts) {
      if (!text) continue;
      for (const piece of text.replaceAll('\n', ' ').split(' '))
        terms += known.get(piece) ?? this.#learn(known, mark, piece);
      if (mark !== IN_TITLE) terms += `${FIELD_BREAK} `;
    }
    return terms;
  }

  /** All that an ad is found by, in order. `chunks` are the texts of its search chunks. */
  termsOf(payload: Partial<PayloadValues>, sites: readonly Site[], chunks: readonly string[]): string {
    const { title, company, locations = [], department, workplace, employment_types = [], description } = payload;
    const places = locations.flatMap((location) => [textOf(location), location.country]);
    const otherChunks = chunks.filter((chunk) => !description?.includes(chunk));
    return (
      this.#termsIn(IN_TITLE, [title && withoutGenderTails(title)]) +
      this.#termsIn(IN_COMPANY_OR_PLACE, [company, ...new Set([...places, ...sites.flatMap(({ names }) => names)])]) +
      this.#termsIn(IN_TEXT, [department, workplace, ...employment_types, description, ...otherChunks])
    );
  }

  save(file: IndexFile): void {
    for (const { word, stem, inTitle } of this.#unsaved.splice(0)) {
      if (inTitle) file.sql('insert or ignore into title_words (word, stem) values (?, ?)').run(word, stem);
      if (CORRECTABLE.test(word)) file.sql('insert or ignore into words values (?, ?)').run(word, stem);
    }
  }
}

/** Drops the words that no ad holds any more. */
export function pruneWords(file: IndexFile): void {
  const marks = IN_TITLE + IN_COMPANY_OR_PLACE;
  file.sql(`delete from words where stem not in (select ltrim(term, '${marks}') from vocabulary)`).run();
  file.sql(`delete from title_words where '${IN_TITLE}' || stem not in (select term from vocabulary)`).run();
}
