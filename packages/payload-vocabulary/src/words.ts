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

/** A word in lower case, without its accents. */
export function foldWord(word: string): string {
  const plain = PLAIN.test(word)
    ? word
    : word
        .normalize('NFKD')
        .toLowerCase()
        .replace(DROPPED, '')
        .replace(LETTER, (letter) => LETTERS[letter] ?? letter)
        .normalize('NFC');
  return plain.length > MAX_WORD_LENGTH ? [...plain].slice(0, MAX_WORD_LENGTH).join('') : plain;
}

/** A text's words in order, in lower case and without accents. */
export function plainWords(text: string): string[] {
  return (text.toLowerCase().replace(INVISIBLE, '').match(WORD) ?? []).map(foldWord);
}

/** Where the first word starts that, in lower case, is wanted, or -1. */
export function findWord(text: string, isWanted: (word: string) => boolean): number {
  for (const match of text.matchAll(WORD)) if (isWanted(match[0].toLowerCase())) return match.index;
  return -1;
}
