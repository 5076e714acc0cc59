import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import {
  type LeaseResult,
  MAX_BATCHED_OBJECT_BYTES,
  type ObjectRef,
  type UploadReply,
  type UploadRequest,
} from '@jobcache/observation-schema';
import { Semaphore } from 'async-mutex';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { request } from 'undici';
import { Batcher, type Channel } from './batcher.js';
import type { Held } from './held-leases.js';

const CONCURRENCY = 16;
/** The broker gives a device room for 16 MiB, and its batches take the other half. */
const MAX_PUT_MIB = 8;
const TIMEOUT_MS = 120_000;
const RETRY = { retries: 2, minTimeout: 250 };
/** The default level takes three quarters longer, and saves a sixteenth of a page. */
const GZIP = { level: 2 };

export type Stored = Pick<ObjectRef, 'sha256' | 'size_bytes'>;

function sendToBucket({ url, ...signed }: NonNullable<UploadReply['upload']>, bytes: Uint8Array): Promise<void> {
  return pRetry(async () => {
    const reply = await request(url, { ...signed, body: bytes, signal: AbortSignal.timeout(TIMEOUT_MS) });
    await reply.body.dump();
    if (reply.statusCode >= 300) throw new Error(`The object store answered with status ${reply.statusCode}`);
  }, RETRY);
}

/** Base64 has nothing to escape, and `JSON.stringify` would take a third as long to see that as gzip takes. */
function itemOf(claim: Omit<UploadRequest, 'session_id'>, bytes: Uint8Array): Buffer {
  const gzip = Buffer.from(gzipSync(bytes, GZIP).toString('base64'), 'latin1');
  return Buffer.concat([Buffer.from('{"gzip":"'), gzip, Buffer.from(`",${JSON.stringify(claim).slice(1)}`)]);
}

/** Sends bytes to cold storage: straight to the bucket where the broker signs for one, and else through the broker. */
export class Uploader {
  readonly #limit = pLimit(CONCURRENCY);
  readonly #putRoom = new Semaphore(MAX_PUT_MIB);
  readonly #batches: Batcher<LeaseResult>;
  /** Once the broker has said that it takes the bytes itself, there is no need to ask again. */
  #throughBroker = false;

  constructor(private readonly channel: Channel) {
    this.#batches = new Batcher(channel, '/v1/objects/batch', 'items');
  }

  async upload({ session_id, lease: { lease_id } }: Held, bytes: Uint8Array): Promise<Stored> {
    const stored = { sha256: hash('sha256', bytes, 'hex'), size_bytes: bytes.length };
    const claim = { session_id, lease_id, ...stored };
    if (!this.#throughBroker && (await this.#limit(() => this.#tryBucket(claim, bytes)))) return stored;
    if (bytes.length > MAX_BATCHED_OBJECT_BYTES) {
      const weight = Math.min(Math.ceil(bytes.length / 2 ** 20), MAX_PUT_MIB);
      await this.#putRoom.runExclusive(() => this.channel.client.putObject(claim, bytes), weight);
    } else {
      const result = await this.#batches.addJson(session_id, itemOf({ lease_id, ...stored }, bytes), bytes.length);
      if (result.status === 'refused') throw new Error(result.error.message);
    }
    return stored;
  }

  async #tryBucket(claim: UploadRequest, bytes: Uint8Array): Promise<boolean> {
    const upload = this.#throughBroker ? null : (await this.channel.client.askUpload(claim)).upload;
    this.#throughBroker = !upload;
    if (upload) await sendToBucket(upload, bytes);
    return !!upload;
  }
}
