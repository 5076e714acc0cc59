import { hash } from 'node:crypto';
import type { ObjectRef } from '@jobcache/observation-schema';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { request } from 'undici';
import type { DeviceClient } from './broker-client.js';
import type { Held } from './held-leases.js';

const CONCURRENCY = 16;
const TIMEOUT_MS = 120_000;
const RETRY = { retries: 2, minTimeout: 250 };

export type Stored = Pick<ObjectRef, 'sha256' | 'size_bytes'>;

/** Sends bytes to cold storage: straight to the bucket where the broker signs for one, and else through the broker. */
export class Uploader {
  readonly #limit = pLimit(CONCURRENCY);
  /** Once the broker has said that it takes the bytes itself, there is no need to ask again. */
  #throughBroker = false;

  constructor(private readonly client: DeviceClient) {}

  upload({ session_id, lease: { lease_id } }: Held, bytes: Uint8Array): Promise<Stored> {
    return this.#limit(async () => {
      const stored = { sha256: hash('sha256', bytes, 'hex'), size_bytes: bytes.length };
      const claim = { session_id, lease_id, ...stored };
      const { upload } = this.#throughBroker ? { upload: null } : await this.client.askUpload(claim);
      this.#throughBroker = upload === null;
      if (upload === null) await this.client.putObject(claim, bytes);
      else {
        const { url, ...signed } = upload;
        await pRetry(async () => {
          const reply = await request(url, { ...signed, body: bytes, signal: AbortSignal.timeout(TIMEOUT_MS) });
          await reply.body.dump();
          if (reply.statusCode >= 300) throw new Error(`The object store answered with status ${reply.statusCode}`);
        }, RETRY);
      }
      return stored;
    });
  }
}
