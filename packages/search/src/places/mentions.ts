import { type City, gazetteer, keyOf } from './gazetteer.js';
import { FILLERS, FOUR_DIGIT_POSTCODES, STREET_WORD } from './names.js';

/** A name of towns, countries or regions in a location's text, or else one word of it. */
export interface Mention {
  key: string;
  cities: City[];
  areas: string[];
  /** What stands before it: nothing, a comma, or a sign or word that makes a list. */
  after: 'word' | 'comma' | 'list';
  inStreet: boolean;
}

const MAX_NAME_WORDS = 6;
/** A smaller town counts only where the text leaves no doubt that a town is meant. */
const WELL_KNOWN = 20_000;
const SEPARATOR = /([,()]|[|;/•]|\s(?:[-–&+]|oder|or|und|and|ou|et)\s)/;
const isNumber = (word: string): boolean => /^\d/.test(word);

interface Word {
  key: string;
  /** As written, if it is two capitals. */
  code?: string;
}

function wordsIn(part: string): Word[] {
  const text = /^ [a-z]{2}$/i.test(part) ? part.toUpperCase() : part;
  return text.split(/[\s\p{Pd}]+/u).flatMap((written) => {
    const code = /^([A-Z]{2})\W*$/.exec(written)?.[1];
    return (keyOf(written).match(/\S+/g) ?? []).map((key) => ({ key, code }));
  });
}

/** The longest known name at each position. */
function namesIn(words: readonly Word[]): Word[] {
  const names: Word[] = [];
  const keyAt = (start: number, length: number): string =>
    words
      .slice(start, start + length)
      .map((word) => word.key)
      .join(' ');
  for (let start = 0, length = 0; start < words.length; start += length) {
    length = Math.min(MAX_NAME_WORDS, words.length - start);
    while (length > 1 && !gazetteer().has(keyAt(start, length))) length--;
    names.push({ key: keyAt(start, length), code: length === 1 ? words[start]?.code : undefined });
  }
  return names;
}

/** The mentions between two separators. */
function mentionsInPart(text: string, after: Mention['after'], isAddress: boolean): Mention[] {
  const names = namesIn(wordsIn(text));
  const postcodeAt = names.findLastIndex(({ key }, at) => /^\d{4,5}$/.test(key) && at < names.length - 1);
  const isStreet = ({ key }: Word): boolean => STREET_WORD.test(key);
  // A street reaches to its house number, or to a word such as Street that ends it.
  const streetEnd = names.some(isStreet)
    ? names.findLastIndex((name, at) => isStreet(name) || (isNumber(name.key) && at < names.length - 1))
    : -1;
  const endsInNumber = isNumber(names.at(-1)?.key ?? '') && postcodeAt < 0;
  const leadsStreet = streetEnd === 0 && !/strasse|platz|weg/.test(names[0]?.key ?? '');
  const isAllStreet = leadsStreet || (endsInNumber && (streetEnd >= 0 || (isAddress && names.length > 1)));
  const lastOfStreet = isAllStreet ? names.length : streetEnd;
  const onlyNames = names.every(({ key, code }) => code || isNumber(key) || FILLERS.has(key) || gazetteer().has(key));

  return names.map(({ key, code }, at): Mention => {
    const inStreet = at <= lastOfStreet && at !== postcodeAt;
    const mention = { key, cities: [], areas: [], after: at === 0 ? after : 'word', inStreet } satisfies Mention;
    if (inStreet || (FILLERS.has(key) && !code)) return mention;
    const followsPostcode = postcodeAt >= 0 && at === postcodeAt + 1;
    const fourDigits = followsPostcode && names[postcodeAt]?.key.length === 4;
    const all = key.length > 2 || code ? gazetteer().cities(key) : [];
    const sure = followsPostcode || onlyNames || (all[0]?.population ?? 0) >= WELL_KNOWN;
    const cities = sure ? all.filter(({ country }) => !fourDigits || FOUR_DIGIT_POSTCODES.has(country)) : [];
    // In "IT Campus" the capitals are no country.
    const next = names[at + 1]?.key;
    const coded = code && (!next || isNumber(next) || onlyNames) ? gazetteer().areas(code) : [];
    return { ...mention, cities, areas: coded.length > 0 ? coded : gazetteer().areas(key) };
  });
}

export function mentionsIn(text: string): Mention[] {
  const pieces = text.split(SEPARATOR);
  const mentions: Mention[] = [];
  let after: Mention['after'] = 'comma';
  for (const [at, piece] of pieces.entries()) {
    if (at % 2 === 1) after = after === 'list' || !',()'.includes(piece) ? 'list' : 'comma';
    else if (piece.trim()) {
      mentions.push(...mentionsInPart(piece, after, /\b\d{4,5} \p{L}/u.test(text)));
      after = 'comma';
    }
  }
  return mentions;
}
