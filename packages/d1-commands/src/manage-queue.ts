import * as v from 'valibot';
import { NOW, type Query } from './d1.js';

const PARKED_SHOWN = 20;
const RETRY_BATCH_SIZE = 2_000;

const countsSchema = v.object({
  queue: v.nullable(v.string()),
  /** Pending commands, whether due, claimed or backing off. */
  backlog: v.number(),
  /** Those of the backlog that are claimed or backing off. */
  not_due: v.number(),
  oldest_age_seconds: v.nullable(v.number()),
  parked: v.number(),
});

const parkedSchema = v.object({
  sequence: v.number(),
  attempts: v.number(),
  code: v.nullable(v.string()),
  message: v.nullable(v.string()),
});

export interface QueueStatus extends v.InferOutput<typeof countsSchema> {
  /** The ones that were parked last. */
  parked_commands: v.InferOutput<typeof parkedSchema>[];
}

const COUNTS = `
  SELECT (SELECT name FROM jobcache_queue) AS queue, count(*) AS backlog,
    count(*) FILTER (WHERE due_at > ${NOW}) AS not_due, (${NOW} - min(created_at)) / 1000 AS oldest_age_seconds,
    (SELECT count(*) FROM jobcache_commands WHERE state = 'parked') AS parked
  FROM jobcache_commands WHERE state = 'pending'`;

const PARKED = `
  SELECT sequence, attempts, outcome AS code, message FROM jobcache_commands
  WHERE state = 'parked' ORDER BY due_at DESC, sequence DESC LIMIT ${PARKED_SHOWN}`;

/** Due as when it was created, a command takes its old place in the order. */
const UNPARK = "UPDATE jobcache_commands SET state = 'pending', attempts = 0, due_at = min(created_at, due_at)";

const RETRY_NAMED = `${UNPARK} WHERE sequence IN (SELECT value FROM json_each(?)) AND +state = 'parked' RETURNING sequence`;

const RETRY_PARKED_BY = `${UNPARK} WHERE sequence IN (
    SELECT sequence FROM jobcache_commands WHERE state = 'parked' AND due_at <= CAST(? AS INTEGER)
    LIMIT ${RETRY_BATCH_SIZE})
  RETURNING sequence`;

/** Reads the pending and parked rows, and no finished one. */
export async function queueStatus(query: Query): Promise<QueueStatus> {
  const [counts] = v.parse(v.tuple([countsSchema]), await query(COUNTS, []));
  const parked = counts.parked > 0 ? await query(PARKED, []) : [];
  return { ...counts, parked_commands: v.parse(v.array(parkedSchema), parked) };
}

/** Makes these parked commands pending again, or all if none is named, and gives their number. */
export async function retryCommands(query: Query, sequences: readonly number[] = []): Promise<number> {
  if (sequences.length > 0) return (await query(RETRY_NAMED, [JSON.stringify(sequences)])).length;
  // A running drainer may park them again meanwhile, and those must not be taken for ever.
  const [{ now }] = v.parse(v.tuple([v.object({ now: v.number() })]), await query(`SELECT ${NOW} AS now`, []));
  let retried = 0;
  for (let last = RETRY_BATCH_SIZE; last === RETRY_BATCH_SIZE; retried += last) {
    last = (await query(RETRY_PARKED_BY, [String(now)])).length;
  }
  return retried;
}
