import { plainWords } from '@jobcache/payload-vocabulary';

const FEMININE = 'in|innen|frau|mann|euse|se|trice|rice|ère|ere|ne|e|a|(?<=(?:nd|lt|gt|ch|rt|mt|en)e.{1,2})r';
/** The tail of Entwickler/-in, Leiter:in or Développeur(euse), which would stand between two words of a title. */
const GENDER_TAIL = new RegExp(
  `[/:*_·(](?<=[a-zà-ÿ]{3}(?: ?[/:]|-/|.))(?: ?-)?(?:${FEMININE})(?![\\p{L}\\p{N}+#-])`,
  'giu',
);
const DOT_NET = /\.net(?![a-z])/gi;

export const withoutGenderTails = (text: string): string => text.replace(GENDER_TAIL, ' ');

/** A text's words in order, in lower case and without accents. */
export function foldedWords(text: string): string[] {
  return plainWords(withoutGenderTails(text).replace(DOT_NET, ' dotnet')).filter(Boolean);
}

// A term is a stem with a mark for where it stands. A word holds none of these marks.
export const IN_TITLE = '_';
export const IN_COMPANY_OR_PLACE = '=';
export const IN_TEXT = '';
/** Between two fields, so that no phrase runs from one into the next. */
export const FIELD_BREAK = '=';

/** The FTS5 query for these stems, one after the other. */
export function phraseOf(mark: string, stems: readonly string[]): string {
  return `"${stems.map((stem) => mark + stem).join(' ')}"`;
}
