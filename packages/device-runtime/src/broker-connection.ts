import { setTimeout as pause } from 'node:timers/promises';
import { type Refusal, refusalSchema } from '@jobcache/observation-schema';
import pRetry from 'p-retry';
import { request } from 'undici';
import * as v from 'valibot';

export const JSON_TYPE = 'application/json';
const DEFAULT_PATIENCE_MS = 60_000;
const REPLY_TIMEOUT_MS = 60_000;
const MAX_RETRY_AFTER_MS = 60_000;
const PASSING_STATUSES = new Set([408, 429, 502, 503, 504]);

export interface BrokerOptions {
  url: string;
  token: string;
  /** How long to keep trying a broker that is away or overloaded. A minute by default. */
  patienceMs?: number;
  signal?: AbortSignal;
}

/** The broker's refusal of a whole request, or `broker_unreachable` with status 0. */
export class BrokerError extends Error {
  override readonly name = 'BrokerError';
  readonly code: string;
  readonly path: string | undefined;

  constructor(
    readonly status: number,
    { code, message, path }: Refusal,
    readonly retryAfterMs = 0,
  ) {
    super(message);
    this.code = code;
    this.path = path;
  }
}

const errorReplySchema = v.pipe(v.string(), v.parseJson(), v.object({ error: refusalSchema }));

/** One token's requests to a broker. They are repeated after a lost reply, which the device routes are made for. */
export class BrokerConnection {
  readonly #options: BrokerOptions;
  readonly #base: string;

  constructor(options: BrokerOptions) {
    if (!/^https?:\/\//i.test(options.url) || !URL.canParse(options.url))
      throw new Error("The broker's address must be an http or https URL");
    this.#options = options;
    this.#base = options.url.replace(/\/$/, '');
  }

  /** `body` is sent as JSON. A string is taken to be JSON already, and bytes go as they are. */
  call<Reply>(
    method: 'GET' | 'POST' | 'PUT' | 'DELETE',
    path: string,
    body?: object | string,
    type: string = body instanceof Uint8Array ? 'application/octet-stream' : JSON_TYPE,
  ): Promise<Reply> {
    const { patienceMs = DEFAULT_PATIENCE_MS, signal } = this.#options;
    const sent = typeof body === 'object' && !(body instanceof Uint8Array) ? JSON.stringify(body) : body;
    return pRetry(() => this.#send<Reply>(method, path, sent, type), {
      retries: patienceMs > 0 ? Infinity : 0,
      maxRetryTime: patienceMs || Infinity,
      minTimeout: 50,
      maxTimeout: 5_000,
      randomize: true,
      signal,
      async shouldRetry({ error }) {
        if (!(error instanceof BrokerError) || (error.status > 0 && !PASSING_STATUSES.has(error.status))) return false;
        await pause(error.retryAfterMs, undefined, { signal });
        return true;
      },
    });
  }

  async #send<Reply>(
    method: string,
    path: string,
    body: string | Uint8Array | undefined,
    type: string,
  ): Promise<Reply> {
    const { token, signal } = this.#options;
    const headers = { authorization: `Bearer ${token.trim()}`, ...(body && { 'content-type': type }) };
    const timeouts = { headersTimeout: REPLY_TIMEOUT_MS, bodyTimeout: REPLY_TIMEOUT_MS };
    try {
      const reply = await request(this.#base + path, { method, headers, body, signal, ...timeouts });
      if (reply.statusCode < 300) return (await reply.body.json()) as Reply;
      const parsed = v.safeParse(errorReplySchema, await reply.body.text());
      const refusal = parsed.success
        ? parsed.output.error
        : { code: 'unexpected_reply', message: `The broker answered ${reply.statusCode}` };
      throw new BrokerError(
        reply.statusCode,
        refusal,
        Math.min(Number(reply.headers['retry-after']) * 1_000 || 0, MAX_RETRY_AFTER_MS),
      );
    } catch (error) {
      if (error instanceof BrokerError || signal?.aborted) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      throw new BrokerError(0, {
        code: 'broker_unreachable',
        message: `No answer from the broker at ${new URL(this.#base).origin}: ${message || code}`,
      });
    }
  }
}
