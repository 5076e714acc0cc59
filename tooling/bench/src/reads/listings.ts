import type { BrokerProcess } from '@jobcache/cache-kit';
import { readListings } from '@jobcache/listings';
import type { Observation } from '@jobcache/observation-schema';
import type { SearchReply } from '@jobcache/reads';
import { sharedPath } from '@jobcache/test-kit/shared';
import { secondsOf, spreadOf } from '../suite.js';
import { fetchJson } from './http.js';

const BATCH = 5_000;

/**
 * Submits the real Swiss listings again and again, until there are `count` ads. Each round has other URLs, and a number
 * after each employer, or the rounds would be linked as one job.
 */
export async function repeatListings(
  count: number,
  submit: (observation: Observation) => Promise<unknown>,
): Promise<void> {
  const listings = readListings(sharedPath('data/job-sources/listings/swiss.jsonl'));
  function copyAt(at: number): Observation {
    const { fields, ...listing } = listings[at % listings.length] as Observation;
    const { value = 'Firma' } = (fields.company?.cell ?? {}) as { value?: string };
    const company = { cell: { value: `${value} ${Math.floor(at / listings.length)}` } };
    return { ...listing, url: `https://jobs.example.ch/jobs/${at}`, fields: { ...fields, company } };
  }
  for (let start = 0; start < count; start += BATCH) {
    const numbers = Array.from({ length: Math.min(BATCH, count - start) }, (_, at) => start + at);
    await Promise.all(numbers.map((at) => submit(copyAt(at))));
  }
}

const words = (list: string): string[] => list.split(',').map((q) => `q=${q}`);

/** Queries of each kind that the first search could answer too. */
export const COMMON_KINDS = {
  'no words': [''],
  'a common word': words('engineer,software,senior,manager,erfahrung,team'),
  'a rarer word': words('terraform,sharepoint,robotics,abap,matlab,photonics'),
  'two words': words('data engineer,project manager,java spring,cloud azure'),
  'four words': words('senior java software engineer,senior cloud engineer azure'),
  'a word and filters': ['q=engineer&place=Bern', 'q=software&place=Basel&workload_min=80', 'q=java&place=Zurich'],
  'two common words that never meet': words('scientist projektleiter,développeur kenntnisse,phd entwickler'),
};

export const NEWER_KINDS = {
  'part of a compound': words('entwickler,techniker,planer,fullstack'),
  'a typing error': words('pyhton,kubernets,enginer'),
  'a phrase, OR and -word': words('"machine learning" -senior,java OR python -lead'),
  'newest first, since a day': ['q=engineer&sort=posted&posted_since=2025-01-01'],
  near: ['near=Zurich&radius_km=30', 'q=engineer&near=Bern', 'q=java&near=Lausanne&radius_km=60'],
  'five facets': ['engineer', 'software', ''].map(
    (q) => `q=${q}&facets=company,place,workplace,employment_type,language`,
  ),
};

/** Each of these is asked once. No word of theirs is in another query, so no broker has its ads at hand. */
export const UNASKED_KINDS = {
  'a common word': words('system,kenntnisse,ausbildung,entwicklung,developer,bereich,deutsch,support,management'),
  'a rarer word': words('ansible,citrix,avaloq,delphi,labview,symfony,kafka,tiefbau,hydraulik'),
  'two words': words(
    'business analyst,product owner,embedded linux,site reliability,supply chain,computer vision,field service',
  ),
};

export const searchOver = (broker: BrokerProcess, query: string): Promise<SearchReply> =>
  fetchJson(broker, `/v1/search?${encodeURI(query)}`);

/** Milliseconds for a first page: each query's median, averaged. They are asked in turn for so long, and at least once. */
export async function timeQueries(broker: BrokerProcess, queries: readonly string[], forMs: number): Promise<number> {
  const runs = queries.map((query) => ({ query, seconds: [] as number[] }));
  const start = performance.now();
  do {
    for (const { query, seconds } of runs) seconds.push(await secondsOf(() => searchOver(broker, query)));
  } while (performance.now() - start < forMs);
  return (1000 * runs.reduce((sum, { seconds }) => sum + spreadOf(seconds).median, 0)) / runs.length;
}
