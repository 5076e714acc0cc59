import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { SourceRequest, SourceResponse } from '@jobcache/adapters';
import { SourceError } from '@jobcache/adapters/boards';
import { MAX_OBJECT_BYTES } from '@jobcache/observation-schema';
import { Agent, errors } from 'undici';
import { guardedConnector, type PrivateAccess } from './addresses.js';
import { Download, type Downloaded } from './download.js';

export const DEFAULT_TIMEOUT_MS = 30_000;

type Decoder = (bytes: Uint8Array, options: { maxOutputLength: number }) => Promise<Buffer>;

const DECODERS = new Map<string, Decoder>([
  ['gzip', promisify(zlib.gunzip)],
  ['x-gzip', promisify(zlib.gunzip)],
  ['deflate', promisify(zlib.inflate)],
  ['br', promisify(zlib.brotliDecompress)],
]);

export interface HttpOptions {
  userAgent: string;
  /** Private, loopback and other special addresses are refused by default. */
  allowPrivate?: PrivateAccess;
  /** For one whole response, from connecting to its last byte. */
  timeoutMs?: number;
  /** For one response, both as sent and as unpacked. */
  maxBytes?: number;
}

export type SiteTransport = Pick<SiteHttp, 'send' | 'close'>;

export function headerOf({ headers }: Pick<SourceResponse, 'headers'>, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

/** Single requests to sites, bounded in time and size. It follows no redirect: each hop needs a turn of its own. */
export class SiteHttp {
  readonly #agent: Agent;
  readonly #options: Required<Omit<HttpOptions, 'allowPrivate'>>;

  constructor({
    userAgent,
    allowPrivate = false,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    maxBytes = MAX_OBJECT_BYTES,
  }: HttpOptions) {
    this.#options = { userAgent, timeoutMs, maxBytes };
    this.#agent = new Agent({ connect: guardedConnector(allowPrivate), maxResponseSize: maxBytes });
  }

  /** Throws a `SourceError` if there is no whole response, or the signal's reason. */
  async send({ url, method = 'GET', headers, body }: SourceRequest, stop: AbortSignal): Promise<SourceResponse> {
    stop.throwIfAborted();
    const { userAgent, timeoutMs } = this.#options;
    const download = new Download();
    const onStop = (): void => download.end(stop.reason);
    const timer = setTimeout(
      () => download.end(new SourceError('timeout', `The response took over ${timeoutMs} ms`)),
      timeoutMs,
    );
    stop.addEventListener('abort', onStop);
    try {
      const { origin, pathname, search } = new URL(url);
      const sent = Object.assign({}, headers, { 'accept-encoding': 'gzip, br', 'user-agent': userAgent });
      this.#agent.dispatch({ origin, path: pathname + search, method, headers: sent, body }, download);
      const response = await download.response;
      return { url, status: response.status, headers: response.headers, body: await this.#unpack(response) };
    } catch (error) {
      throw stop.aborted ? stop.reason : this.#explain(error as NodeJS.ErrnoException);
    } finally {
      clearTimeout(timer);
      stop.removeEventListener('abort', onStop);
    }
  }

  async #unpack({ headers, body }: Downloaded): Promise<Uint8Array> {
    let bytes = body;
    for (const name of String(headers['content-encoding'] ?? '')
      .split(',')
      .reverse()) {
      const decode = DECODERS.get(name.trim().toLowerCase());
      if (decode && bytes.length > 0) bytes = await decode(bytes, { maxOutputLength: this.#options.maxBytes });
    }
    return bytes;
  }

  #explain(error: NodeJS.ErrnoException): SourceError {
    if (error instanceof SourceError) return error;
    if (error instanceof errors.ResponseExceededMaxSizeError || error.code === 'ERR_BUFFER_TOO_LARGE') {
      return new SourceError('too_large', `The response holds more than ${this.#options.maxBytes} bytes`);
    }
    const code = error instanceof errors.ConnectTimeoutError ? 'timeout' : 'network_error';
    return new SourceError(code, `The request failed: ${error.message || error.code}`);
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
