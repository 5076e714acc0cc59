// The entry point for a Worker: it takes only types from the rest of this package.
import { type Refusal, RefusedError } from '@jobcache/observation-schema';
import type {
  ChangesQuery,
  ExportQuery,
  LookupRequest,
  RoleQuery,
  SearchQuery,
  SimilarQuery,
  UrlQuery,
} from './queries.js';
import type { AdView, ChangesReply, LookupReply, RoleView, SearchReply, SimilarReply } from './replies.js';

export type {
  AdView,
  ChangesQuery,
  ChangesReply,
  ExportQuery,
  LookupReply,
  LookupRequest,
  RoleQuery,
  RoleView,
  SearchQuery,
  SearchReply,
  SimilarQuery,
  SimilarReply,
  UrlQuery,
};
export { RefusedError };

const DEFAULT_TIMEOUT_MS = 30_000;

export interface ReadClientOptions {
  /** The broker, with the path under which a proxy serves it, if any. */
  url: string;
  /** A read or admin token. */
  token: string;
  /** For a whole reply, but for an export only until it starts. */
  timeoutMs?: number;
  /** Such as a service binding's. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

function searchOf(query: object): string {
  const pairs = Object.entries(query).flatMap(([name, given]) =>
    [given ?? []].flat().map((value): [string, string] => [name, String(value)]),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

async function refusalOf(response: Response): Promise<RefusedError> {
  const body = (await response.json().catch(() => null)) as { error?: Refusal } | null;
  if (body?.error?.code) return new RefusedError(body.error.code, body.error.message, body.error.path);
  return new RefusedError('unexpected_reply', `Status ${response.status} came from something other than a broker`);
}

function undefinedIfUnknown(error: unknown): undefined {
  if (error instanceof RefusedError && ['unknown_ad', 'unknown_role'].includes(error.code)) return undefined;
  throw error;
}

/** The read functions of this package over HTTP, with the same names, parameters, replies and refusals. */
export class ReadClient {
  readonly #options: ReadClientOptions;

  constructor(options: ReadClientOptions) {
    this.#options = options;
  }

  readAd(adId: string): Promise<AdView | undefined> {
    return this.#json<AdView>(`ads/${encodeURIComponent(adId)}`).catch(undefinedIfUnknown);
  }

  readAdByUrl(query: UrlQuery): Promise<AdView | undefined> {
    return this.#json<AdView>(`ads${searchOf(query)}`).catch(undefinedIfUnknown);
  }

  lookUpAds(request: LookupRequest): Promise<LookupReply> {
    return this.#json('ads/lookup', request);
  }

  readRole(roleId: string, query: RoleQuery = {}): Promise<RoleView | undefined> {
    return this.#json<RoleView>(`roles/${encodeURIComponent(roleId)}${searchOf(query)}`).catch(undefinedIfUnknown);
  }

  searchAds(query: SearchQuery = {}): Promise<SearchReply> {
    return this.#json(`search${searchOf(query)}`);
  }

  similarAds(adId: string, query: SimilarQuery = {}): Promise<SimilarReply | undefined> {
    const path = `ads/${encodeURIComponent(adId)}/similar${searchOf(query)}`;
    return this.#json<SimilarReply>(path).catch(undefinedIfUnknown);
  }

  readChanges(query: ChangesQuery = {}): Promise<ChangesReply> {
    return this.#json(`changes${searchOf(query)}`);
  }

  /** The response's body streams the file. */
  exportAds(query: ExportQuery = {}): Promise<Response> {
    return this.#send(`export${searchOf(query)}`, undefined, async (response) => response);
  }

  #json<Reply>(path: string, body?: object): Promise<Reply> {
    return this.#send(path, body, (response) => response.json() as Promise<Reply>);
  }

  async #send<Reply>(path: string, body: unknown, take: (response: Response) => Promise<Reply>): Promise<Reply> {
    const { url, token, timeoutMs = DEFAULT_TIMEOUT_MS, fetch: send = fetch } = this.#options;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`The broker took over ${timeoutMs} ms`)), timeoutMs);
    try {
      const response = await send(`${url.replace(/\/$/, '')}/v1/${path}`, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, ...(body ? { 'content-type': 'application/json' } : {}) },
        body: JSON.stringify(body),
        signal: deadline.signal,
      });
      if (!response.ok) throw await refusalOf(response);
      return await take(response);
    } finally {
      clearTimeout(timer);
    }
  }
}
