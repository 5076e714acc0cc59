import { foldWord, type PayloadValues } from '@jobcache/payload-vocabulary';
import { type Site, textOf } from '../places/sites.js';
import { stemOf } from '../words/stem.js';
import { FIELD_BREAK, IN_COMPANY_OR_PLACE, IN_TEXT, IN_TITLE, rawWords } from '../words/text.js';
import type { IndexFile } from './index-file.js';

const MAX_KNOWN_WORDS = 100_000;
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

  #learn(known: Known, mark: string, raw: string): string {
    // V8 keeps a long word as a view of its whole text, which must not be held.
    const copy = Buffer.from(raw).toString();
    const word = foldWord(copy);
    const stem = stemOf(word);
    if (word) this.#unsaved.push({ word, stem, inTitle: mark === IN_TITLE });
    if (known.size === MAX_KNOWN_WORDS) known.clear();
    const term = word && mark + stem;
    known.set(copy, term);
    return term;
  }

  #add(terms: string[], mark: string, texts: readonly (string | undefined)[]): void {
    const known = this.#known[mark] as Known;
    for (const text of texts) {
      if (!text) continue;
      for (const raw of rawWords(text)) terms.push(known.get(raw) ?? this.#learn(known, mark, raw));
      if (mark !== IN_TITLE) terms.push(FIELD_BREAK);
    }
  }

  /** All that an ad is found by, in order. `chunks` are the texts of its search chunks. */
  termsOf(payload: Partial<PayloadValues>, sites: readonly Site[], chunks: readonly string[]): string {
    const { title, company, locations = [], department, workplace, employment_types = [], description } = payload;
    const places = locations.flatMap((location) => [textOf(location), location.country]);
    const otherChunks = chunks.filter((chunk) => !description?.includes(chunk));
    const terms: string[] = [];
    this.#add(terms, IN_TITLE, [title]);
    this.#add(terms, IN_COMPANY_OR_PLACE, [company, ...new Set([...places, ...sites.flatMap(({ names }) => names)])]);
    this.#add(terms, IN_TEXT, [department, workplace, ...employment_types, description, ...otherChunks]);
    return terms.join(' ');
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
