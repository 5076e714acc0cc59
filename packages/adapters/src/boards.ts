// Also the entry `@jobcache/adapters/boards`, which a broker or a device can load without any parser.
import { normalizeUrl } from '@jobcache/identity';
import { type BoardRule, RULES, VENDOR_HOST } from './board-rules.js';

export { SourceError } from './adapter.js';

export interface Board {
  adapter: { name: string; version: string };
  /** What to hand to the adapter's `list`. Every address of one board gives the same one. */
  url: string;
  /** Where the board's listing and ads live, each with its port if it has one. The listing's host is first. */
  hosts: string[];
}

export type BoardAdapterName = keyof typeof RULES;
export const BOARD_ADAPTER_NAMES = Object.keys(RULES) as readonly BoardAdapterName[];

/** These read an employer's own site, and the rest an applicant tracking system (ATS). */
const SITE_ADAPTERS: readonly string[] = ['sitemap', 'careers'] satisfies BoardAdapterName[];

export function boardAdapterId(name: BoardAdapterName): Board['adapter'] {
  return { name, version: RULES[name].version };
}

export const JOB_PAGE_ID: Board['adapter'] = { name: 'job-page', version: '2' };
export const BUILT_IN_ADAPTER_IDS: readonly Board['adapter'][] = [
  JOB_PAGE_ID,
  ...BOARD_ADAPTER_NAMES.map(boardAdapterId),
];

function listingUrl(rule: BoardRule, url: URL, forms = rule.forms): string | undefined {
  const address = url.host + url.pathname;
  const match = forms.find((form) => form.test(address))?.exec(address);
  return match ? rule.listing(match.groups ?? {}, url) : undefined;
}

/** Throws `InvalidUrlError` for anything but an http or https URL. */
export function parseUrl(url: string): URL {
  normalizeUrl(url);
  return new URL(url.trim());
}

/** The board that a named adapter reads at a URL. One that the adapter does not know is taken as its listing. */
export function forceBoard(url: string, name: BoardAdapterName): Board {
  const given = parseUrl(url);
  const rule: BoardRule = RULES[name];
  const listing = new URL(listingUrl(rule, given, rule.forms.concat(rule.ownHost ?? [])) ?? given);
  if (isVendorHost(listing.host)) listing.protocol = 'https:';
  const hosts = new Set([listing.host, ...(rule.adHosts?.(listing) ?? [])]);
  return { adapter: boardAdapterId(name), url: listing.href, hosts: [...hosts] };
}

/** The board behind a careers page, a feed, an ad or an API address. A bare site is read through its robots.txt. */
export function recognizeBoard(url: string): Board | undefined {
  const given = parseUrl(url);
  const name = BOARD_ADAPTER_NAMES.find((candidate) => listingUrl(RULES[candidate], given));
  return name && forceBoard(url, name);
}

export function recognizeAts(url: string): Board | undefined {
  const board = recognizeBoard(url);
  return board && !SITE_ADAPTERS.includes(board.adapter.name) ? board : undefined;
}

export function isVendorHost(host: string): boolean {
  return VENDOR_HOST.test(host);
}

/** Whether an adapter's ads may be on a host that its board does not name: a site may hand its ads to an ATS. */
export function mayHandOver(adapterName: string, host: string): boolean {
  return SITE_ADAPTERS.includes(adapterName) && isVendorHost(host);
}
