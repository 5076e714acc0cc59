import { setTimeout as pause } from 'node:timers/promises';

/** A device's time. It only measures spans, and is never compared with the broker's. */
export interface Clock {
  /** In milliseconds, and never going back. */
  now(): number;
  /** Resolves after this long, or as soon as the signal aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** Calls `tick` at this interval, until the function that it returns is called. */
  every(ms: number, tick: () => void): () => void;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  sleep: (ms, signal) => pause(ms, undefined, { signal }).catch(() => {}),
  every(ms, tick) {
    const timer = setInterval(tick, ms);
    return () => clearInterval(timer);
  },
};
