import type { LeaseResult, Observation, SubmitResult, TaskError } from '@jobcache/observation-schema';
import type { DeviceClient } from './broker-client.js';
import type { Held } from './held-leases.js';

const MAX_ITEMS = 500;
/** In UTF-16 units. At three bytes each, a request still stays under the broker's limit. */
const MAX_CHARACTERS = 3 * 2 ** 20;

interface Waiting<Result> {
  session_id: string;
  json: string;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Items that arrive while a request is out go together in the next. A lone one waits for nobody. */
class Batcher<Result> {
  readonly #waiting: Waiting<Result>[] = [];
  #sending = false;

  constructor(
    private readonly client: DeviceClient,
    private readonly path: string,
    private readonly member: string,
  ) {}

  add(session_id: string, item: unknown): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ session_id, json: JSON.stringify(item), resolve, reject });
      if (this.#sending) return;
      this.#sending = true;
      setImmediate(() => this.#drain());
    });
  }

  async #drain(): Promise<void> {
    for (let [first] = this.#waiting; first; [first] = this.#waiting) {
      const { session_id } = first;
      let characters = 0;
      const end = this.#waiting.findIndex((item, index) => {
        characters += item.json.length;
        return index > 0 && (index === MAX_ITEMS || characters > MAX_CHARACTERS || item.session_id !== session_id);
      });
      const batch = this.#waiting.splice(0, end < 0 ? Infinity : end);
      // The same text is sent again after a lost reply, which is what lets the broker know it.
      const body = `{"session_id":${JSON.stringify(session_id)},"${this.member}":[${batch.map(({ json }) => json)}]}`;
      try {
        const { results } = await this.client.call<{ results: Result[] }>('POST', this.path, body);
        for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#sending = false;
  }
}

/** The three ways in which a lease ends. */
export class Outbox {
  readonly #observations: Batcher<SubmitResult>;
  readonly #failures: Batcher<LeaseResult>;
  readonly #releases: Batcher<LeaseResult>;

  constructor(client: DeviceClient) {
    this.#observations = new Batcher(client, '/v1/observations', 'items');
    this.#failures = new Batcher(client, '/v1/leases/fail', 'items');
    this.#releases = new Batcher(client, '/v1/leases/release', 'lease_ids');
  }

  submit({ session_id, lease: { lease_id } }: Held, observation: Observation): Promise<SubmitResult> {
    return this.#observations.add(session_id, { lease_id, observation });
  }

  fail({ session_id, lease: { lease_id } }: Held, error: TaskError): Promise<LeaseResult> {
    return this.#failures.add(session_id, { lease_id, error });
  }

  release({ session_id, lease: { lease_id } }: Held): Promise<LeaseResult> {
    return this.#releases.add(session_id, lease_id);
  }
}
