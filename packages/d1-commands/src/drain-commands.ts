import type { Database } from '@jobcache/database';
import pRetry from 'p-retry';
import { D1Error, type Query } from './d1.js';
import { BATCHES_PER_PASS, MAX_BATCH_SIZE, PRUNE_BATCH_SIZE, PRUNINGS_PER_PASS } from './limits.js';
import { type Command, claimCommands, pruneCommands, settleCommands, type Verdict } from './queue.js';
import { applyCommand } from './verdict.js';

/** Worth a few tries: a batch that is left unsettled waits for its claim to expire, and is submitted again. */
const SETTLE_RETRY = { retries: 3, minTimeout: 200, randomize: true };

const TALLIES = ['applied', 'superseded', 'taken_down', 'parked', 'deferred'] as const;
type Tally = Record<(typeof TALLIES)[number], number>;

/** Holds counts and codes, and nothing of any ad, so that it can be logged. */
export interface BatchReport extends Tally {
  /** Why commands were parked or deferred, by code. */
  faults: Record<string, number>;
  /** What the database said, if commands were deferred. */
  cause?: string;
}

export interface DrainReport extends Tally {
  pruned: number;
  /** `idle`: nothing more is due. `more`: the pass reached its bound. `stalled`: a whole batch was deferred. */
  ended: 'idle' | 'more' | 'stalled';
}

export interface DrainOptions {
  query: Query;
  database: Database;
  batchSize?: number;
  /** Pruning costs a query, which a frequent poll can mostly do without. */
  prune?: boolean;
  /** Ends the pass once the batch in hand is settled. */
  signal?: AbortSignal;
  onBatch?(report: BatchReport): void;
}

const emptyTally = (): Tally => ({ applied: 0, superseded: 0, taken_down: 0, parked: 0, deferred: 0 });

function reportOn(verdicts: readonly Verdict[]): BatchReport {
  const report: BatchReport = { ...emptyTally(), faults: {} };
  for (const { state, outcome, message } of verdicts) {
    if (state === 'finished') {
      report[outcome as keyof Tally] += 1;
      continue;
    }
    report[state === 'parked' ? 'parked' : 'deferred'] += 1;
    report.faults[outcome] = (report.faults[outcome] ?? 0) + 1;
    if (state === 'pending') report.cause ??= message;
  }
  return report;
}

async function drainBatch({ query, database, signal }: DrainOptions, commands: Command[]): Promise<BatchReport> {
  // Submitted together, the commands share a transaction and apply in this order.
  const judged = await Promise.all(
    commands.map(async (command) => [command, await applyCommand(database, command)] as const),
  );
  await pRetry(() => settleCommands(query, judged), {
    ...SETTLE_RETRY,
    shouldRetry: ({ error }) => error instanceof D1Error && error.code === 'd1_unavailable' && !signal?.aborted,
  });
  return reportOn(judged.map(([, verdict]) => verdict));
}

/**
 * One bounded pass: claims due commands a batch at a time, applies them through `submitObservation`, settles them after
 * the commit, and prunes. Any number of passes may run at once and may die at any point. Rejects only if D1 fails.
 */
export async function drainCommands(options: DrainOptions): Promise<DrainReport> {
  const { query, batchSize = MAX_BATCH_SIZE, prune = true, signal, onBatch } = options;
  const report: DrainReport = { ...emptyTally(), pruned: 0, ended: 'more' };

  for (let batches = 0; batches < BATCHES_PER_PASS && report.ended === 'more' && !signal?.aborted; batches++) {
    const commands = await claimCommands(query, batchSize);
    if (commands.length === 0) {
      report.ended = 'idle';
      break;
    }
    const batch = await drainBatch(options, commands);
    for (const name of TALLIES) report[name] += batch[name];
    if (batch.deferred > 0 && batch.deferred + batch.parked === commands.length) report.ended = 'stalled';
    onBatch?.(batch);
  }

  for (let prunings = 0; prune && prunings < PRUNINGS_PER_PASS && !signal?.aborted; prunings++) {
    const pruned = await pruneCommands(query);
    report.pruned += pruned;
    if (pruned < PRUNE_BATCH_SIZE) break;
  }
  return report;
}
