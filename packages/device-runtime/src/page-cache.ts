import type { SourceRequest, SourceResponse } from '@jobcache/adapters';
import { LRUCache } from 'lru-cache';
import { headerOf } from './site-http.js';

const CACHE_BYTES = 64 * 2 ** 20;
const ENTRY_OVERHEAD_BYTES = 1_000;
const NOT_MODIFIED = 304;

function conditionOf(response: SourceResponse): Record<string, string> | undefined {
  const etag = headerOf(response, 'etag');
  if (etag) return { 'if-none-match': etag };
  const modified = headerOf(response, 'last-modified') ?? '';
  // Dates count whole seconds, so a page served in the second of its change could change again unseen.
  const settled = Date.parse(headerOf(response, 'date') ?? '') > Date.parse(modified);
  return settled ? { 'if-modified-since': modified } : undefined;
}

/**
 * Makes a request conditional only while it has the bytes that a 304 would stand for. The adapter reads those again,
 * so the Observation is this device's own reading and never an echo of the cache.
 */
export class PageCache {
  readonly #pages = new LRUCache<string, SourceResponse>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ body }) => body.length + ENTRY_OVERHEAD_BYTES,
  });

  async fetch(
    request: SourceRequest,
    send: (request: SourceRequest) => Promise<SourceResponse>,
    { afresh }: { afresh: boolean },
  ): Promise<SourceResponse> {
    if (request.method === 'POST') return send(request);
    const key = `${request.url} ${JSON.stringify(request.headers)}`;
    const kept = afresh ? undefined : this.#pages.get(key);
    const response = await send(kept ? { ...request, headers: { ...request.headers, ...conditionOf(kept) } } : request);
    if (kept && response.status === NOT_MODIFIED) return { ...kept };
    if (response.status === 200 && conditionOf(response)) this.#pages.set(key, response);
    else this.#pages.delete(key);
    return response;
  }
}
