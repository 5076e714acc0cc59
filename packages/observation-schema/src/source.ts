import * as v from 'valibot';
import { adapterNameSchema, adapterVersionSchema, textSchema, wholeNumberSchema } from './primitives.js';
import { MAX_OBSERVATION_BYTES } from './submission.js';

export const DEFAULT_FETCH_INTERVAL_MS = 1_000;
const DEFAULT_REFRESH_MS = 12 * 3_600_000;
const MAX_FETCH_INTERVAL_MS = 600_000;
const MAX_REFRESH_MS = 365 * 86_400_000;

export const sourcePolicySchema = v.object({
  /** Host names, each with its port if that is not the default. */
  hosts: v.pipe(v.array(textSchema(260)), v.maxLength(100)),
  /** Any adapter if left out, and any version of an adapter that lists none. */
  adapters: v.optional(
    v.pipe(
      v.array(v.object({ name: adapterNameSchema, versions: v.optional(v.array(adapterVersionSchema)) })),
      v.maxLength(100),
    ),
  ),
  /** The least time between two fetches from one host. 0 lifts the limit. */
  fetch_interval_ms: v.optional(wholeNumberSchema(0, MAX_FETCH_INTERVAL_MS), DEFAULT_FETCH_INTERVAL_MS),
  /** How often an ad of ordinary churn is looked at. */
  refresh_ms: v.optional(wholeNumberSchema(1, MAX_REFRESH_MS), DEFAULT_REFRESH_MS),
  max_observation_bytes: v.optional(wholeNumberSchema(1, MAX_OBSERVATION_BYTES), MAX_OBSERVATION_BYTES),
});
export type SourcePolicy = v.InferOutput<typeof sourcePolicySchema>;

export const sourceRequestSchema = v.object({ name: textSchema(2_000), ...sourcePolicySchema.entries });
export type SourceRequest = v.InferInput<typeof sourceRequestSchema>;

export const sourceSchema = v.object({
  source_id: v.string(),
  ...sourceRequestSchema.entries,
  created_at: v.string(),
  paused_at: v.nullable(v.string()),
});
export type Source = v.InferOutput<typeof sourceSchema>;
