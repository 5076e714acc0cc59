import { foldedWords, withoutGenderTails } from './text.js';

/** What stands between two spaces, such as `full-stack`, or between two quotes. */
export interface Part {
  words: string[];
  quoted: boolean;
}

export interface ParsedQuery {
  /** An ad must meet one part of each group. */
  groups: Part[][];
  excluded: Part[];
}

const QUOTES = '"“”„«»';
/** The dash of `80 -100%` excludes nothing. */
const PART = new RegExp(
  `((?<!\\S)-(?!(?<=\\d\\s+-)\\d))?(?:[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]|([^\\s${QUOTES}]+))`,
  'g',
);

/** Reads `"a phrase"`, `-word` and `OR`, which binds its two neighbours. Whatever is no operator is text. */
export function parseQuery(q: string): ParsedQuery {
  const query: ParsedQuery = { groups: [], excluded: [] };
  let either = false;
  for (const [whole, minus, phrase, plain = ''] of withoutGenderTails(q).matchAll(PART)) {
    if (whole === 'OR' && q.trim() !== 'OR') {
      either = true;
      continue;
    }
    // All the words are needed anyway.
    if (whole === 'AND' && query.groups.length > 0) continue;
    const part = { words: foldedWords(phrase ?? plain), quoted: phrase !== undefined };
    if (part.words.length === 0) continue;
    if (minus) query.excluded.push(part);
    else if (!either || !query.groups.at(-1)?.push(part)) query.groups.push([part]);
    either = false;
  }
  return query;
}
