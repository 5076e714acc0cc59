import type { TermQuery } from '@jobcache/database';
import { type PayloadValues, wordsOf } from '@jobcache/payload-vocabulary';
import { facetTerms, placeText } from './filters.js';

/** At three bytes a character, this stays under PostgreSQL's 1 MB for one document. */
const MAX_TERM_CHARACTERS = 300_000;

const inHeadline = (word: string): string => `_h_${word}`;

/** All that an ad is found by. `chunks` are the texts of its search chunks. */
export function termsOf(language: string, payload: Partial<PayloadValues>, chunks: readonly string[] = []): string[] {
  const { title, company, locations = [], department, workplace, employment_types = [], description } = payload;
  const headline = [...wordsOf([title, company, ...locations.map(placeText)].join(' '))];
  const body = wordsOf([department, workplace, ...employment_types, description, ...chunks].join(' '));
  let room = MAX_TERM_CHARACTERS;
  return [...facetTerms(language, payload), ...headline, ...headline.map(inHeadline), ...body].filter((term) => {
    room -= term.length;
    return room >= 0;
  });
}

/** The queries of a search, best first: ads with every word in their title, company or places, and then the rest. */
export function tiersOf(words: TermQuery['all'], facets: TermQuery['all']): TermQuery[] {
  if (words.length === 0) return [{ all: facets }];
  const headline = words.map((spellings) => spellings.map(inHeadline));
  return [{ all: [...headline, ...facets] }, { all: [...words, ...facets], except: headline }];
}
