// A command's life. Each step is one statement, and may be repeated.
//
//   pending --claim--> pending, not due until the claim expires --settle--> finished --prune--> gone
//      ^                                                          |------> pending, due after a backoff
//      '------------------------- retry -------- parked <---------'
import * as v from 'valibot';
import { D1Error, NOT_MIGRATED, NOW, type Query } from './d1.js';
import { CLAIM_MS, MAX_BATCH_BYTES, PRUNE_BATCH_SIZE } from './limits.js';

const commandSchema = v.object({
  queue: v.nullable(v.string()),
  sequence: v.number(),
  attempts: v.number(),
  // The rest is judged for each command alone, so that a damaged row blocks no other.
  kind: v.unknown(),
  created_at: v.unknown(),
  observation: v.unknown(),
});

export type Command = v.InferOutput<typeof commandSchema>;

/** What becomes of a claimed command. */
export interface Verdict {
  state: 'pending' | 'parked' | 'finished';
  outcome: string;
  message?: string;
  /** Until it is claimed again, or pruned. */
  dueInMs: number;
}

/** A claim leaves this and its size as each command's message, until a verdict replaces it. */
const UNSETTLED = 'claimed in a batch of ';

/**
 * The longest due, as many as fit into the batch's bytes, and always the first. A command whose last claim was never
 * settled goes into a batch of half that size: the batch may be what killed its drainer, by CPU time or memory.
 */
const CLAIM = `
  UPDATE jobcache_commands SET due_at = ${NOW} + ${CLAIM_MS}, attempts = attempts + 1, message = '${UNSETTLED}' || size
  FROM (
    SELECT claimed, count(*) OVER () AS size FROM (
      SELECT claimed, row_number() OVER so_far AS place, sum(bytes) OVER so_far - bytes AS bytes_before,
        min(unsettled) OVER so_far / 2 AS room FROM (
        SELECT sequence AS claimed, coalesce(octet_length(observation), 0) AS bytes,
          iif(message GLOB '${UNSETTLED}*', CAST(substr(message, ${UNSETTLED.length + 1}) AS INTEGER), NULL) AS unsettled
        FROM jobcache_commands
        WHERE state = 'pending' AND due_at <= ${NOW} ORDER BY due_at, sequence LIMIT CAST(? AS INTEGER))
      WINDOW so_far AS (ROWS UNBOUNDED PRECEDING))
    WHERE place = 1 OR (bytes_before < ${MAX_BATCH_BYTES} AND place <= coalesce(room, place)))
  WHERE sequence = claimed
  RETURNING (SELECT name FROM jobcache_queue) AS queue, sequence, attempts, kind, created_at, observation`;

/**
 * What has committed stays true after its claim has expired, so a slow drainer still finishes its batch. Any other
 * verdict is left to the current claim. The plus keeps the planner off the index of all pending commands.
 */
const SETTLE = `
  UPDATE jobcache_commands SET
    state = verdict.value ->> 2, outcome = verdict.value ->> 3, due_at = ${NOW} + (verdict.value ->> 4),
    message = verdict.value ->> 5, observation = iif(verdict.value ->> 2 = 'finished', NULL, observation)
  FROM json_each(?) AS verdict
  WHERE sequence = verdict.value ->> 0 AND +state = 'pending'
    AND (verdict.value ->> 2 = 'finished' OR attempts = verdict.value ->> 1)`;

const PRUNE = `
  DELETE FROM jobcache_commands WHERE sequence IN (
    SELECT sequence FROM jobcache_commands WHERE state = 'finished' AND due_at <= ${NOW} LIMIT ${PRUNE_BATCH_SIZE})
  RETURNING sequence`;

/** Claims up to `size` commands, and gives them in the order of their sequence. */
export async function claimCommands(query: Query, size: number): Promise<Command[]> {
  const commands = v.parse(v.array(commandSchema), await query(CLAIM, [String(size)]));
  if (commands[0]?.queue === null) throw new D1Error('d1_not_migrated', NOT_MIGRATED);
  return commands.sort((a, b) => a.sequence - b.sequence);
}

export async function settleCommands(query: Query, judged: readonly (readonly [Command, Verdict])[]): Promise<void> {
  const rows = judged.map(([{ sequence, attempts }, { state, outcome, dueInMs, message }]) => [
    sequence,
    attempts,
    state,
    outcome,
    dueInMs,
    message,
  ]);
  await query(SETTLE, [JSON.stringify(rows)]);
}

/** Deletes one batch of finished commands whose retention is over, and gives their number. */
export async function pruneCommands(query: Query): Promise<number> {
  return (await query(PRUNE, [])).length;
}
