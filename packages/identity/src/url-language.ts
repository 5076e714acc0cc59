import { isUrlLanguage, normalizeLanguage } from './language.js';
import { isLanguagePair, queryPairs } from './query.js';

/** Recruitee writes `/l/fr/o/…`. */
const FIRST_SEGMENT = /^[#!/]*(?:l\/(?=[^/]+\/o\/))?([^/?]*)/;

/** The language that a URL names where identity drops it. A word of the slug or the host names none. */
export function languageOfUrl(url: string): string | undefined {
  const parsed = URL.parse(url.trim());
  if (!parsed) return undefined;
  const { pathname, search, hash } = parsed;
  const route = hash.includes('/') ? hash : '';
  const parameters = [search, /\?.*/.exec(route)?.[0] ?? ''].flatMap(queryPairs).filter(isLanguagePair);
  const tag = parameters[0]?.[1] ?? [route, pathname].map((path) => FIRST_SEGMENT.exec(path)?.[1]).find(isUrlLanguage);
  return tag && normalizeLanguage(tag);
}
