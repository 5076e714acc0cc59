import type { DeviceClient } from './broker-client.js';

const MAX_ITEMS = 500;
/** In UTF-16 units. At three bytes each, a request still stays under the broker's limit. */
const MAX_CHARACTERS = 3 * 2 ** 20;

interface Waiting<Result> {
  session_id: string;
  json: string;
  weight: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Items that arrive while a request is out go together in the next. A lone one waits for nobody. */
export class Batcher<Result> {
  readonly #waiting: Waiting<Result>[] = [];
  #sending = false;

  constructor(
    private readonly client: DeviceClient,
    private readonly path: string,
    private readonly member: string,
  ) {}

  /** `weight` is for an item that the broker unpacks to more than its length. */
  add(session_id: string, item: unknown, weight = 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      const json = JSON.stringify(item);
      this.#waiting.push({ session_id, json, weight: Math.max(weight, json.length), resolve, reject });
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
        characters += item.weight;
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
