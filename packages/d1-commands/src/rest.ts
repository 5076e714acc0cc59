import { setTimeout as sleep } from 'node:timers/promises';
import pThrottle from 'p-throttle';
import * as v from 'valibot';
import { D1Error, d1ErrorOf, type Query } from './d1.js';

/** Half of the 1,200 requests in five minutes that Cloudflare allows a user for all of its API. */
const RATE = { limit: 20, interval: 10_000 };
/** Past the limit, Cloudflare refuses everything for five minutes. */
const BLOCKED_SECONDS = 300;
const MAX_RETRY_AFTER_SECONDS = 3_600;
/** D1 itself gives up after 30 s. */
const TIMEOUT_MS = 45_000;
const AUTHENTICATION_ERROR = 10_000;
const OVERLOADED_ERROR = 7_429;

const replySchema = v.object({
  success: v.boolean(),
  errors: v.nullish(v.array(v.object({ code: v.number(), message: v.string() })), []),
  result: v.nullish(v.array(v.object({ results: v.nullish(v.array(v.unknown()), []) })), []),
});
const bodySchema = v.pipe(v.string(), v.parseJson(), replySchema);

export interface RestOptions {
  /** Up to and including `/client/v4`. */
  apiUrl: string;
  accountId: string;
  databaseId: string;
  token: string;
  /** Ends the wait for the rate limit. A request on its way is left to finish. */
  signal?: AbortSignal;
  onRateLimited?(seconds: number): void;
  pause?(ms: number): Promise<void>;
}

function retryAfterSeconds({ headers }: Response): number {
  const seconds = Number.parseInt(headers.get('retry-after') ?? '', 10);
  return Number.isNaN(seconds) ? BLOCKED_SECONDS : Math.min(Math.max(seconds, 1), MAX_RETRY_AFTER_SECONDS);
}

/** Undefined past the API's rate limit. */
function rowsOf({ status }: Response, body: string): unknown[] | undefined {
  const parsed = v.safeParse(bodySchema, body);
  const reply = parsed.success ? parsed.output : undefined;
  if (reply?.success && reply.result[0]) return reply.result[0].results;

  const [error] = reply?.errors ?? [];
  const message = `D1 answered ${status}: ${error ? `${error.message} (${error.code})` : 'not a reply of its API'}`;
  if (status === 401 || status === 403 || error?.code === AUTHENTICATION_ERROR) {
    throw new D1Error('d1_unauthorized', `${message}. CLOUDFLARE_API_TOKEN needs D1 Edit for this account.`);
  }
  // An internal fault has the same error code as bad SQL, and only the status tells them apart.
  if (status >= 500 || status === 408 || error?.code === OVERLOADED_ERROR) throw new D1Error('d1_unavailable', message);
  // An overloaded D1 answers 429 too. It wants smaller batches, where the rate limit wants a long wait.
  const fault = d1ErrorOf(message);
  if (status === 429 && fault.code !== 'd1_unavailable') return undefined;
  throw fault;
}

/** Reaches D1 through Cloudflare's REST API. Past the API's rate limit it waits as long as it is told to, and asks again. */
export function queryRest(options: RestOptions): Query {
  const { apiUrl, accountId, databaseId, token, signal, onRateLimited } = options;
  const { pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }) } = options;
  const path = `accounts/${encodeURIComponent(accountId)}/d1/database/${encodeURIComponent(databaseId)}/query`;

  const post = pThrottle(RATE)(async (body: string): Promise<[Response, string]> => {
    try {
      const response = await fetch(`${apiUrl.replace(/\/+$/, '')}/${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return [response, await response.text()];
    } catch (error) {
      const { message, cause } = error as Error & { cause?: Error };
      throw new D1Error('d1_unavailable', `D1 cannot be reached: ${cause?.message || message}`);
    }
  });

  return async (sql, params) => {
    for (;;) {
      const [response, body] = await post(JSON.stringify({ sql, params }));
      const rows = rowsOf(response, body);
      if (rows) return rows;
      const seconds = retryAfterSeconds(response);
      onRateLimited?.(seconds);
      await pause(seconds * 1_000);
    }
  };
}
