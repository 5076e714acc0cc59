import { type Database, isUnavailable } from '@jobcache/database';
import type { SubmitResult } from '@jobcache/observation-schema';
import { OVERLOADED, submitObservation } from '@jobcache/submit';
import { FIRST_BACKOFF_MS, MAX_ATTEMPTS, MAX_BACKOFF_MS, RETENTION_MS } from './limits.js';
import type { Command, Verdict } from './queue.js';

const MAX_MESSAGE_LENGTH = 500;

const finished = (outcome: string): Verdict => ({ state: 'finished', outcome, dueInMs: RETENTION_MS });
const APPLIED = finished('applied');

/** The wait after this many failures in a row. */
export function backoffMs(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), MAX_BACKOFF_MS);
}

function parked(outcome: string, message: string): Verdict {
  return { state: 'parked', outcome, message, dueInMs: 0 };
}

function deferred({ attempts }: Command, outcome: string, message: string): Verdict {
  return { state: 'pending', outcome, message, dueInMs: backoffMs(attempts) };
}

function verdictOnResult(command: Command, result: SubmitResult): Verdict {
  if (result.status === 'accepted') return APPLIED;
  const { code, message } = result.error;
  if (code === 'command_superseded') return finished('superseded');
  if (code === 'ad_taken_down') return finished('taken_down');
  return code === OVERLOADED.code ? deferred(command, code, message) : parked(code, message);
}

function verdictOnFault(command: Command, error: Error): Verdict {
  const message = (error.message || error.name).slice(0, MAX_MESSAGE_LENGTH).toWellFormed();
  if (isUnavailable(error)) return deferred(command, 'database_unavailable', message);
  return command.attempts < MAX_ATTEMPTS
    ? deferred(command, 'submit_failed', message)
    : parked('submit_failed', message);
}

/** Applies a command, and resolves after the commit. The call to `submitObservation` is made before this returns. */
export async function applyCommand(database: Database, command: Command): Promise<Verdict> {
  const { queue, sequence, kind, created_at } = command;
  if (kind !== 'submit_observation') return parked('unknown_command', 'The kind is not submit_observation');
  let observation: unknown;
  try {
    observation = JSON.parse(String(command.observation));
  } catch {
    return parked('invalid_json', 'The observation is not JSON');
  }
  try {
    const provenance = { kind: 'command', queue: String(queue), sequence, created_at: Number(created_at) } as const;
    return verdictOnResult(command, await submitObservation(database, { provenance, observation }));
  } catch (error) {
    return verdictOnFault(command, error as Error);
  }
}
