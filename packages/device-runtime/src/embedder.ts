import { MAX_VECTOR_LENGTH } from '@jobcache/observation-schema';
import pLimit from 'p-limit';
import pRetry, { AbortError } from 'p-retry';
import { request } from 'undici';
import * as v from 'valibot';

const TIMEOUT_MS = 30_000;
const CONCURRENCY = 4;
const RETRY = { retries: 2, minTimeout: 250 };
/** After a failure, ads go without embeddings for this long, rather than each waiting for its own. */
const REST_MS = 30_000;
/** Vectors are stored as 32-bit floats, so more digits would only lengthen the request. */
const FLOAT32_DIGITS = 8;

export interface EmbeddingOptions {
  /** An OpenAI-compatible API's base, such as `http://127.0.0.1:11434/v1`. */
  url: string;
  model: string;
  apiKey?: string;
}

const vectorSchema = v.pipe(
  v.array(
    v.pipe(
      v.number(),
      v.transform((value) => Number(Math.fround(value).toPrecision(FLOAT32_DIGITS))),
      v.finite(),
    ),
  ),
  v.nonEmpty(),
  v.maxLength(MAX_VECTOR_LENGTH),
);
const replySchema = v.object({
  data: v.array(v.object({ index: v.optional(v.number(), 0), embedding: vectorSchema })),
});

export class Embedder {
  readonly #limit = pLimit(CONCURRENCY);
  readonly #url: URL;
  #restUntil = 0;

  constructor(readonly options: EmbeddingOptions) {
    const url = URL.parse(options.url);
    if (!url?.protocol.startsWith('http')) throw new Error("The embeddings' address must be an http or https URL");
    url.pathname = url.pathname.replace(/(\/embeddings)?\/?$/, '/embeddings');
    this.#url = url;
  }

  /** One vector for each text, or none at all while the endpoint rests. */
  embed(texts: readonly string[]): Promise<number[][]> {
    return this.#limit(async () => {
      if (performance.now() < this.#restUntil) return [];
      return pRetry(() => this.#ask(texts), RETRY).catch((error) => {
        this.#restUntil = performance.now() + REST_MS;
        throw error;
      });
    });
  }

  async #ask(input: readonly string[]): Promise<number[][]> {
    const { model, apiKey } = this.options;
    const { statusCode, body } = await request(this.#url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify({ model, input }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const reply = v.safeParse(v.pipe(v.string(), v.parseJson(), replySchema), await body.text());
    if (reply.success && reply.output.data.length === input.length) {
      return reply.output.data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
    }
    const message = `The embeddings endpoint answered with status ${statusCode}, and not with one vector for each text`;
    throw statusCode === 429 || statusCode >= 500 ? new Error(message) : new AbortError(message);
  }
}
