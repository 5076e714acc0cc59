import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '@jobcache/device-runtime';

interface Alarm {
  at: number;
  ring(): void;
}

/** A device gathers each kind of request for a turn of the event loop, and one page passes through several kinds. */
const GATHERING_TURNS = 6;

/** The time of the broker, the devices and the sites. It moves only when all of them are waiting. */
export class Timeline implements Clock {
  readonly #sleepers = new Set<Alarm>();
  readonly #tickers = new Set<Alarm>();
  #time: number;
  #line: Promise<unknown> = Promise.resolve();

  constructor(readonly start: number) {
    this.#time = start;
  }

  readonly now = (): number => this.#time;

  sleep(ms: number, signal?: AbortSignal): Promise<void> {
    if (ms <= 0 || signal?.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const ring = (): void => {
        this.#sleepers.delete(sleeper);
        signal?.removeEventListener('abort', ring);
        resolve();
      };
      const sleeper = { at: this.#time + Math.ceil(ms), ring };
      this.#sleepers.add(sleeper);
      signal?.addEventListener('abort', ring);
    });
  }

  /** Ticks only while somebody sleeps: at other times no device has a lease to renew. */
  every(ms: number, tick: () => void): () => void {
    const ring = (): void => {
      ticker.at = this.#time + ms;
      tick();
    };
    const ticker = { at: this.#time + ms, ring };
    this.#tickers.add(ticker);
    return () => this.#tickers.delete(ticker);
  }

  /** Runs work that takes real time, one piece after another, so that its order depends on the seed alone. */
  inLine<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#line.then(work);
    this.#line = result.catch(() => {});
    return result;
  }

  /** Resolves once nothing more happens at this moment. */
  async #quiet(): Promise<void> {
    for (let line: Promise<unknown> | undefined; line !== this.#line; ) {
      line = this.#line;
      await line;
      for (let turn = 0; turn < GATHERING_TURNS; turn++) await nextTurn();
    }
  }

  /** Moves from one alarm to the next, until nobody works or sleeps. */
  async settle(): Promise<void> {
    for (await this.#quiet(); this.#sleepers.size > 0; await this.#quiet()) {
      const alarms = [...this.#sleepers, ...this.#tickers];
      this.jumpTo(Math.min(...alarms.map(({ at }) => at)));
      for (const alarm of alarms) if (alarm.at <= this.#time) alarm.ring();
    }
  }

  jumpTo(time: number): void {
    this.#time = Math.max(this.#time, time);
  }
}
