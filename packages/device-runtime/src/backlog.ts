import { type Lease, MAX_BATCH_LENGTH } from '@jobcache/observation-schema';
import type { Clock } from './clock.js';

/** With this many leases waiting for a host, a device asks for other hosts' only. */
const ENOUGH = { limited: 4, unlimited: 256 };
export const MIN_POLL_MS = 20;

/** The leases in hand. Those that have been read, and wait only for the broker, keep no further page from being fetched. */
export class Backlog {
  readonly jobs = new Set<Promise<void>>();
  readonly #unreadAt = new Map<string, number>();
  #unread = 0;
  #ended = new AbortController();

  /** It holds up to `capacity` unread leases, and twice that in all. */
  constructor(
    private readonly clock: Clock,
    private readonly capacity: number,
  ) {}

  /** How many leases to ask for: none, until that is worth a request. */
  get room(): number {
    const room = Math.min(this.capacity - this.#unread, 2 * this.capacity - this.jobs.size);
    return room < this.capacity / 2 ? 0 : Math.min(room, MAX_BATCH_LENGTH);
  }

  add({ url, fetch_url = url }: Lease, work: (onRead: () => void) => Promise<void>): void {
    const { origin } = new URL(fetch_url);
    let isRead = false;
    const onRead = (): void => {
      if (!isRead) this.#count(origin, -1);
      isRead = true;
    };
    this.#count(origin, 1);
    const job = work(onRead).then(() => {
      onRead();
      this.jobs.delete(job);
      this.wake();
    });
    this.jobs.add(job);
  }

  #count(origin: string, change: number): void {
    const count = (this.#unreadAt.get(origin) ?? 0) + change;
    if (count > 0) this.#unreadAt.set(origin, count);
    else this.#unreadAt.delete(origin);
    this.#unread += change;
  }

  busyOrigins(isUnlimited: (origin: string) => boolean): string[] {
    const busy = [...this.#unreadAt].filter(
      ([origin, count]) => count >= ENOUGH[isUnlimited(origin) ? 'unlimited' : 'limited'],
    );
    return busy.slice(0, MAX_BATCH_LENGTH).map(([origin]) => origin);
  }

  wake(): void {
    if (!this.#ended.signal.aborted) this.#ended.abort();
  }

  /** Waits this long, or less if a job has ended since the last rest: it may have left new work. */
  async rest(ms: number): Promise<void> {
    await this.clock.sleep(MIN_POLL_MS);
    await this.clock.sleep(ms - MIN_POLL_MS, this.#ended.signal);
    this.#ended = new AbortController();
  }
}
