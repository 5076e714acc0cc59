import type { Fetcher, SourceRequest, SourceResponse } from '@jobcache/adapters';
import { SourceError } from '@jobcache/adapters/boards';
import type { DeviceClient } from './broker-client.js';
import type { Clock } from './clock.js';
import type { Held } from './held-leases.js';
import { HeldResponses } from './held-responses.js';
import { HostTurns, retryAfterOf } from './host-turns.js';
import { PageCache } from './page-cache.js';
import { Robots } from './robots.js';
import { type HttpOptions, headerOf, SiteHttp, type SiteTransport } from './site-http.js';

const MAX_REDIRECTS = 8;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const KEEPS_METHOD = new Set([307, 308]);
/** A lease ends after thirty minutes. A walk stops before that, in time to report what it has. */
const MAX_VISIT_MS = 25 * 60_000;
/** A walk of more pages than this keeps none of them as evidence. */
const MAX_KEPT_RESPONSES = 4;

/** The fetches of one lease. */
export interface Visit {
  fetcher: Fetcher;
  /** What the adapter was given, while it is little enough to keep. */
  responses: SourceResponse[];
  /** Set if the last response asked for a pause. */
  retryAfterSeconds?: number;
  /** Its responses are needed no more. */
  end(): void;
}

function targetOf(address: string, base?: string): URL {
  const url = URL.parse(address, base);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new SourceError('invalid_url', 'A request must go to an http or https URL without credentials');
}

function redirected(request: SourceRequest, status: number, location: string): SourceRequest {
  // A header's bytes arrive as Latin-1, and sites write UTF-8 into this one.
  const url = targetOf(
    location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    request.url,
  );
  // Whatever else an adapter sends was meant for the first origin alone.
  const shared = Object.entries(request.headers ?? {}).filter(([name]) => /^(accept|content-type)/i.test(name));
  const headers = url.origin === new URL(request.url).origin ? request.headers : Object.fromEntries(shared);
  return { ...(KEEPS_METHOD.has(status) && request), url: url.href, headers };
}

async function follow(first: SourceRequest, hop: Fetcher): Promise<SourceResponse> {
  let request = { ...first, url: targetOf(first.url).href };
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const response = await hop(request);
    const location = REDIRECTS.has(response.status) && headerOf(response, 'location');
    if (!location) return response;
    request = redirected(request, response.status, location);
  }
  throw new SourceError('too_many_redirects', `The site redirected more than ${MAX_REDIRECTS} times`);
}

/** A device's way to the sites. Every request, also for robots.txt or after a redirect, waits for its turn. */
export class Sites {
  readonly turns: HostTurns;
  readonly #http: SiteTransport;
  readonly #clock: Clock;
  readonly #robots: Robots;
  readonly #cache = new PageCache();
  readonly #responses = new HeldResponses();

  constructor(
    client: DeviceClient,
    options: HttpOptions & { concurrency: number; clock: Clock; transport?: SiteTransport },
    private readonly onResponse: (response: SourceResponse) => void,
  ) {
    const { clock, concurrency, transport = new SiteHttp(options) } = options;
    this.#http = transport;
    this.#clock = clock;
    this.#robots = new Robots(clock);
    this.turns = new HostTurns(client, clock, concurrency, this.#responses, (origin) =>
      this.#robots.crawlDelaySeconds(origin),
    );
  }

  visit(held: Held): Visit {
    const send: Fetcher = async (request) => {
      if (this.#clock.now() - held.since > MAX_VISIT_MS) throw new SourceError('timeout', 'The lease is nearly over');
      const response = await this.turns.inTurn(held, new URL(request.url).origin, () =>
        this.#http.send(request, held.signal),
      );
      visit.retryAfterSeconds = retryAfterOf(response);
      this.onResponse(response);
      return response;
    };
    const allowed: Fetcher = async (request) => {
      await this.#robots.check(new URL(request.url), (robots) => follow(robots, send));
      // A verifier must not lean on a site's word that nothing has changed.
      return this.#cache.fetch(request, send, { afresh: held.lease.kind === 'verify-observation' });
    };
    let [count, ended] = [0, false];
    const visit: Visit = {
      responses: [],
      fetcher: async (request) => {
        // It may have to wait for room, so what it holds must not count meanwhile.
        this.#responses.release(visit);
        const response = await follow(request, allowed);
        visit.responses = ++count > MAX_KEPT_RESPONSES ? [] : [...visit.responses, response];
        const bytes = visit.responses.reduce((total, { body }) => total + body.length, 0) || response.body.length;
        // A reading thread that fails ends its visits with their requests under way.
        if (!ended) this.#responses.hold(visit, bytes);
        return response;
      },
      end: () => {
        ended = true;
        this.#responses.release(visit);
      },
    };
    return visit;
  }

  close(): Promise<void> {
    return this.#http.close();
  }
}
