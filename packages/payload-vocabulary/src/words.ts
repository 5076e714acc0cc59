import { remembering } from './remembering.js';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
/** Letters and digits, with the tail of C++ or C#. In scripts that write no spaces, each character is a word. */
const WORD = new RegExp(
  String.raw`[${UNSPACED}]\p{M}*|[[\p{L}\p{N}]--[${UNSPACED}]][[\p{L}\p{N}\p{M}]--[${UNSPACED}]]*(?:\+\+|#(?![\p{L}\p{N}]))?`,
  'gv',
);
const PLAIN = /^[a-z0-9+#]*$/;
const MAX_WORD_LENGTH = 64;
const INVISIBLE = /[\u00ad\u200b\ufeff]/g;
/** Accents, and whatever is no letter among the parts of a ligature or a fraction. */
const DROPPED = /[\u0300-\u036f]|[^\p{L}\p{N}\p{M}+#]/gu;
/** Letters that Unicode does not take apart. */
const LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};
const LETTER = new RegExp(`[${Object.keys(LETTERS).join('')}]`, 'g');
const UMLAUT = /(?<=[aou])\u0308/g;

function folded(word: string, umlaut: '' | 'e'): string {
  const plain = PLAIN.test(word)
    ? word
    : word
        .normalize('NFKD')
        .toLowerCase()
        .replace(UMLAUT, umlaut)
        .replace(DROPPED, '')
        .replace(LETTER, (letter) => LETTERS[letter] ?? letter)
        .normalize('NFC');
  return plain.length > MAX_WORD_LENGTH ? [...plain].slice(0, MAX_WORD_LENGTH).join('') : plain;
}

/** Zürich is written both Zurich and Zuerich. */
function spellings(word: string): string[] {
  const plain = folded(word, '');
  const long = /[äöü]|\u0308/.test(word) ? folded(word, 'e') : plain;
  return long !== plain ? [plain, long] : plain ? [plain] : [];
}

/** V8 keeps a word of more than twelve characters as a view of its whole text, which must not be held. */
const knownSpellings: (word: string) => readonly string[] = remembering(12, spellings);

function split(text: string): string[] {
  return text.toLowerCase().replace(INVISIBLE, '').match(WORD) ?? [];
}

/** A text's words in order, in lower case and without accents. */
export function plainWords(text: string): string[] {
  return split(text).map((word) => folded(word, ''));
}

/** Each distinct word of a text, as the spellings that stand for it. */
export function spellingsOf(text: string): string[][] {
  return [...new Set(split(text))].map(spellings).filter((word) => word.length > 0);
}

/** Every spelling of every word of a text. */
export function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const word of split(text)) {
    if (PLAIN.test(word) && word.length <= MAX_WORD_LENGTH) words.add(word);
    else for (const spelling of knownSpellings(word)) words.add(spelling);
  }
  return words;
}

/** Where the first word with one of these spellings starts, or -1. */
export function findWord(text: string, wanted: ReadonlySet<string>): number {
  if (wanted.size === 0) return -1;
  for (const match of text.matchAll(WORD)) {
    const word = match[0].toLowerCase();
    if (wanted.has(word) || (!PLAIN.test(word) && spellings(word).some((each) => wanted.has(each)))) return match.index;
  }
  return -1;
}
