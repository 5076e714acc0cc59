/** An invented ad. */
export interface SiteAd {
  id: number;
  language: string;
  title: string;
  /** HTML. */
  text: string;
  /** Francs a year. */
  salary?: number;
  /** Its page is live, but no listing or API knows it. */
  unlisted?: boolean;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface Asked {
  url: URL;
  body: string;
  ads: readonly SiteAd[];
}

const COMPANY = 'Bergwerk Muster AG';
const WORKDAY_PAGE = 20;
const WORKDAY_CAP = 2_000;
const NOT_FOUND: Answer = { status: 404, body: 'Not found' };

const json = (value: unknown): Answer => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});
const listed = ({ ads }: Asked): SiteAd[] => ads.filter((ad) => !ad.unlisted);

export const pagePath = ({ language, id }: Pick<SiteAd, 'language' | 'id'>): string => `/${language}/jobs/${id}`;

export function pageOf(ad: SiteAd | undefined): Answer {
  if (!ad) return NOT_FOUND;
  const posting = {
    '@context': 'https://schema.org',
    '@type': 'JobPosting',
    title: ad.title,
    description: ad.text,
    inLanguage: ad.language,
    datePosted: '2027-01-02',
    hiringOrganization: { name: COMPANY },
    jobLocation: { address: { addressLocality: 'Biel', addressCountry: 'CH' } },
    baseSalary: ad.salary && { currency: 'CHF', value: { value: ad.salary, unitText: 'YEAR' } },
  };
  const script = `<script type="application/ld+json">${JSON.stringify(posting)}</script>`;
  const body = `<!doctype html><html lang="${ad.language}"><head>${script}</head><body><h1>${ad.title}</h1>${ad.text}</body></html>`;
  return { headers: { 'content-type': 'text/html; charset=utf-8' }, body };
}

function sitemapOf(asked: Asked): Answer {
  const urls = listed(asked).map((ad) => `<url><loc>${asked.url.origin}${pagePath(ad)}</loc></url>`);
  return { body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join('')}</urlset>` };
}

function greenhouseJob({ id, title, text, language, salary }: SiteAd): object {
  const pay_input_ranges = salary ? [{ min_cents: salary * 100, max_cents: salary * 100, currency_type: 'CHF' }] : [];
  const content = text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return { id, title, content, language, company_name: COMPANY, location: { name: 'Biel' }, pay_input_ranges };
}

function leverPosting({ id, title, text }: SiteAd): object {
  return { id: String(id), text: title, description: text, categories: { location: 'Biel' } };
}

/** As some tenants do: only the first page has a total, and past the cap the first page comes again. */
function workdayPage(asked: Asked): Answer {
  const { limit, offset } = JSON.parse(asked.body);
  if (limit > WORKDAY_PAGE) return { status: 400 };
  const ads = listed(asked);
  const start = offset < WORKDAY_CAP ? offset : 0;
  const jobPostings = ads
    .slice(start, start + limit)
    .map(({ id, title }) => ({ title, externalPath: `/job/Biel/Role_R${id}` }));
  return json({ total: offset === 0 ? Math.min(ads.length, WORKDAY_CAP) : 0, jobPostings });
}

function detail(shape: (ad: SiteAd) => object, missing: Answer = NOT_FOUND): (asked: Asked, id: string) => Answer {
  return (asked, id) => {
    const ad = listed(asked).find((candidate) => candidate.id === Number(id));
    return ad ? json(shape(ad)) : missing;
  };
}

/** Where each adapter finds the site's one list of ads. */
export const BOARD_PATHS = {
  sitemap: '/sitemap.xml',
  greenhouse: '/v1/boards/muster/jobs',
  lever: '/v0/postings/muster',
  workday: '/wday/cxs/muster/careers/jobs',
};

const ROUTES: [string, (asked: Asked, ...parts: string[]) => Answer][] = [
  ['/robots.txt', ({ url }) => ({ body: `User-agent: *\nDisallow: /private/\nSitemap: ${url.origin}/sitemap.xml\n` })],
  [BOARD_PATHS.sitemap, sitemapOf],
  [
    '/(\\w\\w)/jobs/(\\d+)',
    ({ ads }, language, id) => pageOf(ads.find((ad) => ad.id === Number(id) && ad.language === language)),
  ],
  [BOARD_PATHS.greenhouse, (asked) => json({ jobs: listed(asked).map(greenhouseJob) })],
  [`${BOARD_PATHS.greenhouse}/(\\d+)`, detail(greenhouseJob)],
  [BOARD_PATHS.lever, (asked) => json(listed(asked).map(leverPosting))],
  [`${BOARD_PATHS.lever}/(\\d+)`, detail(leverPosting)],
  ['/muster/(\\d+)', ({ ads }, id) => pageOf(ads.find((ad) => ad.id === Number(id)))],
  [BOARD_PATHS.workday, workdayPage],
  [
    '/wday/cxs/muster/careers/job/Biel/Role_R(\\d+)',
    detail(({ title, text }) => ({ jobPostingInfo: { title, jobDescription: text, location: 'Biel' } }), {
      ...json({ errorCode: 'S22' }),
      status: 403,
    }),
  ],
];
const PATTERNS = ROUTES.map(([path, answer]) => ({ pattern: new RegExp(`^${path}$`), answer }));

export function answerAsBoard(asked: Asked): Answer {
  for (const { pattern, answer } of PATTERNS) {
    const match = pattern.exec(asked.url.pathname);
    if (match) return answer(asked, ...match.slice(1));
  }
  return NOT_FOUND;
}
