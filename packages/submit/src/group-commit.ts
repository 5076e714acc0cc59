export interface GroupCommitOptions<Item, Result> {
  batchLength: number;
  batchBytes: number;
  waitingLength: number;
  waitingBytes: number;
  commit(items: readonly Item[]): Promise<Result[]>;
  /** Whether an error has nothing to do with the items, so that splitting them up would not help. */
  failsEveryone(error: unknown): boolean;
}

interface Call<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** One transaction at a time, holding whatever arrived during the one before. No timer: a lone call waits for nobody. */
export class GroupCommit<Item extends { bytes: number }, Result> {
  readonly #options: GroupCommitOptions<Item, Result>;
  readonly #waiting: Call<Item, Result>[] = [];
  #bytes = 0;
  #running = false;

  constructor(options: GroupCommitOptions<Item, Result>) {
    this.#options = options;
  }

  hasRoom(items: number): boolean {
    return this.#waiting.length + items <= this.#options.waitingLength && this.#bytes < this.#options.waitingBytes;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      this.#bytes += item.bytes;
      if (!this.#running) this.#schedule();
    });
  }

  /** Between transactions the event loop turns once, so replies go out and requests come in even on SQLite. */
  #schedule(): void {
    this.#running = this.#waiting.length > 0;
    if (this.#running) setImmediate(() => this.#commit(this.#take()).then(() => this.#schedule()));
  }

  #take(): Call<Item, Result>[] {
    let length = 0;
    let bytes = 0;
    for (const { item } of this.#waiting) {
      if (length === this.#options.batchLength || (length > 0 && bytes + item.bytes > this.#options.batchBytes)) break;
      length += 1;
      bytes += item.bytes;
    }
    this.#bytes -= bytes;
    return this.#waiting.splice(0, length);
  }

  async #commit(calls: Call<Item, Result>[]): Promise<void> {
    try {
      const results = await this.#options.commit(calls.map((call) => call.item));
      for (const [index, result] of results.entries()) calls[index]?.resolve(result);
    } catch (error) {
      if (calls.length === 1 || this.#options.failsEveryone(error)) {
        for (const call of calls) call.reject(error);
        return;
      }
      // Halving finds the item that the database cannot take, and spares its neighbours.
      const half = Math.ceil(calls.length / 2);
      await this.#commit(calls.slice(0, half));
      await this.#commit(calls.slice(half));
    }
  }
}
