import { InvalidUrlError, normalizeUrl } from '@jobcache/identity';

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
