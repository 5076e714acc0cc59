import { parseObservation } from '@jobcache/observation-schema';
import { expect } from 'vitest';
import { BUILT_IN_ADAPTERS, listBoard, readAd, readJobPage } from '../src/index.js';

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
export const list = (name, url, site) => listBoard(adapterNamed(name), url, fetcherOf(site));
export const read = (name, ad, site) => readAd(adapterNamed(name), ad, fetcherOf(site));

/** The outcome, or for an error its code. */
export async function verdict(name, ad, site) {
  const reading = await read(name, ad, site);
  if (reading.outcome === 'closed') expect(payloadOf(reading.fragment)).toEqual({ listing_status: 'closed' });
  return reading.error?.code ?? reading.outcome;
}
