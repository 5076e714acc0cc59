import type { TermQuery } from '@jobcache/database';
import { type PayloadValues, wordsOf } from '@jobcache/payload-vocabulary';
import { facetTerms, placeText } from './facets.js';

const inHeadline = (word: string): string => `_h_${word}`;

/** All that an ad is found by. `chunks` are the texts of its search chunks. */
export function termsOf(language: string, payload: Partial<PayloadValues>, chunks: readonly string[] = []): string[] {
  const { title, company, locations = [], department, workplace, employment_types = [], description } = payload;
  const headline = [...wordsOf([title, company, ...locations.map(placeText)].join(' '))];
  const body = wordsOf([department, workplace, ...employment_types, description, ...chunks].join(' '));
  return [...facetTerms(language, payload), ...headline, ...headline.map(inHeadline), ...body];
}

/** The queries of a search, best first: ads with every word in their title, company or places, and then the rest. */
export function tiersOf(words: TermQuery['all'], facets: TermQuery['all']): TermQuery[] {
  if (words.length === 0) return [{ all: facets }];
  const headline = words.map((spellings) => spellings.map(inHeadline));
  return [{ all: [...headline, ...facets] }, { all: [...words, ...facets], except: headline }];
}
