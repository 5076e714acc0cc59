// Also the entry `@jobcache/adapters/boards`, which a broker can load without any parser.
import { normalizeUrl } from '@jobcache/identity';

export interface Board {
  adapter: { name: string; version: string };
  /** What to hand to the adapter's `list`. Every address of one board gives the same one. */
  url: string;
  /** Where the board's listing and ads live, each with its port if it has one. The listing's host is first. */
  hosts: string[];
}

interface BoardRule {
  version: string;
  /** Each matches a host and path, and names the parts that `listing` needs. */
  forms: RegExp[];
  listing(parts: Record<string, string | undefined>, url: URL): string | undefined;
  adHosts?(listing: URL): string[];
}

const ifEurope = ({ host }: URL): string => (host.includes('.eu.') ? 'eu.' : '');
const LOCALE = '(?:/[a-z]{2}-[a-z]{2})?';

const RULES = {
  greenhouse: {
    version: '1',
    forms: [
      /^boards-api\.(?:eu\.)?greenhouse\.io\/v1\/boards\/(?<board>[^/]+)/i,
      /^(?:job-)?boards\.(?:eu\.)?greenhouse\.io\/(?:embed\/|(?<board>[^/]+))/i,
    ],
    listing: ({ board }, url) => {
      const name = board ?? url.searchParams.get('for')?.match(/^[\w-]+$/)?.[0];
      return name && `https://boards-api.greenhouse.io/v1/boards/${name.toLowerCase()}/jobs`;
    },
    adHosts: () => ['job-boards', 'boards', 'job-boards.eu', 'boards.eu'].map((name) => `${name}.greenhouse.io`),
  },
  lever: {
    version: '1',
    forms: [/^api\.(?:eu\.)?lever\.co\/v0\/postings\/(?<board>[^/]+)/, /^jobs\.(?:eu\.)?lever\.co\/(?<board>[^/]+)/],
    listing: ({ board }, url) => `https://api.${ifEurope(url)}lever.co/v0/postings/${board}`,
    adHosts: (listing) => [`jobs.${ifEurope(listing)}lever.co`],
  },
  ashby: {
    version: '1',
    forms: [/^api\.ashbyhq\.com\/posting-api\/job-board\/(?<board>[^/]+)/, /^jobs\.ashbyhq\.com\/(?<board>[^/]+)/],
    listing: ({ board }) => `https://api.ashbyhq.com/posting-api/job-board/${board}`,
    adHosts: () => ['jobs.ashbyhq.com'],
  },
  smartrecruiters: {
    version: '1',
    forms: [
      /^api\.smartrecruiters\.com\/v1\/companies\/(?<board>[^/]+)/,
      /^(?:jobs|careers)\.smartrecruiters\.com\/(?<board>[^/]+)/,
    ],
    listing: ({ board }) => `https://api.smartrecruiters.com/v1/companies/${board}/postings`,
    adHosts: () => ['jobs.smartrecruiters.com'],
  },
  workday: {
    version: '1',
    forms: [
      /^(?:[^./]+\.wd\d+\.myworkdayjobs|wd\d+\.myworkdaysite)\.com\/wday\/cxs\/(?<tenant>[^/]+)\/(?<site>[^/]+)/,
      new RegExp(`^(?<tenant>[^./]+)\\.wd\\d+\\.myworkdayjobs\\.com${LOCALE}/(?<site>[^/]+)`, 'i'),
      new RegExp(`^wd\\d+\\.myworkdaysite\\.com${LOCALE}/recruiting/(?<tenant>[^/]+)/(?<site>[^/]+)`, 'i'),
    ],
    listing: ({ tenant, site }, { host }) => `https://${host}/wday/cxs/${tenant}/${site}/jobs`,
  },
  personio: {
    version: '1',
    forms: [/^[^./]+\.jobs\.personio\.(?:de|com)\//],
    listing: (_parts, { host, searchParams }) => {
      const language = searchParams.get('language')?.match(/^[a-z]{2}$/i)?.[0];
      return `https://${host}/xml${language ? `?language=${language.toLowerCase()}` : ''}`;
    },
  },
  recruitee: {
    version: '1',
    forms: [/^(?!www\.)[^./]+\.recruitee\.com\//],
    listing: (_parts, { host }) => `https://${host}/api/offers/`,
  },
  workable: {
    version: '1',
    forms: [
      /^apply\.workable\.com\/(?:api\/v\d\/(?:widget\/)?accounts\/)?(?!j\/)(?<board>[^/]+)/,
      /^(?!(?:apply|www|jobs)\.)(?<board>[^./]+)\.workable\.com\//,
    ],
    listing: ({ board }) => `https://apply.workable.com/api/v1/widget/accounts/${board}`,
    adHosts: () => ['apply.workable.com'],
  },
  sitemap: {
    version: '1',
    forms: [/\/robots\.txt$|\.xml(?:\.gz)?$|\/sitemaps?(?:\.txt)?$/i, /^(?<home>[^/]+)\/$/],
    listing: ({ home }, url) => (home ? `${url.origin}/robots.txt${url.hash}` : url.href),
    adHosts: ({ host }) => (/^[\d[]/.test(host) ? [] : [host.startsWith('www.') ? host.slice(4) : `www.${host}`]),
  },
} satisfies Record<string, BoardRule>;

export type BoardAdapterName = keyof typeof RULES;
export const BOARD_ADAPTER_NAMES = Object.keys(RULES) as readonly BoardAdapterName[];

export function boardAdapterId(name: BoardAdapterName): Board['adapter'] {
  return { name, version: RULES[name].version };
}

function listingUrl(name: BoardAdapterName, url: URL): string | undefined {
  const rule: BoardRule = RULES[name];
  const match = rule.forms.map((form) => form.exec(url.host + url.pathname)).find(Boolean);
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
  const listing = new URL(listingUrl(name, given) ?? given);
  const rule: BoardRule = RULES[name];
  const hosts = new Set([listing.host, ...(rule.adHosts?.(listing) ?? [])]);
  return { adapter: boardAdapterId(name), url: listing.href, hosts: [...hosts] };
}

/** The board behind a careers page, an ad or an API address. A bare site is read through its robots.txt. */
export function recognizeBoard(url: string): Board | undefined {
  const given = parseUrl(url);
  const name = BOARD_ADAPTER_NAMES.find((candidate) => listingUrl(candidate, given));
  return name && forceBoard(url, name);
}
