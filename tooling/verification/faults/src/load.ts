import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { ADMIN_TOKEN } from '@jobcache/cache-kit';
import { AdminClient, BrokerError, DeviceClient } from '@jobcache/device-runtime';
import { DEFAULT_ADAPTER } from '@jobcache/observation-schema';
import { HOST, Ledger, observationFor } from './ledger.js';

const DEVICES = 4;
const BATCH = 20;
/** Far shorter than a real device's backoff, so that each fault meets requests in flight. */
const RESEND_MS = 20;
const PATIENCE_MS = 90_000;

export interface Worker {
  client: DeviceClient;
  token: string;
  device_id: string;
  session_id: string;
}

/** Registers devices, and a source with no limit on fetches. Its pages are never fetched. */
export async function enrol(url: string, count: number): Promise<{ admin: AdminClient; workers: Worker[] }> {
  const admin = new AdminClient({ url, token: ADMIN_TOKEN, patienceMs: 0 });
  await admin.putSource({ name: 'load', hosts: [HOST], fetch_interval_ms: 0 });
  const workers = Array.from({ length: count }, async (_, index) => {
    const { token } = await admin.registerDevice(`load ${index}`);
    const client = new DeviceClient({ url, token, patienceMs: 0 });
    return { client, token, ...(await client.openSession([DEFAULT_ADAPTER])) };
  });
  return { admin, workers: await Promise.all(workers) };
}

export function pageUrls(from: number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `https://${HOST}/jobs/${from + index}`);
}

/** Devices that lease and submit over HTTP without a break, and send each request again until it is answered. */
export class Load {
  readonly ledger = new Ledger();
  /** Submits that were sent more than once, and replies with status 503. */
  resent = 0;
  unavailable = 0;
  readonly #events = new EventEmitter();
  readonly #failed = new AbortController();
  #running: Promise<unknown> = Promise.resolve();
  #stopping = false;
  #pages = 0;

  /** Keeps the broker at `url` busy while `faults` runs, and returns once every request has its answer. */
  static async during(url: string, faults: (load: Load) => Promise<void>): Promise<Load> {
    const load = new Load();
    const { admin, workers } = await enrol(url, DEVICES);
    const fail = (error: unknown): void => load.#failed.abort(error);
    load.#running = Promise.all(workers.map((worker) => load.#work(worker, admin).catch(fail)));
    await load
      .progress()
      .then(() => faults(load))
      .then(() => load.progress())
      .catch(fail);
    load.#stopping = true;
    await load.#running;
    load.#failed.signal.throwIfAborted();
    return load;
  }

  /** Resolves once `condition` holds, which is tried after each reply. */
  async until(condition: () => boolean): Promise<void> {
    const giveUp = setTimeout(() => this.#failed.abort(new Error(`Still waiting for ${condition}`)), PATIENCE_MS);
    try {
      while (!condition()) await once(this.#events, 'reply', { signal: this.#failed.signal });
    } finally {
      clearTimeout(giveUp);
    }
  }

  /** Resolves once more has been acknowledged than can have been on its way. */
  progress(): Promise<void> {
    const enough = this.ledger.size + DEVICES * BATCH;
    return this.until(() => this.ledger.size > enough);
  }

  async #persist<Reply>(send: (attempt: number) => Promise<Reply>): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await send(attempt);
      } catch (error) {
        // No fault here is the sender's, and none may be answered as the broker's own failure.
        if (!(error instanceof BrokerError) || ![0, 503].includes(error.status)) throw error;
        if (error.status === 503) {
          assert(error.retryAfterMs > 0, 'a 503 came without Retry-After');
          this.unavailable++;
        }
        this.#events.emit('reply');
        await pause(RESEND_MS, undefined, { signal: this.#failed.signal });
      }
    }
  }

  async #work({ client, device_id, session_id }: Worker, admin: AdminClient): Promise<void> {
    while (!this.#stopping) {
      const leases = await this.#persist(() => client.lease({ session_id, max: BATCH }));
      if (leases.length < BATCH) {
        // New pages, and the ones before them again.
        const urls = pageUrls(this.#pages, 4 * BATCH);
        this.#pages += BATCH;
        await this.#persist(() => admin.enqueue({ urls }));
      }
      const items = leases.map((lease) => ({ lease_id: lease.lease_id, observation: observationFor(lease) }));
      const results = await this.#persist((attempt) => {
        if (attempt === 2) this.resent++;
        return client.submit({ session_id, items });
      });
      for (const [index, lease] of leases.entries()) {
        const result = results[index];
        assert(result?.status === 'accepted', `an Observation was refused: ${JSON.stringify(result)}`);
        this.ledger.add(device_id, lease, result.outcome);
      }
      this.#events.emit('reply');
    }
  }
}
