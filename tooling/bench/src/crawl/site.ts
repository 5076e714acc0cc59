import { type CareersSite, type SiteAd, seededRandom, startCareersSite } from '@jobcache/cache-kit';
import { readListings } from '@jobcache/listings';
import type { Observation } from '@jobcache/observation-schema';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { Workload } from '../write-path/workload.js';

const PAGE_BYTES = 40_000;
const TEXT_LENGTH = 3_300;

export interface BenchAd extends SiteAd {
  company: string;
  city: string;
  /** The description, as a reader should store it. */
  plain: string;
}

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The real Swiss listings where the shared folder is present, and else invented words. */
function observations(): Observation[] {
  if (hasShared()) return readListings(sharedPath('data/job-sources/listings/swiss.jsonl'));
  const workload = new Workload(4_000);
  return workload.urls().map((url) => workload.read(url));
}

/** Each ad has one row's title, and a description filled up from the rows that have one. */
export function benchAds(count: number): BenchAd[] {
  const rows = observations().filter(({ fields }) => fields.title && fields.company);
  const texts = rows.flatMap(({ fields, language }) => (language === 'de' && fields.description?.cell.value) || []);
  return Array.from({ length: count }, (_, index) => {
    const { title, company, locations } = rows[index % rows.length]?.fields ?? {};
    let plain = `Referenz ${index}`;
    for (let next = index; plain.length < TEXT_LENGTH; next += 7) plain += `\n${texts[next % texts.length]}`;
    plain = plain.slice(0, plain.lastIndexOf(' ', TEXT_LENGTH)).trimEnd();
    const [place] = locations?.cell.value ?? [];
    return {
      id: 1_000 + index,
      language: 'de',
      title: title?.cell.value ?? '',
      company: company?.cell.value ?? '',
      city: place?.city ?? place?.text ?? 'Bern',
      salary: 80_000 + index,
      plain,
      text: plain.replace(/.+/g, (line) => `<p>${escaped(line)}</p>`),
    };
  });
}

/** As a careers page is: the JSON-LD, the same text as markup, a style sheet, and cards of other jobs. */
function pageOf(ad: BenchAd, ads: readonly BenchAd[]): Buffer {
  const random = seededRandom(ad.id);
  const name = (): string => Math.floor(random() * 36 ** 6).toString(36);
  const posting = {
    '@context': 'https://schema.org',
    '@type': 'JobPosting',
    title: ad.title,
    description: ad.text,
    datePosted: '2027-01-02',
    employmentType: 'FULL_TIME',
    hiringOrganization: { '@type': 'Organization', name: ad.company },
    jobLocation: { '@type': 'Place', address: { addressLocality: ad.city, addressCountry: 'CH' } },
    baseSalary: { '@type': 'MonetaryAmount', currency: 'CHF', value: { value: ad.salary, unitText: 'YEAR' } },
  };
  const rules = Array.from({ length: 80 }, (_, at) => `.c-${name()}{display:flex;margin:${at % 9}px;color:#222}`);
  let html =
    `<!doctype html><html lang="de"><head><meta charset="utf-8"><title>${escaped(ad.title)}</title>` +
    `<style>${rules.join('')}</style>` +
    `<script type="application/ld+json">${JSON.stringify(posting).replaceAll('<', '\\u003c')}</script></head>` +
    `<body><main><h1>${escaped(ad.title)}</h1>${ad.text}</main><aside><ul class="jobs">`;
  while (html.length < PAGE_BYTES) {
    const other = ads[Math.floor(random() * ads.length)] ?? ad;
    html +=
      `<li class="card card--job"><a class="card__link" data-track="related" href="/de/jobs/${other.id}">` +
      `<h3 class="card__title">${escaped(other.title)}</h3></a><div class="card__meta">` +
      `<span class="card__company">${escaped(other.company)}</span>` +
      `<span class="card__place"><svg class="icon" aria-hidden="true"><use href="#pin"></use></svg>${escaped(other.city)}</span></div></li>`;
  }
  return Buffer.from(`${html}</ul></aside></body></html>`);
}

/** The pages are made beforehand and have no ETag, so every pass reads them in full and the site costs little. */
export async function startSite(ads: BenchAd[]): Promise<CareersSite & { publish(changed: BenchAd[]): void }> {
  const site = await startCareersSite(ads);
  const pages = new Map<string, Buffer>();
  const publish = (changed: BenchAd[]): void => {
    for (const ad of changed) pages.set(site.pageUrl(ad), pageOf(ad, ads));
  };
  publish(ads);
  site.intercept = ({ url }) => {
    const body = pages.get(url.href);
    return body && { headers: { 'content-type': 'text/html; charset=utf-8' }, body };
  };
  return Object.assign(site, { publish });
}
