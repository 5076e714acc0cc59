import type { Lease } from '@jobcache/observation-schema';
import { MAX_BATCH_LENGTH } from '@jobcache/observation-schema';
import type { DeviceClient } from './broker-client.js';
import type { Clock } from './clock.js';

/** Ends the work on a lease that cannot go on for now. The lease is handed back, at no cost to its task. */
export class HandBack extends Error {
  override readonly name = 'HandBack';
}

export interface Held {
  lease: Lease;
  session_id: string;
  /** Aborts when the device stops, or when the broker no longer renews the lease. */
  signal: AbortSignal;
  /** When it came, by the device's clock. */
  since: number;
}

/** The leases that a device is working on. */
export class HeldLeases {
  readonly #held = new Map<Held, AbortController>();

  constructor(
    private readonly client: DeviceClient,
    private readonly clock: Clock,
  ) {}

  get size(): number {
    return this.#held.size;
  }

  /** Keeps the lease renewed while `work` runs. */
  async hold(lease: Lease, session_id: string, work: (held: Held) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    const held = { lease, session_id, signal: controller.signal, since: this.clock.now() };
    this.#held.set(held, controller);
    await work(held).finally(() => this.#held.delete(held));
  }

  /** Renews the session's leases that are at least this old, and ends the work on any that is lost. */
  async renew(session_id: string, ageMs: number): Promise<void> {
    const aged = [...this.#held.keys()].filter(
      (held) => held.session_id === session_id && this.clock.now() - held.since >= ageMs,
    );
    while (aged.length > 0) {
      const batch = aged.splice(0, MAX_BATCH_LENGTH);
      const results = await this.client.renew({ session_id, lease_ids: batch.map(({ lease }) => lease.lease_id) });
      for (const [index, held] of batch.entries()) {
        if (results[index]?.status === 'refused') this.#held.get(held)?.abort(new HandBack('The lease is lost'));
      }
    }
  }

  abortAll(): void {
    for (const controller of this.#held.values()) controller.abort(new HandBack('The device is stopping'));
  }
}
