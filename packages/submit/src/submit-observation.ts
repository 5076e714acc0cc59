import { type Database, isUnavailable } from '@jobcache/database';
import type { SubmitResult } from '@jobcache/observation-schema';
import { applyObservation } from './apply-observation.js';
import { coolSites } from './cool-sites.js';
import { GroupCommit } from './group-commit.js';
import { readBatch } from './read-batch.js';
import { type Provenance, prepare, prepareConfirmation, refused, type Submission } from './submission.js';
import { writeBatch } from './write-batch.js';

const LIMITS = {
  /** Observations in one transaction. */
  batchLength: 500,
  /** Under CockroachDB's 16 MiB for one statement, also at three bytes a character. */
  batchBytes: 4 * 2 ** 20,
  /** Beyond these, a call is refused as `overloaded` instead of waiting. */
  waitingLength: 20_000,
  waitingBytes: 64 * 2 ** 20,
};

export const OVERLOADED = {
  code: 'overloaded',
  message: 'Too many Observations are waiting; send this one again shortly',
};

export type CommitListener = (results: readonly SubmitResult[]) => void;

interface Writer {
  group: GroupCommit<Submission, SubmitResult>;
  listeners: Set<CommitListener>;
}

/** Reads the state of all the ads, decides in memory, one Observation after another, and writes what changed. */
async function commit(
  database: Database,
  submissions: readonly Submission[],
  listeners: Set<CommitListener>,
): Promise<SubmitResult[]> {
  const { results, repeats, suspicions } = await database.transaction(async (tx) => {
    const batch = await readBatch(tx, submissions, database);
    const decided = submissions.map((submission) => applyObservation(batch, submission));
    await writeBatch(tx, batch);
    return { results: decided, repeats: batch.repeats, suspicions: batch.suspicions };
  });
  // The Observations have committed, and their callers must hear so whatever fails from here on.
  if (suspicions.size > 0)
    await coolSites(database, suspicions.values()).catch((error) => console.error('Judging a site failed:', error));
  for (const listener of listeners) {
    try {
      listener(results.filter((result) => !repeats.has(result)));
    } catch (error) {
      console.error('An onCommit listener failed:', error);
    }
  }
  return results;
}

function createWriter(database: Database): Writer {
  const listeners = new Set<CommitListener>();
  const group = new GroupCommit<Submission, SubmitResult>({
    ...LIMITS,
    commit: (submissions) => commit(database, submissions, listeners),
    failsEveryone: isUnavailable,
  });
  return { group, listeners };
}

/**
 * The one write path. It resolves after the commit, with the Observation applied whole or refused, and rejects only
 * if the database fails. Calls that arrive together share a transaction, and apply in the order of the calls.
 * Sending the same Observation again is safe. Under a lease, a `confirmation` may stand for one that moves no value.
 *
 * `parseObservation` takes steps 1 and 3 to 5 (schema, private state, identity, references) before any lock is held.
 * `applyObservation` takes the others.
 */
export function submitObservation(
  database: Database,
  { provenance, observation, confirmation }: { provenance: Provenance; observation?: unknown; confirmation?: unknown },
): Promise<SubmitResult> {
  const { group } = database.attached(createWriter);
  if (!group.hasRoom(1)) return Promise.resolve(refused(OVERLOADED));
  return group.add(
    observation === undefined && confirmation !== undefined
      ? prepareConfirmation(provenance, confirmation)
      : prepare(provenance, observation),
  );
}

/** Whether this many more calls would be taken now, for a caller that had rather refuse a request whole. */
export function hasRoomFor(database: Database, observations: number): boolean {
  return database.attached(createWriter).group.hasRoom(observations);
}

/** Calls `listener` after each commit with its results, leaving out those of repeated Observations. */
export function onCommit(database: Database, listener: CommitListener): () => void {
  const { listeners } = database.attached(createWriter);
  listeners.add(listener);
  return () => listeners.delete(listener);
}
