import { stemsFor } from '../words/stem.js';
import { IN_COMPANY_OR_PLACE, IN_TEXT, IN_TITLE, phraseOf } from '../words/text.js';
import { anyOf, type DocSet } from './doc-set.js';
import type { IndexReader } from './index-reader.js';

const MAX_COMBINATIONS = 32;

/** Each way to pick one of every list, the first choices first, up to a bound. */
export function combinations<Item>(choices: readonly (readonly Item[])[]): Item[][] {
  let picks: Item[][] = [[]];
  for (const items of choices) {
    if (items.length === 1) for (const pick of picks) pick.push(...items);
    else picks = picks.flatMap((pick) => items.map((item) => [...pick, item])).slice(0, MAX_COMBINATIONS);
  }
  return picks;
}

const phrasesOf = (mark: string, words: readonly string[]): string[] =>
  combinations(words.map(stemsFor)).map((stems) => phraseOf(mark, stems));

/** The docs where these words stand together, apart from plural and gender, in the fields with this mark. */
export function together(reader: IndexReader, mark: string, words: readonly string[]): DocSet {
  return reader.withTerms(phrasesOf(mark, words));
}

/** The sets of docs whose title has the letters of these words: joined, split, or as part of a compound. */
export function spelledInTitle(reader: IndexReader, words: readonly string[]): DocSet[] {
  const all = reader.spellings(`title ${words}`, (titles) =>
    titles.spellingsOf(words).map((stems) => phraseOf(IN_TITLE, stems)),
  );
  // The words as they are typed have the most docs, and the first tier needs those apart. So they are read once.
  const typed = phrasesOf(IN_TITLE, words);
  const others = all.filter((phrase) => !typed.includes(phrase));
  return others.length < all.length ? [reader.withTerms(typed), reader.withTerms(others)] : [reader.withTerms(all)];
}

export function wordInHeadline(reader: IndexReader, word: string): DocSet[] {
  return [...spelledInTitle(reader, [word]), together(reader, IN_COMPANY_OR_PLACE, [word])];
}

export function wordAnywhere(reader: IndexReader, word: string): DocSet[] {
  const split = reader.spellings(`text ${word}`, (titles) =>
    titles.halvesOf(word).map((stems) => phraseOf(IN_TEXT, stems)),
  );
  return [...wordInHeadline(reader, word), together(reader, IN_TEXT, [word]), reader.withTerms(split)];
}

export function phraseIn(reader: IndexReader, marks: readonly string[], words: readonly string[]): DocSet {
  return anyOf(marks.map((mark) => together(reader, mark, words)));
}
