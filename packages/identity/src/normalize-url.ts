import { canonicalEscapes, hasDigit } from './escapes.js';
import { isUrlLanguage } from './language.js';
import { queryKey, queryPairs } from './query.js';
import { type Address, siteKey } from './site-keys.js';

export const MAX_URL_LENGTH = 8192;

const SESSION_IN_PATH = /;jsessionid=[^/;]*/gi;
const ROUTE_FRAGMENT = /[/=]|^(?:job|stelle|offre)/i;
/** Stands for any language where leaving it out would make the key read as another URL. */
const ANY_LANGUAGE = '/en';

/** The message never repeats the URL, which may hold a secret. */
export class InvalidUrlError extends Error {
  override readonly name = 'InvalidUrlError';
  readonly code = 'invalid_url';
}

function parse(text: string): URL {
  if (text.length > MAX_URL_LENGTH) throw new InvalidUrlError(`The URL is longer than ${MAX_URL_LENGTH} characters`);
  let url: URL;
  try {
    url = new URL(text.trim());
  } catch {
    throw new InvalidUrlError('The URL cannot be parsed; it must be absolute, such as https://example.com/jobs/1');
  }
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    throw new InvalidUrlError('The URL has a scheme other than http or https');
  }
  return url;
}

function hostOf({ hostname, port }: URL): string {
  const name = hostname.replace(/(?<=[^.])\.$/, '').replace(/^www\.(?!www\.)(?=.)/, '');
  // http and https are one scheme, so the default port of either is no port.
  return port === '' || port === '80' || port === '443' ? name : `${name}:${port}`;
}

function pathOf({ pathname }: URL): string {
  const escaped = canonicalEscapes(pathname);
  // A session id can hide a dot segment, as in `/..;jsessionid=1`.
  const path = escaped.includes(';') ? relativeUrl(escaped.replace(SESSION_IN_PATH, '')).pathname : escaped;
  return path.replace(/\/{2,}/g, '/').replace(/\/$/, '');
}

function relativeUrl(pathAndQuery: string): URL {
  return new URL(`https://host${pathAndQuery}`);
}

function startsWithLanguage(path: string): boolean {
  return isUrlLanguage(path.split('/', 2)[1]);
}

function withoutLanguage(address: Address): string {
  if (!startsWithLanguage(address.path)) return address.path;
  const path = address.path.replace(/^\/[^/]+/, '');
  return startsWithLanguage(path) || siteKey({ ...address, path }) ? ANY_LANGUAGE + path : path;
}

/** Single-page sites keep the ad's id in the fragment. Any other fragment is a place in the page. */
function fragmentKey({ hash }: URL): string {
  if (!hash) return '';
  const [fragment = ''] = canonicalEscapes(hash.slice(1)).split(':~:', 1);
  if (!ROUTE_FRAGMENT.test(fragment)) return '';
  const route = relativeUrl(`/${fragment.replace(/^[!/]+/, '').replaceAll('#', '%23')}`);
  const key = withoutLanguage({ host: '', path: pathOf(route), pairs: [] }) + queryKey(queryPairs(route.search));
  return hasDigit(key) ? `#${key.startsWith('/') ? '' : '/'}${key}` : '';
}

/**
 * The identity key of a job URL: equal for all the spellings of one role's address, and its own key.
 * It has the form of a URL but is not for fetching. Throws `InvalidUrlError`.
 */
export function normalizeUrl(url: string): string {
  const parsed = parse(url);
  const address = { host: hostOf(parsed), path: pathOf(parsed), pairs: queryPairs(parsed.search) };
  const key =
    siteKey(address) ??
    address.host + (withoutLanguage(address) || '/') + queryKey(address.pairs) + fragmentKey(parsed);
  return `https://${key}`;
}
