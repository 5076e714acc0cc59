import { InvalidUrlError, normalizeUrl } from '@jobcache/identity';
import type { AdAddress } from './adapter.js';

/** A URL's identity key, or undefined if it is no valid job URL. */
export function identityOf(url: string): string | undefined {
  try {
    return normalizeUrl(url);
  } catch (error) {
    if (error instanceof InvalidUrlError) return undefined;
    throw error;
  }
}

/** An http or https link from a source, made absolute. */
export function linkOf(written: unknown, base?: string): URL | undefined {
  const url = typeof written === 'string' && written.trim() ? URL.parse(written.trim(), base) : null;
  return url && identityOf(url.href) ? url : undefined;
}

export function withParameters(url: string, parameters: Record<string, string | number>): string {
  const result = new URL(url);
  for (const [name, value] of Object.entries(parameters)) result.searchParams.set(name, String(value));
  return result.href;
}

/** The URL of one member of the collection at a URL. */
export function memberUrl(collection: string, id: string): string {
  const { origin, pathname } = new URL(collection);
  return `${origin}${pathname.replace(/\/$/, '')}/${encodeURIComponent(id)}`;
}

/** The path segment that follows a given one. */
export function segmentAfter(url: string, segment: string): string | undefined {
  const segments = new URL(url).pathname.split('/');
  return segments.includes(segment) ? segments[segments.indexOf(segment) + 1] || undefined : undefined;
}

/** No site is sent a fragment, so this one can carry the source's word from the listing to whichever device reads. */
const AD_MARK = '#jobcache-ad';

/** The entry of a page that its source says is an ad, and that is therefore read even without markup. */
export function pageEntry(url: string, fetchUrl = url): AdAddress {
  return { url, fetch_url: fetchUrl.replace(/#.*/, '') + AD_MARK };
}

export function isAdPage({ fetch_url }: AdAddress): boolean {
  return fetch_url?.endsWith(AD_MARK) ?? false;
}
