import { randomUUID } from 'node:crypto';
import type { SourceResponse } from '@jobcache/adapters';
import type { Turn, TurnRequest } from '@jobcache/observation-schema';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { DeviceClient } from './broker-client.js';
import type { Clock } from './clock.js';
import { HandBack, type Held } from './held-leases.js';
import type { HeldResponses } from './held-responses.js';
import { headerOf } from './site-http.js';

/** Requests at once to a host whose limit the operator has lifted. */
const UNLIMITED_CONNECTIONS = 8;
/** Longer than any source's interval. A lease that would wait longer is handed back, and comes again after the pause. */
const MAX_WAIT_MS = 11 * 60_000;
/** For a 429 that names no time. */
const DEFAULT_RETRY_AFTER_SECONDS = 10;
const REMEMBERED_ORIGINS = 10_000;

/** The pause that a response asks for, in seconds. A date counts from the site's own clock. */
export function retryAfterOf(response: SourceResponse): number | undefined {
  if (response.status < 400) return undefined;
  const text = headerOf(response, 'retry-after')?.trim() ?? '';
  const siteNow = Date.parse(headerOf(response, 'date') ?? '') || Date.now();
  const seconds = /^\d{1,12}(\.\d+)?$/.test(text) ? Number(text) : (Date.parse(text) - siteNow) / 1_000;
  if (seconds >= 0) return seconds;
  return response.status === 429 ? DEFAULT_RETRY_AFTER_SECONDS : undefined;
}

interface Lane {
  /** Only its head asks the broker, so a backlog costs no calls. */
  line: LimitFunction;
  /** Until then the host is known to have no limit and no pause. */
  openUntil: number;
  /** Halfway there one request asks again, so that the others need not stop for the answer. */
  askAt: number;
  /** A pause that this device has heard of, and the broker perhaps not yet. */
  pausedUntil: number;
  asking?: Promise<void>;
}

/** Sends each request in a turn that the broker has granted, so a host's limit holds across all devices. */
export class HostTurns {
  readonly #lanes = new LRUCache<string, Lane>({
    max: REMEMBERED_ORIGINS,
    memoMethod: () => ({ line: pLimit(1), openUntil: 0, askAt: 0, pausedUntil: 0 }),
  });
  readonly #slots: LimitFunction;

  constructor(
    private readonly client: DeviceClient,
    private readonly clock: Clock,
    concurrency: number,
    private readonly responses: HeldResponses,
    private readonly crawlDelayOf: (origin: string) => number,
  ) {
    this.#slots = pLimit(concurrency);
  }

  get isFetching(): boolean {
    return this.#slots.activeCount > 0 && !this.responses.isFull;
  }

  isUnlimited(origin: string): boolean {
    return (this.#lanes.get(origin)?.line.concurrency ?? 1) > 1;
  }

  inTurn(held: Held, origin: string, send: () => Promise<SourceResponse>): Promise<SourceResponse> {
    const lane = this.#lanes.memo(origin);
    return lane.line(async () => {
      const { session_id, lease } = held;
      const asked = { session_id, lease_id: lease.lease_id, origin, turn_id: randomUUID() };
      for (const since = this.clock.now(); ; ) {
        const request = { waited_ms: Math.round(this.clock.now() - since), ...asked };
        held.signal.throwIfAborted();
        // The slot comes first: a turn that is held while waiting for one would hold up every other device.
        const outcome = await this.#slots(async () => {
          await this.responses.room(held.signal);
          return this.#try(request, lane, send);
        });
        if (typeof outcome !== 'number') return outcome;
        if (outcome > MAX_WAIT_MS) throw new HandBack('The host is paused');
        await this.clock.sleep(outcome, held.signal);
      }
    });
  }

  async #ask(request: TurnRequest, lane: Lane, askedAt: number): Promise<Turn> {
    lane.askAt = lane.openUntil;
    const turn = await this.client.askTurn(request);
    if (turn.status !== 'wait') lane.line.concurrency = turn.status === 'granted' ? 1 : UNLIMITED_CONNECTIONS;
    const validMs = turn.status === 'unlimited' ? turn.valid_ms : 0;
    lane.openUntil = askedAt + validMs;
    lane.askAt = askedAt + validMs / 2;
    return turn;
  }

  /** The response, or how many milliseconds to wait. */
  async #try(request: TurnRequest, lane: Lane, send: () => Promise<SourceResponse>): Promise<SourceResponse | number> {
    // When the word that a host has no limit runs out, one request asks for all.
    if (lane.asking && this.clock.now() >= lane.openUntil) await lane.asking;
    const askedAt = this.clock.now();
    let granted = false;
    if (askedAt >= lane.askAt && askedAt >= lane.pausedUntil) {
      const asking = this.#ask(request, lane, askedAt);
      lane.asking = Promise.allSettled([asking]).then(() => {
        lane.asking = undefined;
      });
      const turn = await asking;
      if (turn.status === 'wait') return turn.wait_ms;
      granted = turn.status === 'granted';
    }
    if (!granted && lane.pausedUntil > this.clock.now()) return lane.pausedUntil - this.clock.now();

    let retryAfter = 0;
    try {
      const response = await send();
      retryAfter = retryAfterOf(response) ?? 0;
      if (retryAfter > 0) lane.pausedUntil = this.clock.now() + Math.min(retryAfter * 1_000, MAX_WAIT_MS);
      return response;
    } finally {
      const crawl_delay_seconds = granted ? this.crawlDelayOf(request.origin) : 0;
      const pause_seconds = Math.max(retryAfter, crawl_delay_seconds);
      // If the broker cannot be told, the turn runs out by itself. The response is still good.
      if (granted || pause_seconds > 0)
        await this.client.endTurn({ ...request, pause_seconds, crawl_delay_seconds }).catch(() => {});
    }
  }
}
