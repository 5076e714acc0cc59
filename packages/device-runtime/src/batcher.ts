import type { DeviceClient } from './broker-client.js';
import { JSON_TYPE } from './broker-connection.js';
import type { Clock } from './clock.js';

const MAX_ITEMS = 500;
/** A device's batches are under way together, and the broker gives them all the room of one largest body. */
const MAX_BYTES = 4 * 2 ** 20;
/** A request and its commit cost the broker as much as ten items or so, which in a batch of this length is little. */
const ENOUGH_ITEMS = 64;
const MAX_GATHER_MS = 250;
const GATHER_STEP_MS = 20;
const [COMMA, END] = [Buffer.from(','), Buffer.from(']}')];

/** What all of a device's batches go through. */
export interface Channel {
  client: DeviceClient;
  clock: Clock;
  /** Whether pages are on their way that could join a batch. */
  expectsMore(): boolean;
}

interface Waiting<Result> {
  session_id: string;
  /** As bytes, which the garbage collector need not move while they wait. */
  json: Buffer;
  weight: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** One request at a time. A short batch waits a moment while more is expected; otherwise it waits for nobody. */
export class Batcher<Result> {
  readonly #waiting: Waiting<Result>[] = [];
  #sending = false;

  constructor(
    private readonly channel: Channel,
    private readonly path: string,
    private readonly member: string,
  ) {}

  add(session_id: string, item: unknown): Promise<Result> {
    return this.addJson(session_id, Buffer.from(JSON.stringify(item)));
  }

  /** `weight` is for an item that the broker unpacks to more than its length. */
  addJson(session_id: string, json: Buffer, weight = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ session_id, json, weight: Math.max(weight, json.length), resolve, reject });
      if (this.#sending) return;
      this.#sending = true;
      setImmediate(() => this.#drain());
    });
  }

  /** How many of the waiting items fit in one request. */
  #fitting(session_id: string): number {
    let bytes = 0;
    const end = this.#waiting.findIndex((item, index) => {
      bytes += item.weight;
      return index > 0 && (index === MAX_ITEMS || bytes > MAX_BYTES || item.session_id !== session_id);
    });
    return end < 0 ? this.#waiting.length : end;
  }

  async #gather(session_id: string): Promise<Waiting<Result>[]> {
    const { clock, expectsMore } = this.channel;
    for (const until = clock.now() + MAX_GATHER_MS; ; await clock.sleep(GATHER_STEP_MS)) {
      const length = this.#fitting(session_id);
      const isShort = length < ENOUGH_ITEMS && length === this.#waiting.length;
      if (!isShort || !expectsMore() || clock.now() >= until) return this.#waiting.splice(0, length);
    }
  }

  async #drain(): Promise<void> {
    for (let [first] = this.#waiting; first; [first] = this.#waiting) {
      const { session_id } = first;
      const batch = await this.#gather(session_id);
      // The same text is sent again after a lost reply, which is what lets the broker know it.
      const start = Buffer.from(`{"session_id":${JSON.stringify(session_id)},"${this.member}":[`);
      const body = Buffer.concat([...batch.flatMap(({ json }, index) => [index > 0 ? COMMA : start, json]), END]);
      try {
        const { results } = await this.channel.client.call<{ results: Result[] }>('POST', this.path, body, JSON_TYPE);
        for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#sending = false;
  }
}
