import { findWord, foldWord } from '@jobcache/payload-vocabulary';
import { stemOf, stemsFor } from './stem.js';

/** Gives where in a text the first of these words starts, in any of its forms, or -1. */
export function wordFinder(words: readonly string[]): (text: string) => number {
  if (words.length === 0) return () => -1;
  const stems = new Set(words.flatMap(stemsFor));
  const initials = new Set([...stems].map((stem) => stem.charAt(0)));
  const verdicts = new Map<string, boolean>();
  const isWanted = (word: string): boolean => {
    // Most words are ruled out by their first letter, unless that has an accent.
    if (word < '\x80' && !initials.has(word.charAt(0))) return false;
    if (!verdicts.has(word)) verdicts.set(word, stems.has(stemOf(foldWord(word))));
    return verdicts.get(word) === true;
  };
  return (text) => findWord(text, isWanted);
}
