import type { ListingEntry, Problem, SourceResponse, Steps } from '../adapter.js';
import { at, listOf, parseJson } from '../json.js';
import { checkListingSize } from '../listing.js';
import { localChildren, parseXml, plainOf, type XmlElement } from '../markup/xml.js';
import { expectSuccess, fail, textOf, unexpectedFormat } from '../responses.js';
import { linkOf } from '../urls.js';

export interface FeedItem {
  link: URL | undefined;
  /** The item as the feed has it. XML has its elements' names as keys, in lower case. */
  values: unknown;
}

export interface Feed {
  items: FeedItem[];
  next?: URL;
  /** The feed says that it holds every item, and not only the latest. */
  isWhole: boolean;
}

const MAX_FEED_PAGES = 1_000;
const STARTS_FEED = /<(?:rss|feed|rdf:RDF)[\s>]/;
const HEAD_LENGTH = 2_000;

export const PARTIAL_FEED: Problem = {
  code: 'partial_listing',
  message: 'The feed may hold only the latest ads, so each ad is closed by its own page',
};

function hrefOf(parent: XmlElement, rel: string): string | undefined {
  const links = localChildren(parent, 'link').filter(({ attributes }) => attributes?.href);
  return links.find(({ attributes }) => (attributes?.rel ?? 'alternate') === rel)?.attributes?.href;
}

function xmlFeed(root: XmlElement, base: string): Feed {
  const channel = localChildren(root, 'channel')[0] ?? root;
  const parents = [...new Set([root, channel])];
  const items = parents.flatMap((parent) => [...localChildren(parent, 'item'), ...localChildren(parent, 'entry')]);
  const linkIn = (item: XmlElement): URL | undefined => {
    const texts = [...localChildren(item, 'link'), ...localChildren(item, 'guid')].map(({ text }) => text.trim());
    return linkOf(hrefOf(item, 'alternate') ?? texts.find((text) => /^(?:https?:|\/)/.test(text)), base);
  };
  return {
    items: items.map((item) => ({ link: linkIn(item), values: plainOf(item) })),
    next: linkOf(hrefOf(channel, 'next'), base),
    isWhole: localChildren(channel, 'complete').length > 0,
  };
}

/** Undefined for anything but a whole RSS, Atom or JSON Feed document. */
export function readFeed(response: SourceResponse): Feed | undefined {
  const text = textOf(response).trimStart();
  if (text.startsWith('<')) {
    const root = STARTS_FEED.test(text.slice(0, HEAD_LENGTH)) ? parseXml(text) : undefined;
    return root && /^(?:rss|feed|rdf:rdf)$/.test(root.name) ? xmlFeed(root, response.url) : undefined;
  }
  const json = parseJson(text);
  if (!Array.isArray(at(json, 'items'))) return undefined;
  const items = listOf(at(json, 'items')).map((values) => ({
    link: linkOf(at(values, 'url') ?? at(values, 'external_url'), response.url) ?? linkOf(at(values, 'id')),
    values,
  }));
  return { items, next: linkOf(at(json, 'next_url'), response.url), isWhole: false };
}

export function feedOf(response: SourceResponse): Feed {
  expectSuccess(response);
  return readFeed(response) ?? unexpectedFormat(response, 'The response is no RSS, Atom or JSON Feed, or is cut off');
}

/** Hands over the items of a feed and of its next pages. Returns whether the feed showed that these are all. */
export function* walkFeed(first: Feed, take: (item: FeedItem) => void): Steps<boolean> {
  const pages = new Set<string>();
  let count = 0;
  for (let feed = first; ; ) {
    feed.items.forEach(take);
    count += feed.items.length;
    checkListingSize(count);
    if (!feed.next) return feed.isWhole || pages.size > 0;
    if (pages.has(feed.next.href) || pages.size === MAX_FEED_PAGES) {
      fail({ code: 'short_listing', message: `The feed's pages do not end after ${count} items` });
    }
    pages.add(feed.next.href);
    feed = feedOf(yield { url: feed.next.href });
  }
}

/** Adds the items of an ATS's feed, whose format says nothing of whether it is whole. */
export function* addItems(
  entries: (ListingEntry | undefined)[],
  url: string,
  entryOf: (link: URL, values: unknown) => ListingEntry,
): Steps<void> {
  yield* walkFeed(feedOf(yield { url }), ({ link, values }) => entries.push(link && entryOf(link, values)));
}
