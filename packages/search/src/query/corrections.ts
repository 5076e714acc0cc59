import levenshtein from 'damerau-levenshtein';
import { CORRECTABLE } from '../store/lexicon.js';
import { IN_COMPANY_OR_PLACE, IN_TEXT, IN_TITLE } from '../words/text.js';
import { allOf, sizeOf } from './doc-set.js';
import type { IndexReader } from './index-reader.js';
import { phraseIn } from './word-sets.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** A shorter word is one slip away from too many others, and is corrected only to a word of titles. */
const MIN_FOR_ANY_WORD = 5;
const MIN_FOR_TWO_SLIPS = 8;

function oneSlipFrom(word: string): string[] {
  return [...word, ''].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const others = LETTERS.flatMap((other) => [before + other + after, before + other + letter + after]);
    // A letter may be typed one or two places late or early: pyhton, phyton.
    const late = [1, 2].map((by) => before + after.slice(0, by) + letter + after.slice(by));
    return [before + after, ...late, before.slice(0, -2) + letter + before.slice(-2) + after, ...others];
  });
}

function twoSlipsFrom(reader: IndexReader, word: string): string[] {
  if (word.length < MIN_FOR_TWO_SLIPS) return [];
  return reader.spellings(`slips ${word}`, ({ words }) =>
    words.filter(
      (other) =>
        other[0] === word[0] && Math.abs(other.length - word.length) <= 2 && levenshtein(word, other).steps <= 2,
    ),
  );
}

function commonest(reader: IndexReader, words: readonly string[], marks: readonly string[]): string | undefined {
  const counted = words.map((word) => ({
    word,
    ads: sizeOf(allOf([phraseIn(reader, marks, [word]), reader.everyDoc()])),
  }));
  // Of two forms of one word, either finds the same ads.
  return counted.filter(({ ads }) => ads > 0).sort((a, b) => b.ads - a.ads || a.word.localeCompare(b.word))[0]?.word;
}

/** The word that was most likely meant, if ads hold one that is near. A word of titles wins over any other. */
export function correctionOf(reader: IndexReader, word: string): string | undefined {
  if (!CORRECTABLE.test(word)) return undefined;
  const near = reader.spellings(`slip ${reader.head.version} ${word}`, () =>
    reader.file.column(
      'select word from words where word in (select value from json_each(?))',
      JSON.stringify(oneSlipFrom(word)),
    ),
  );
  return (
    commonest(reader, near, [IN_TITLE]) ??
    (word.length >= MIN_FOR_ANY_WORD ? commonest(reader, near, [IN_COMPANY_OR_PLACE, IN_TEXT]) : undefined) ??
    commonest(reader, twoSlipsFrom(reader, word), [IN_TITLE])
  );
}
