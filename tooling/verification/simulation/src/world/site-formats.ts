import { descriptionOf, type Job, type Language, titleOf } from './job.js';

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
}

const HTML = { 'content-type': 'text/html; charset=utf-8' };

export const NOT_FOUND: Answer = { status: 404, body: 'Not found' };
export const LOGIN_WALL: Answer = {
  headers: HTML,
  body: '<!doctype html><title>Login</title><form><input name="user"><input type="password" name="key"></form>',
};

export function pageOf(job: Job, language: Language, company: string): Answer {
  const [title, description] = [titleOf(job, language), descriptionOf(job, language)];
  const pay = job.salary && { minValue: job.salary, maxValue: job.salary + 9_000, unitText: 'YEAR' };
  const posting = {
    '@context': 'https://schema.org',
    '@type': 'JobPosting',
    title,
    description,
    inLanguage: language,
    datePosted: job.posted,
    validThrough: job.validThrough,
    hiringOrganization: { name: company },
    jobLocation: { address: { addressLocality: job.city, addressCountry: 'CH' } },
    baseSalary: pay && { currency: 'CHF', value: pay },
  };
  const head = `<head><script type="application/ld+json">${JSON.stringify(posting)}</script></head>`;
  const body = `<!doctype html><html lang="${language}">${head}<body><h1>${title}</h1><p>${description}</p></body></html>`;
  return { headers: HTML, body };
}

export function sitemapOf(urls: readonly string[]): Answer {
  const entries = urls.map((url) => `<url><loc>${url}</loc></url>`).join('');
  return { body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>` };
}

/** In Recruitee's format, which gives several languages at one URL. */
export function feedOf(jobs: readonly Job[], company: string): Answer {
  const offers = jobs.map((job) => ({
    slug: `job-${job.id}`,
    company_name: company,
    locations: [{ city: job.city, country_code: 'CH' }],
    salary: job.salary && { min: job.salary, max: job.salary + 9_000, currency: 'CHF', period: 'year' },
    published_at: job.posted,
    close_at: job.validThrough,
    translations: Object.fromEntries(
      job.languages.map((language) => [
        language,
        { title: titleOf(job, language), description: descriptionOf(job, language) },
      ]),
    ),
  }));
  return { headers: { 'content-type': 'application/json' }, body: JSON.stringify({ offers }) };
}
