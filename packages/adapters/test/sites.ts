import { parseObservation } from '@jobcache/observation-schema';
import { expect } from 'vitest';
import { BUILT_IN_ADAPTERS, listBoard, readAd, readJobPage, SourceError } from '../src/index.js';

export const PAGE_URL = 'https://jobs.example.com/jobs/4711';

/** A fragment's plain values, once the broker's own parser has accepted it. */
export function payloadOf({ url, language, fields, evidence_refs, annotations, reason }) {
  if (reason) expect(fields).toEqual({});
  else
    expect(parseObservation({ schema_version: 1, url, language, fields, evidence_refs, annotations })).toMatchObject({
      ok: true,
    });
  return Object.fromEntries(Object.entries(fields).map(([key, { cell }]) => [key, cell.value]));
}

export const script = (block) =>
  `<script type="application/ld+json">${typeof block === 'string' ? block : JSON.stringify(block)}</script>`;
export const posting = (members = {}) => ({ '@type': 'JobPosting', title: 'Cook', ...members });
export const readPage = (html, url = PAGE_URL) => payloadOf(readJobPage({ url, html }));

/** Answers with what `site` returns for a request: a body, or `{status, body, url, headers}` wrapped by `reply`. */
function fetcherOf(site) {
  return async (request) => {
    const answer = typeof site === 'function' ? site(request) : site;
    const { body = '', ...rest } = answer.isReply ? answer : { body: answer };
    const bytes =
      body instanceof Uint8Array ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
    return { url: request.url, status: 200, headers: {}, ...rest, body: bytes };
  };
}

const adapterNamed = (name) => BUILT_IN_ADAPTERS.find((adapter) => adapter.name === name);

export const reply = (status, body?, more = {}) => ({ isReply: true, status, body, ...more });
export const list = (name, url, site, facts?) => listBoard(adapterNamed(name), url, fetcherOf(site), facts);
export const read = (name, ad, site, facts?) => readAd(adapterNamed(name), ad, fetcherOf(site), facts);

/** A site whose first route that is part of a request's URL answers it. A function is asked, and the rest is a 404. */
export const routes = (table) => (request) => {
  const [, answer = reply(404)] = Object.entries(table).find(([part]) => request.url.includes(part)) ?? [];
  return typeof answer === 'function' ? answer(request) : answer;
};

export const forbidden = () => {
  throw new SourceError('robots_disallowed', 'Not this one');
};

/** Lists a board and reads each of its ads, as a device would. */
export async function crawl(name, url, site, facts?) {
  const { entries, complete, error } = await list(name, url, site, facts);
  const ads = [];
  for (const { fragment, ...ad } of entries) {
    const reading = await read(name, ad, site, facts);
    if (fragment) expect(reading.fragment).toEqual(fragment);
    ads.push({ url: ad.url, ...(reading.fragment ? payloadOf(reading.fragment) : { error: reading.error?.code }) });
  }
  return { complete, error: error?.code, ads };
}

/** A query reports at most `cap` ads, and past it starts again. `facet` parts the ads into `values` groups. */
export function workdayTenant({ tenant = 'x', ads, cap = Infinity, facet = undefined, values = 1, unfiled = 0 }) {
  const all = Array.from({ length: ads }, (_, id) => ({ id, group: id < unfiled ? '' : `g${id % values}` }));
  const groups = Array.from({ length: values }, (_, n) => `g${n}`);
  const offered = groups.map((id) => ({ id, count: all.filter(({ group }) => group === id).length }));
  const facets = [
    { facetParameter: 'timeType', values: [{ id: 'full', count: ads }] },
    { facetParameter: 'outer', values: [{ facetParameter: facet, values: offered }] },
  ];
  return ({ url, body }) => {
    if (!url.includes(`/cxs/${tenant}/`)) return reply(422);
    const { appliedFacets, offset, limit } = JSON.parse(body);
    const found = all.filter(({ group }) => appliedFacets[facet]?.includes(group) ?? true).slice(0, cap);
    const from = offset >= cap ? 0 : offset;
    const jobPostings = found.slice(from, from + limit).map(({ id }) => ({ externalPath: `/job/A_${id}` }));
    return { total: offset ? 0 : found.length, jobPostings, facets: facet ? facets : [] };
  };
}

/** The outcome, or for an error its code. */
export async function verdict(name, ad, site) {
  const reading = await read(name, ad, site);
  if (reading.outcome === 'closed') expect(payloadOf(reading.fragment)).toEqual({ listing_status: 'closed' });
  return reading.error?.code ?? reading.outcome;
}
