import type { Pair } from './query.js';

/** A URL after the rules that hold for every site. The path has no trailing slash. */
export interface Address {
  host: string;
  path: string;
  pairs: Pair[];
}

interface Site {
  host: RegExp;
  /** The shortest address of the ad that this same rule accepts, so that no other rule can give it. */
  key(address: Address, hostParts: RegExpExecArray): string | undefined;
}

const UUID = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';
const WHOLE_UUID = new RegExp(`^${UUID}$`);
const DIGITS = /^\d+$/;
const LOCALE = '(?:/[a-zA-Z]{2}-[a-zA-Z]{2})?';
const WORKDAY_AD = '/(?<site>[^/]+)/(?:job(?:/[^/]+)?|details)/[^/_]*_(?<requisition>[^/]+)(?:/apply.*)?$';
const WORKDAY_JOBS_PATH = new RegExp(`^${LOCALE}${WORKDAY_AD}`);
const WORKDAY_SITE_PATH = new RegExp(`^${LOCALE}/recruiting/(?<tenant>[^/]+)${WORKDAY_AD}`);
const LEVER_PATH = new RegExp(`^/[^/]+/(${UUID})(?:/apply)?$`);
const ASHBY_PATH = new RegExp(`^/[^/]+/(${UUID})(?:/application)?$`);
const JOBCLOUD_PATH = new RegExp(`^/[a-zA-Z]{2}(?:[-_][a-zA-Z]{2})?/[^/]+/detail/(${UUID})$`);

/** A parameter's value if it has the shape of an id. Two different values name no one ad. */
function idParameter(pairs: Pair[], wanted: string, shape: RegExp): string | undefined {
  const [first, ...others] = pairs.filter(([name, value]) => name === wanted && value).map(([, value]) => value);
  return first && shape.test(first) && others.every((other) => other === first) ? first : undefined;
}

function prefixed(prefix: string, id: string | undefined): string | undefined {
  return id && prefix + id;
}

function workdayKey(match: RegExpExecArray | null, hostTenant?: string): string | undefined {
  if (!match?.groups) return undefined;
  const { tenant = hostTenant, site, requisition } = match.groups;
  return `wd1.myworkdaysite.com/recruiting/${`${tenant}/${site}`.toLowerCase()}/job/_${requisition}`;
}

const SITES: Site[] = [
  {
    host: /^(?:job-)?boards\.(eu\.)?greenhouse\.io$/,
    key: ({ path, pairs }, [, region = '']) =>
      prefixed(
        `boards.${region}greenhouse.io/embed/job_app?token=`,
        /^\/[^/]+\/jobs\/(\d+)$/.exec(path)?.[1] ??
          (path === '/embed/job_app' ? idParameter(pairs, 'token', DIGITS) : undefined) ??
          idParameter(pairs, 'gh_jid', DIGITS),
      ),
  },
  {
    host: /^jobs\.(?:eu\.)?lever\.co$/,
    key: ({ path }) => prefixed('jobs.lever.co/-/', LEVER_PATH.exec(path)?.[1]?.toLowerCase()),
  },
  {
    host: /^jobs\.ashbyhq\.com$/,
    key: ({ path }) => prefixed('jobs.ashbyhq.com/-/', ASHBY_PATH.exec(path)?.[1]?.toLowerCase()),
  },
  {
    host: /^jobs\.smartrecruiters\.com$/,
    key: ({ path }) => prefixed('jobs.smartrecruiters.com/-/', /^\/[^/]+\/(\d+)(?:-[^/]*)?$/.exec(path)?.[1]),
  },
  {
    host: /^([^.]+)\.wd\d+\.myworkdayjobs\.com$/,
    key: ({ path }, [, tenant]) => workdayKey(WORKDAY_JOBS_PATH.exec(path), tenant),
  },
  {
    host: /^wd\d+\.myworkdaysite\.com$/,
    key: ({ path }) => workdayKey(WORKDAY_SITE_PATH.exec(path)),
  },
  {
    host: /^([^.]+)\.jobs\.personio\.(?:de|com)$/,
    key: ({ path }, [, tenant]) => prefixed(`${tenant}.jobs.personio.de/job/`, /^\/job\/(\d+)$/.exec(path)?.[1]),
  },
  {
    host: /^[^.]+\.recruitee\.com$/,
    key: ({ host, path }) => prefixed(`${host}/o/`, /^(?:\/l\/[^/]+)?\/o\/([^/]+)(?:\/c\/new)?$/.exec(path)?.[1]),
  },
  {
    host: /^[^.]+\.workable\.com$/,
    key: ({ path }) => prefixed('apply.workable.com/j/', /^(?:\/[^/]+)?\/j\/([^/]+)(?:\/apply)?$/.exec(path)?.[1]),
  },
  {
    host: /^[^.]+\.icims\.com$/,
    key: ({ host, path }) => prefixed(`${host}/jobs/`, /^\/jobs\/(\d+)(?:\/|$)/.exec(path)?.[1]),
  },
  {
    host: /(?:^|\.)linkedin\.com$/,
    key: ({ path, pairs }) =>
      prefixed(
        'linkedin.com/jobs/view/',
        /^(?:\/comm)?\/jobs\/view\/(?:[^/]*-)?(\d+)$/.exec(path)?.[1] ?? idParameter(pairs, 'currentJobId', DIGITS),
      ),
  },
  {
    host: /(?:^|\.)indeed\.com$/,
    key: ({ pairs }) =>
      prefixed('indeed.com/viewjob?jk=', idParameter(pairs, 'jk', /./) ?? idParameter(pairs, 'vjk', /./)),
  },
  {
    host: /^(?:jobs|jobup)\.ch$/,
    key: ({ host, path }) => prefixed(`${host}/en/-/detail/`, JOBCLOUD_PATH.exec(path)?.[1]?.toLowerCase()),
  },
];

/** A board inside an employer's page keeps that host in its key; otherwise any host could claim another site's ad. */
function embeddedBoardKey({ host, pairs }: Address): string | undefined {
  if (pairs.length === 0) return undefined;
  return (
    prefixed(`${host}/?gh_jid=`, idParameter(pairs, 'gh_jid', DIGITS)) ??
    prefixed(`${host}/?ashby_jid=`, idParameter(pairs, 'ashby_jid', WHOLE_UUID)?.toLowerCase())
  );
}

/** The whole identity, without its scheme, of an ad on a site whose ids are known. */
export function siteKey(address: Address): string | undefined {
  for (const site of SITES) {
    const hostParts = site.host.exec(address.host);
    if (hostParts) return site.key(address, hostParts) ?? embeddedBoardKey(address);
  }
  return embeddedBoardKey(address);
}
