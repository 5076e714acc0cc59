const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** Half of the 2,000,000 bytes that D1 allows a row, and above the longest description. */
export const MAX_COMMAND_BYTES = 1_000_000;
export const MAX_CAPTURE_AGE_DAYS = 30;
export const MAX_CAPTURE_AGE_MS = MAX_CAPTURE_AGE_DAYS * DAY_MS;
/** A browser's clock may be ahead by a wrong time zone. */
export const MAX_CLOCK_SKEW_MS = DAY_MS;
/**
 * A finished row is what makes its capture a duplicate, so it stays until the producer would refuse that capture as
 * too old: even one dated ahead, and even if the producer's clock is behind D1's.
 */
export const RETENTION_MS = MAX_CAPTURE_AGE_MS + 2 * MAX_CLOCK_SKEW_MS;

/** As many as `submitObservation` puts into one transaction. */
export const MAX_BATCH_SIZE = 500;
/** A Worker has 128 MB, and holds a batch several times over. */
export const MAX_BATCH_BYTES = 4_000_000;
export const CLAIM_MS = MINUTE_MS;
export const PRUNE_BATCH_SIZE = 2_000;

/** Two queries a batch and one a pruning: a pass stays far within the 1,000 that Cloudflare allows a Worker's run. */
export const BATCHES_PER_PASS = 20;
export const PRUNINGS_PER_PASS = 6;

export const FIRST_BACKOFF_MS = 1_000;
export const MAX_BACKOFF_MS = 5 * MINUTE_MS;
/** For a fault of unknown kind, about an hour. An unavailable database never parks a command. */
export const MAX_ATTEMPTS = 20;
