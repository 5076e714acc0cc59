import { MINUTE } from '@jobcache/observation-schema';

export const MAX_WRONG_TOKENS = 10;
const WINDOW_MS = MINUTE;

/** Counts each address's wrong tokens for a minute. Right ones are free, so operators behind one proxy do not add up. */
export class SignInLimit {
  readonly #now: () => number;
  /** Oldest first. */
  readonly #windows = new Map<string, { ends_at: number; tries: number }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Counts a try before it is judged, so that parallel ones count too. Returns how long to wait, or 0. */
  take(address: string): number {
    const now = this.#now();
    for (const [key, { ends_at }] of this.#windows) {
      if (ends_at > now) break;
      this.#windows.delete(key);
    }
    const window = this.#windows.get(address) ?? { ends_at: now + WINDOW_MS, tries: 0 };
    this.#windows.set(address, window);
    if (window.tries >= MAX_WRONG_TOKENS) return window.ends_at - now;
    window.tries += 1;
    return 0;
  }

  refund(address: string): void {
    const window = this.#windows.get(address);
    if (window) window.tries -= 1;
  }
}
