import { normalizeUrl } from '@jobcache/identity';
import { LIST_PATH } from './page/job-words.js';

export interface BoardRule {
  version: string;
  /** Each matches a host and path, and names the parts that `listing` needs. */
  forms: RegExp[];
  /** Matches the board on an employer's own host, where only an operator or the page itself can say what it is. */
  ownHost?: RegExp;
  listing(parts: Record<string, string | undefined>, url: URL): string | undefined;
  adHosts?(listing: URL): string[];
}

const ifEurope = ({ host }: URL): string => (host.includes('.eu.') ? 'eu.' : '');
const withOrWithoutWww = ({ host }: URL): string[] =>
  /^[\d[]/.test(host) ? [] : [host.startsWith('www.') ? host.slice(4) : `www.${host}`];
const LOCALE = '(?:/[a-z]{2}-[a-z]{2})?';
/** A vendor's own sites are no boards. */
const TENANT =
  '(?!(?:www|app|api|cdn\\d*|static|assets|images\\d*|resources|support|help|docs|status|login|tracker|matomo|certificate|mediaassets|scripts|jobdb)\\.)';
const ANY_PAGE = /^/;

const tenantOf = (domain: string, path = ''): RegExp => new RegExp(`^${TENANT}[^/]+\\.${domain}/${path}`, 'i');

/** The domains on which the vendors below host their customers' boards. */
export const VENDOR_HOST =
  /(?:^|\.)(?:greenhouse\.io|lever\.co|ashbyhq\.com|smartrecruiters\.com|myworkday(?:jobs|site)\.com|jobs\.personio\.(?:de|com)|recruitee\.com|workable\.com|jobs2web\.com|(?:successfactors|sapsf)\.(?:eu|com)|join\.com|prospective\.ch|softgarden\.(?:de|io)|teamtailor\.com|oraclecloud\.com|umantis\.com|rexx-systems\.com|talent-soft\.com|icims\.com|bamboohr\.com|ultipro\.(?:com|ca)|rec\.pro\.ukg\.net)$/;

/** The first rule with a form that matches an address takes it. */
export const RULES = {
  greenhouse: {
    version: '2',
    forms: [
      /^(?:boards-)?api\.(?:eu\.|anz\.)?greenhouse\.io\/v1\/boards\/(?<board>[^/]+)/i,
      /^(?:job-)?boards\.(?:eu\.|anz\.)?greenhouse\.io\/(?:embed\/|(?<board>[^/]+))/i,
    ],
    listing: ({ board }, url) => {
      const name = board ?? url.searchParams.get('for')?.match(/^[\w-]+$/)?.[0];
      return name && `https://boards-api.greenhouse.io/v1/boards/${name.toLowerCase()}/jobs`;
    },
    adHosts: () =>
      ['job-boards', 'boards', 'job-boards.eu', 'boards.eu', 'job-boards.anz'].map((name) => `${name}.greenhouse.io`),
  },
  lever: {
    version: '2',
    forms: [/^api\.(?:eu\.)?lever\.co\/v0\/postings\/(?<board>[^/]+)/, /^jobs\.(?:eu\.)?lever\.co\/(?<board>[^/]+)/],
    listing: ({ board }, url) => `https://api.${ifEurope(url)}lever.co/v0/postings/${board}`,
    adHosts: (listing) => [`jobs.${ifEurope(listing)}lever.co`],
  },
  ashby: {
    version: '2',
    forms: [/^api\.ashbyhq\.com\/posting-api\/job-board\/(?<board>[^/]+)/, /^jobs\.ashbyhq\.com\/(?<board>[^/]+)/],
    listing: ({ board }) => `https://api.ashbyhq.com/posting-api/job-board/${board}`,
    adHosts: () => ['jobs.ashbyhq.com'],
  },
  smartrecruiters: {
    version: '2',
    forms: [
      /^api\.smartrecruiters\.com\/v1\/companies\/(?<board>[^/]+)/,
      /^(?:jobs|careers)\.smartrecruiters\.com\/(?<board>[^/]+)/,
    ],
    listing: ({ board }) => `https://api.smartrecruiters.com/v1/companies/${board}/postings`,
    adHosts: () => ['jobs.smartrecruiters.com', 'careers.smartrecruiters.com'],
  },
  workday: {
    version: '2',
    forms: [
      /^(?:[^./]+\.wd\d+\.myworkdayjobs|wd\d+\.myworkdaysite)\.com\/wday\/cxs\/(?<tenant>[^/]+)\/(?<site>[^/]+)/,
      new RegExp(`^(?<tenant>[^./]+)\\.wd\\d+\\.myworkdayjobs\\.com${LOCALE}/(?<site>[^/]+)`, 'i'),
      new RegExp(`^wd\\d+\\.myworkdaysite\\.com${LOCALE}/recruiting/(?<tenant>[^/]+)/(?<site>[^/]+)`, 'i'),
    ],
    // A host cannot hold the `_` of a tenant's name, and has `-` for it.
    listing: ({ tenant, site }, { host }) =>
      `https://${host}/wday/cxs/${host.startsWith(`${tenant}.`) ? tenant?.replaceAll('-', '_') : tenant}/${site}/jobs`,
  },
  personio: {
    version: '2',
    forms: [/^[^./]+\.jobs\.personio\.(?:de|com)\//],
    listing: (_parts, { host, searchParams }) => {
      const language = searchParams.get('language')?.match(/^[a-z]{2}$/i)?.[0];
      return `https://${host}/xml${language ? `?language=${language.toLowerCase()}` : ''}`;
    },
  },
  recruitee: {
    version: '2',
    forms: [tenantOf('recruitee\\.com')],
    listing: (_parts, { host }) => `https://${host}/api/offers/`,
  },
  workable: {
    version: '2',
    forms: [
      /^apply\.workable\.com\/(?:api\/v\d\/(?:widget\/)?accounts\/)?(?!j\/)(?<board>[^/]+)/,
      new RegExp(`^${TENANT}(?!(?:apply|jobs)\\.)(?<board>[^./]+)\\.workable\\.com/`),
    ],
    listing: ({ board }) => `https://apply.workable.com/api/v1/widget/accounts/${board}`,
    adHosts: () => ['apply.workable.com'],
  },
  successfactors: {
    version: '1',
    forms: [
      /^(?<legacy>career\d*\.(?:successfactors|sapsf)\.(?:eu|com))\//,
      /^[^/]+\/(?<feed>googlefeed|sitemal)\.xml$/,
      tenantOf('jobs2web\\.com'),
    ],
    ownHost: ANY_PAGE,
    listing: ({ legacy, feed = 'googlefeed' }, { origin, searchParams }) => {
      const company = (searchParams.get('company') ?? searchParams.get('career_company'))?.match(/^[\w-]+$/)?.[0];
      if (company) return `${origin}/career?company=${company}&career_ns=job_listing_summary&resultType=XML`;
      return legacy ? undefined : `${origin}/${feed}.xml`;
    },
  },
  join: {
    version: '1',
    forms: [/^(?:www\.)?join\.com(?:\/[a-z]{2})?\/companies\/(?<board>[^/]+)/],
    listing: ({ board }) => `https://join.com/companies/${board}`,
  },
  prospective: {
    version: '1',
    forms: [
      /^ohws\.prospective\.ch\/public\/v\d\/(?<kind>medium|careercenter)\/(?<id>\d+)/,
      /^(?!www\.|ohws\.|pms\.)[^/]+\.prospective\.ch\//,
    ],
    ownHost: /^[^/]+\/public\/v\d\/(?<kind>medium|careercenter)\/(?<id>\d+)/,
    listing: ({ kind, id }, { origin, searchParams }) => {
      const language = searchParams.get('lang')?.match(/^[a-z]{2}$/)?.[0] ?? 'de';
      if (kind === 'medium') return `${origin}/public/v1/medium/${id}/jobs?lang=${language}`;
      return kind ? `${origin}/public/v2/careercenter/${id}/?lang=${language}` : `${origin}/`;
    },
    adHosts: () => ['ohws.prospective.ch'],
  },
  softgarden: {
    version: '1',
    forms: [tenantOf('career\\.softgarden\\.de'), tenantOf('softgarden\\.io')],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin, hostname }) =>
      `${origin}/${hostname.endsWith('.softgarden.io') ? '' : 'jobs.feed.json'}`,
  },
  teamtailor: {
    version: '1',
    forms: [tenantOf('teamtailor\\.com')],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin }) => `${origin}/jobs.json`,
  },
  oracle: {
    version: '1',
    forms: [
      /^[^/]+\/hcmUI\/CandidateExperience\/(?<language>[\w-]+)\/sites\/(?<site>[\w-]+)/i,
      /^[^/]+\/hcmRestApi\/resources\/[^/]+\/recruitingCEJobRequisitions$/,
    ],
    ownHost: /^[^/]+\/(?<language>[\w-]+)\/sites\/(?<site>[\w-]+)/,
    listing: ({ language = 'en', site }, { origin, searchParams }) => {
      const name = site ?? /siteNumber=([\w-]+)/.exec(searchParams.get('finder') ?? '')?.[1];
      return name && `${origin}/hcmUI/CandidateExperience/${language}/sites/${name}`;
    },
  },
  umantis: {
    version: '1',
    forms: [/^recruitingapp-\d+(?:\.de)?\.umantis\.com\//],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin }) => `${origin}/Jobs/All`,
  },
  rexx: {
    version: '1',
    forms: [tenantOf('rexx-systems\\.com')],
    ownHost: /^[^/]+\/$/,
    listing: (_parts, { origin }) => `${origin}/stellenangebote.html`,
  },
  talentsoft: {
    version: '1',
    forms: [tenantOf('talent-soft\\.com'), /^[^/]+\/handlers\/offerRss\.ashx$/i],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin, search }) =>
      `${origin}/handlers/offerRss.ashx?LCID=${/[?&]lcid=(\d+)/i.exec(search)?.[1] ?? 1036}`,
  },
  icims: {
    version: '1',
    forms: [tenantOf('icims\\.com', '(?:jobs(?:/|$)|$)')],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin }) => `${origin}/jobs/search?ss=1&in_iframe=1&pr=0`,
  },
  bamboohr: {
    version: '1',
    forms: [tenantOf('bamboohr\\.com')],
    ownHost: ANY_PAGE,
    listing: (_parts, { origin }) => `${origin}/careers/list`,
  },
  ukg: {
    version: '1',
    forms: [/^[^/]+\.(?:ultipro\.(?:com|ca)|rec\.pro\.ukg\.net)\/(?<tenant>[^/]+)\/JobBoard\/(?<board>[\w-]+)/i],
    ownHost: /^[^/]+\/(?<tenant>[^/]+)\/JobBoard\/(?<board>[\w-]+)/i,
    listing: ({ tenant, board }, { origin }) => `${origin}/${tenant}/JobBoard/${board?.toLowerCase()}`,
  },
  sitemap: {
    version: '2',
    forms: [/\/robots\.txt$|\.xml(?:\.gz)?$|\/sitemaps?(?:\.txt)?$/i, /^(?<home>[^/]+)\/$/],
    listing: ({ home }, url) => {
      // A query may make the root another page, as `?page_id=7` does.
      if (home && normalizeUrl(url.href).includes('?')) return undefined;
      return home ? `${url.origin}/robots.txt${url.hash}` : url.href;
    },
    adHosts: withOrWithoutWww,
  },
  careers: {
    version: '1',
    forms: [LIST_PATH, /[/.](?:rss|atom|feed|json)\/?$/i],
    listing: (_parts, url) => url.href,
    adHosts: withOrWithoutWww,
  },
} satisfies Record<string, BoardRule>;
