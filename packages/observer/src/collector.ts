import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Roster } from '@jobcache/herdr-client';
import {
  type EnabledConfig,
  type Lock,
  Refusal,
  refusalOf,
  removeFinishedDrafts,
  type Store,
  sweepReports,
  tryLock,
} from '@jobcache/observer-store';
import { followMove, verifyCaller } from './identity.js';
import { deliver } from './jobs/delivery.js';
import { type Precheck, precheck } from './jobs/precheck.js';
import { takeLaunchLock } from './lifecycle.js';
import type { Observer } from './observer.js';
import { Sampler } from './sampling/sampler.js';
import { RosterWatch } from './watch.js';

const LOCK_ATTEMPTS = 3;
const LOCK_RETRY_MS = 100;
/** A fraction of a second's reading, so that a backlog never delays a status change for long. */
const LOG_BYTES_PER_CYCLE = 256 * 2 ** 20;
/** These can pass by themselves. With a store that is refused for any other cause, `stop` is refused too. */
const PASSING_FAULTS = ['store_busy', 'storage_full', 'storage_unavailable'];

export interface ServeOptions {
  /** Between samples when Herdr reports no change. */
  cycleMs?: number;
  /** How often `enabled` is read, and how often Herdr is polled while there is no subscription. */
  tickMs?: number;
  /** Called after each sample, and before anything is sent. */
  onSample?: (sample: { behind: boolean }) => void;
}

/** Tries a few times, because `status` takes the lock for a moment to see whether it is free. */
async function takeServiceLock(root: string): Promise<Lock | undefined> {
  for (let attempt = 1; ; attempt++) {
    const lock = tryLock(root, 'service');
    if (lock || attempt === LOCK_ATTEMPTS) return lock;
    await setTimeout(LOCK_RETRY_MS);
  }
}

/** The code of the refusal that `work` ended in, if any. A fault in the program is not caught. */
async function failureOf(work: () => unknown): Promise<string | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return refusal.code;
  }
}

function sweep(store: Store): void {
  sweepReports(store);
  removeFinishedDrafts(store);
}

/** One sample, with the logs read to their end, and a precheck. It sends nothing. */
export async function collect(observer: Observer): Promise<Precheck & { sweep_refused?: string }> {
  const { store, herdr } = observer;
  const { agent, binding } = await verifyCaller(observer);
  const launch = takeLaunchLock(store.root);
  const sampler = new Sampler(observer);
  let service: Lock | undefined;
  try {
    service = await takeServiceLock(store.root);
    if (!service)
      throw new Refusal('collector_running', 'The collector is running and takes its own samples. Use status.');
    store.verify();
    followMove(observer, agent, binding);
    const config = store.get('config');
    if (config?.enabled) {
      const roster = await herdr.roster();
      while ((await sampler.sample(roster, config, LOG_BYTES_PER_CYCLE)).behind);
    }
    return { ...precheck(observer), sweep_refused: await failureOf(() => sweep(store)) };
  } finally {
    sampler.rest();
    service?.release();
    launch.release();
  }
}

class Collector {
  private readonly sampler: Sampler;
  private delivery: Promise<void> | undefined;
  private deliveryWanted = false;

  constructor(
    private readonly observer: Observer,
    private readonly lock: Lock,
    private readonly options: ServeOptions,
  ) {
    this.sampler = new Sampler(observer);
  }

  async run(): Promise<void> {
    const { cycleMs = 60_000, tickMs = 1000 } = this.options;
    const watch = new RosterWatch(this.observer.herdr, tickMs);
    let dueAt = 0;
    try {
      for (let config = this.config(); config !== 'stopped' && this.lock.holds(); config = this.config()) {
        const look = await watch.look(performance.now() >= dueAt);
        const behind = look && config && (await this.cycle(look.roster, config));
        if (look) dueAt = behind ? 0 : performance.now() + cycleMs;
        await (behind ? setImmediate() : watch.wait());
      }
    } finally {
      watch.close();
      this.sampler.rest();
      await this.delivery;
    }
  }

  private config(): EnabledConfig | 'stopped' | undefined {
    try {
      this.observer.store.requireOpenable();
      const config = this.observer.store.get('config');
      return config?.enabled ? config : 'stopped';
    } catch (error) {
      if (PASSING_FAULTS.includes(refusalOf(error)?.code ?? '')) return undefined;
      throw error;
    }
  }

  /** Evict, sample, precheck, heartbeat, sweep and deliver. Returns whether logs are left to read. */
  private async cycle(roster: Roster | undefined, config: EnabledConfig): Promise<boolean> {
    const { store } = this.observer;
    const began = performance.now();
    let behind = false;
    await this.guard(async () => {
      ({ behind } = await this.sampler.sample(roster, config, LOG_BYTES_PER_CYCLE));
      // A job's evidence is frozen, so it waits for the logs.
      if (!behind) precheck(this.observer);
      const collection_seconds = Math.round(performance.now() - began) / 1000;
      store.write(() => store.merge('heartbeat', { at: this.observer.now(), collection_seconds, error: undefined }));
    });
    await this.guard(() => sweep(store));
    this.options.onSample?.({ behind });
    this.deliveryWanted = roster !== undefined;
    this.delivery ??= this.deliverWhileWanted();
    return behind;
  }

  /** Runs beside the samples, so that a slow Herdr does not hold up collection. */
  private async deliverWhileWanted(): Promise<void> {
    await setImmediate();
    while (this.deliveryWanted) {
      this.deliveryWanted = false;
      await this.guard(() => deliver(this.observer));
    }
    this.delivery = undefined;
  }

  /** A refusal goes into the heartbeat, if even that can be written, and the loop goes on. */
  private async guard(work: () => unknown): Promise<void> {
    const { store, now } = this.observer;
    const code = await failureOf(work);
    if (!code) return;
    const beat = { at: now(), collection_seconds: undefined, error: `collection_or_wake_failed; ${code}` };
    await failureOf(() => store.write(() => store.merge('heartbeat', beat)));
  }
}

/** The collector. It holds the service lock until `stop` disables it. */
export async function serve(
  observer: Observer,
  options: ServeOptions = {},
): Promise<{ ok: true; stopped: true } | { ok: true; already_running: true }> {
  const lock = await takeServiceLock(observer.store.root);
  if (!lock) return { ok: true, already_running: true };
  try {
    observer.store.verify();
    await new Collector(observer, lock, options).run();
    return { ok: true, stopped: true };
  } finally {
    lock.release();
  }
}
