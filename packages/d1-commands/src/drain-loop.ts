import { setTimeout as sleep } from 'node:timers/promises';
import { D1Error } from './d1.js';
import { type DrainOptions, type DrainReport, drainCommands } from './drain-commands.js';
import { backoffMs } from './verdict.js';

const PRUNE_EVERY_MS = 60_000;
/** The backoff stops growing here, at about half a minute, so that the end of an outage is soon noticed. */
const MAX_COUNTED_FAILURES = 6;

/** Runs pass after pass until nothing is due or the database stalls, and adds up their reports. */
export async function drainBacklog(options: DrainOptions): Promise<DrainReport> {
  const total = await drainCommands(options);
  while (total.ended === 'more' && !options.signal?.aborted) {
    const { ended, ...counts } = await drainCommands(options);
    for (const name of Object.keys(counts) as (keyof typeof counts)[]) total[name] += counts[name];
    total.ended = ended;
  }
  return total;
}

export interface PollOptions extends DrainOptions {
  batchSize: number;
  pollMs: number;
  signal: AbortSignal;
  onUnavailable(error: D1Error): void;
  pause?(ms: number): Promise<void>;
}

/** Drains until the signal. It outlasts passing faults of either side, and rejects on those that need an operator. */
export async function drainUntilStopped(options: PollOptions): Promise<void> {
  const { database, pollMs, signal, onUnavailable } = options;
  const { pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {}) } = options;
  let failures = 0;
  let pruneAt = 0;
  while (!signal.aborted) {
    const prune = database.now() >= pruneAt;
    if (prune) pruneAt = database.now() + PRUNE_EVERY_MS;
    // An overloaded D1 wants smaller queries as well as fewer.
    const batchSize = Math.ceil(options.batchSize / 2 ** failures);
    let ended: DrainReport['ended'] = 'stalled';
    try {
      ({ ended } = await drainCommands({ ...options, batchSize, prune }));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof D1Error && error.code === 'd1_unavailable')) throw error;
      onUnavailable(error);
    }
    failures = ended === 'stalled' ? Math.min(failures + 1, MAX_COUNTED_FAILURES) : 0;
    if (ended === 'more') pruneAt = 0;
    // Even a pause of nothing lets signals in, which two local files never would.
    await pause({ more: 0, idle: pollMs, stalled: backoffMs(failures) }[ended]);
  }
}
