import { adIdFromUrl } from '@jobcache/identity';
import { inventJob, type Job, type Language, type Payload, payloadOf } from './job.js';
import { type Answer, feedOf, NOT_FOUND, pageOf, sitemapOf } from './site-formats.js';
import type { Trace } from './trace.js';

/** A sitemap with pages, a feed that holds its ads whole, or pages that nothing lists. */
export type SiteKind = 'sitemap' | 'feed' | 'pages';

export interface TrueAd {
  ad_id: string;
  url: string;
  language: Language;
  payload: Payload;
}

export interface Visit {
  site: Site;
  path: string;
  /** What the path is on this site. */
  asks: 'robots' | 'listing' | 'page';
  device: string;
  at: number;
}

/** How a site departs from its jobs for a while. */
export interface Distortion {
  /** Answers in the site's place, unless it gives undefined. It may throw, as a connection that fails does. */
  answer?(visit: Visit): Answer | undefined;
  /** The jobs that this visit is shown. */
  jobs?(jobs: readonly Job[], visit: Visit): readonly Job[];
}

const GONE: Distortion = { answer: () => NOT_FOUND };
const LISTING_PATHS = { sitemap: '/sitemap.xml', feed: '/api/offers/', pages: undefined };
const PAGE_PATH = /^(?:\/(?<prefix>de|fr|en))?\/(?:jobs\/|o\/job-)(?<id>\d+)$/;

/** An invented employer, and the truth about its ads. */
export class Site {
  readonly origin: string;
  readonly company: string;
  readonly distortions = new Set<Distortion>();
  /** It answers 404 to everything, and has no more accidents. */
  isGone = false;
  readonly visits: Visit[] = [];
  /** The new id of each job whose old page redirects. */
  readonly redirects = new Map<number, number>();
  /** Set once the site is a source. */
  source_id = '';
  #jobs: readonly Job[] = [];
  readonly #ads = new WeakMap<Job, TrueAd[]>();
  #lastId = 1_000;

  constructor(
    readonly name: string,
    readonly kind: SiteKind,
    private readonly now: () => number,
    private readonly trace: Trace,
  ) {
    this.origin = `https://${name}.example`;
    this.company = `Haus ${name} AG`;
  }

  get jobs(): readonly Job[] {
    return this.#jobs;
  }

  get listingUrl(): string {
    return this.origin + LISTING_PATHS[this.kind];
  }

  urlOf({ id, prefixed, languages }: Job, language: Language | undefined = languages[0]): string {
    if (this.kind === 'feed') return `${this.origin}/o/job-${id}`;
    return `${this.origin}${prefixed ? `/${language}` : ''}/jobs/${id}`;
  }

  adsOf(job: Job): TrueAd[] {
    const ads =
      this.#ads.get(job) ??
      job.languages.map((language) => {
        const url = this.urlOf(job, language);
        return { ad_id: adIdFromUrl(url, language), url, language, payload: payloadOf(job, language, this.company) };
      });
    this.#ads.set(job, ads);
    return ads;
  }

  /** What the site says now, when it is not distorted. */
  get ads(): readonly TrueAd[] {
    return this.#jobs.flatMap((job) => this.adsOf(job));
  }

  #replace(id: number, job: Job | undefined): void {
    this.#jobs = [...this.#jobs.filter((other) => other.id !== id), ...(job ? [job] : [])].sort((a, b) => a.id - b.id);
  }

  post(given: Partial<Job> = {}): Job {
    const prefixed = (given.languages?.length ?? 1) > 1;
    const job = { ...inventJob(++this.#lastId, this.now()), prefixed, ...given };
    this.#replace(job.id, job);
    this.trace.note(`the site posts it in ${job.languages}`, this.urlOf(job));
    return job;
  }

  edit({ id }: Job, change: Partial<Job>): Job {
    const job = { ...(this.#jobs.find((other) => other.id === id) as Job), ...change };
    this.#replace(id, job);
    this.trace.note(`the site edits it: ${JSON.stringify(change, (_key, value) => value ?? null)}`, this.urlOf(job));
    return job;
  }

  close(job: Job): void {
    this.#replace(job.id, undefined);
    this.trace.note('the site closes it', this.urlOf(job));
  }

  /** Gives the job another URL. */
  move(job: Job, { redirect }: { redirect: boolean }): Job {
    this.close(job);
    const moved = this.post({ ...job, id: this.#lastId + 1 });
    if (redirect) this.redirects.set(job.id, moved.id);
    return moved;
  }

  /** Distorts the site until the function that it returns is called. */
  distort(distortion: Distortion): () => void {
    this.distortions.add(distortion);
    return () => this.distortions.delete(distortion);
  }

  /** `forgery` is what a lying device pretends to have been answered. */
  answer(path: string, device: string, forgery: Distortion = {}): Answer {
    const asks = path === '/robots.txt' ? 'robots' : path === LISTING_PATHS[this.kind] ? 'listing' : 'page';
    const visit: Visit = { site: this, path, asks, device, at: this.now() };
    this.visits.push(visit);
    let jobs = this.#jobs;
    for (const distortion of [forgery, ...(this.isGone ? [GONE] : this.distortions)]) {
      const answer = distortion.answer?.(visit);
      if (answer) return answer;
      if (asks !== 'robots') jobs = distortion.jobs?.(jobs, visit) ?? jobs;
    }
    if (asks === 'robots') return { body: 'User-agent: *\nAllow: /\n' };
    if (asks === 'page') return this.#page(path, jobs);
    if (this.kind === 'feed') return feedOf(jobs, this.company);
    return sitemapOf(jobs.flatMap((job) => job.languages.map((language) => this.urlOf(job, language))));
  }

  #page(path: string, jobs: readonly Job[]): Answer {
    const { prefix, id = '' } = PAGE_PATH.exec(path)?.groups ?? {};
    const movedTo = this.redirects.get(Number(id));
    if (movedTo) return { status: 301, headers: { location: path.replace(id, String(movedTo)) } };
    const job = jobs.find((candidate) => candidate.id === Number(id));
    const language = job?.languages.find((candidate) => !prefix || candidate === prefix);
    return job && language ? pageOf(job, language, this.company) : NOT_FOUND;
  }
}
