import { canonicalEscapes, hasDigit } from './escapes.js';
import { isUrlLanguage } from './language.js';

export type Pair = readonly [name: string, value: string];

const TRACKING =
  /^(?:(?:utm|mtm|rx)_.*|pk_campaign|gclid|[gw]braid|fbclid|msclkid|mc_[ce]id|_g[al]|gh_src|lever-(?:source(?:(?:\[|%5B)(?:\]|%5D))?|origin)|trk|trackingid|iisn?|feedid|jsessionid|phpsessid)$/i;
/** These name a referrer on some sites and hold the job number on others. */
const TRACKING_UNLESS_NUMBERED = /^(?:ref|src|source)$/i;
const LANGUAGE_PARAMETER = /^(?:lang|language|locale|hl|rcm_site_locale)$/i;

/** Whether a query parameter, decoded or not, only says how a visitor came to the page. */
export function isTrackingParameter(name: string, value: string): boolean {
  return TRACKING.test(name) || (TRACKING_UNLESS_NUMBERED.test(name) && !hasDigit(canonicalEscapes(value)));
}

/** The pairs of a URL's `search`, with canonical escapes. */
export function queryPairs(search: string): Pair[] {
  if (!search) return [];
  return canonicalEscapes(search.slice(1).replaceAll('+', '%20'))
    .split('&')
    .map((pair) => {
      const equals = pair.indexOf('=');
      return equals < 0 ? [pair, ''] : [pair.slice(0, equals), pair.slice(equals + 1)];
    });
}

export function isLanguagePair([name, value]: Pair): boolean {
  return LANGUAGE_PARAMETER.test(name) && isUrlLanguage(value);
}

function identifies([name, value]: Pair): boolean {
  if (!name && !value) return false;
  return !isTrackingParameter(name, value) && !isLanguagePair([name, value]);
}

/** The pairs that may tell one ad from another, sorted, behind their `?`. */
export function queryKey(pairs: Pair[]): string {
  const kept = pairs.filter(identifies).map(([name, value]) => `${name}=${value}`);
  return kept.length === 0 ? '' : `?${[...new Set(kept)].sort().join('&')}`;
}

/** For two URLs of one job: whether they are the same page, and not its translations. */
export function isSamePage(a: string, b: string): boolean {
  const pageOf = (url: string): string => {
    const { hostname, pathname, search } = new URL(url);
    return `${hostname.replace(/^www\./, '')}${pathname.replace(/\/$/, '')} ${queryPairs(search).filter(isLanguagePair)}`;
  };
  return pageOf(a) === pageOf(b);
}
