import { sha256 } from '@jobcache/payload-vocabulary';
import { addressesOf, type SearchQuery, type SearchReply, type SearchResult } from '@jobcache/reads';
import { toXml } from 'xast-util-to-xml';
import { type Result, x } from 'xastscript';

export const ATOM_TYPE = 'application/atom+xml';

const FEED_LENGTH = 100;
/** Atom demands a time even of an empty feed, and the present one would defeat the ETag. */
const NEVER = new Date(0).toISOString();
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A reader sees only the first page, so a new ad must be on it however well the old ones match. */
export function alertDefaults(search: string): SearchQuery {
  const given = new URLSearchParams(search);
  return { ...(!given.has('sort') && { sort: 'posted' }), ...(!given.has('limit') && { limit: FEED_LENGTH }) };
}

function entryOf({ role_id, ad_id, url, language, payload, snippet, ...ad }: SearchResult, folded: boolean): Result {
  const { title = url, company, locations, workplace, date_posted } = payload;
  const facts = [company, locations && addressesOf(locations), workplace].filter(Boolean).join(' · ');
  return x('entry', { 'xml:lang': language }, [
    // A job must not be announced again when a translation becomes its best match.
    x('id', `urn:jobcache:${folded ? role_id : ad_id}`),
    x('title', title),
    x('link', { rel: 'alternate', href: URL.parse(url)?.href }),
    company === undefined ? undefined : x('author', [x('name', company)]),
    x('published', date_posted ? `${date_posted}T00:00:00Z` : ad.created_at),
    x('updated', ad.updated_at),
    x('summary', [facts, snippet].filter(Boolean).join('\n')),
  ]);
}

/** A page of results as an Atom feed (RFC 4287). `search` is the query string that asked for it. */
export function atomOf({ results, next }: SearchReply, search: string): string {
  const parameters = new URLSearchParams(search);
  // Relative, because behind a proxy the broker does not know its own address.
  const links = [x('link', { rel: 'self', href: `?${parameters}` })];
  for (const name of ['format', 'cursor', 'limit']) parameters.delete(name);
  if (next) {
    const following = new URLSearchParams(search);
    following.set('cursor', next);
    links.push(x('link', { rel: 'next', href: `?${following}` }));
  }
  const asked = [...parameters].map(([name, value]) => (name === 'q' ? value : `${name}: ${value}`));
  const feed = x('feed', { xmlns: 'http://www.w3.org/2005/Atom' }, [
    x('id', `urn:jobcache:search:${sha256(asked.toSorted().join('\n'))}`),
    x('title', ['Jobs', ...asked].filter(Boolean).join(' · ')),
    x('author', [x('name', 'JobCache')]),
    x(
      'updated',
      results
        .map(({ updated_at }) => updated_at)
        .sort()
        .at(-1) ?? NEVER,
    ),
    ...links,
    ...results.map((result) => entryOf(result, parameters.get('fold') !== 'false')),
  ]);
  return `<?xml version="1.0" encoding="utf-8"?>\n${toXml(feed).replace(NOT_XML, '\ufffd')}\n`;
}
