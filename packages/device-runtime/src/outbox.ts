import type { Confirmation, LeaseResult, Observation, SubmitResult, TaskError } from '@jobcache/observation-schema';
import { Batcher, type Channel } from './batcher.js';
import type { Held } from './held-leases.js';

/** The three ways in which a lease ends. */
export class Outbox {
  readonly #observations: Batcher<SubmitResult>;
  readonly #failures: Batcher<LeaseResult>;
  readonly #releases: Batcher<LeaseResult>;

  constructor(channel: Channel) {
    this.#observations = new Batcher(channel, '/v1/observations', 'items');
    this.#failures = new Batcher(channel, '/v1/leases/fail', 'items');
    this.#releases = new Batcher(channel, '/v1/leases/release', 'lease_ids');
  }

  submit({ session_id, lease: { lease_id } }: Held, observation: Observation): Promise<SubmitResult> {
    return this.#observations.add(session_id, { lease_id, observation });
  }

  confirm({ session_id, lease: { lease_id } }: Held, confirmation: Confirmation): Promise<SubmitResult> {
    return this.#observations.add(session_id, { lease_id, confirmation });
  }

  fail({ session_id, lease: { lease_id } }: Held, error: TaskError): Promise<LeaseResult> {
    return this.#failures.add(session_id, { lease_id, error });
  }

  release({ session_id, lease: { lease_id } }: Held): Promise<LeaseResult> {
    return this.#releases.add(session_id, lease_id);
  }
}
