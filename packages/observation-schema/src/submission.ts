import * as v from 'valibot';
import { batchSchema } from './lease.js';
import { idSchema } from './primitives.js';
import { refusalSchema } from './refusal.js';

/** The most that one Observation's values and support records may hold, unless its source allows less. */
export const MAX_OBSERVATION_BYTES = 2 * 2 ** 20;
export const MAX_BODY_BYTES = 16 * 2 ** 20;

/** `repeated` is a drained command that had been applied already. */
export const OUTCOMES = ['new', 'confirmed', 'changed', 'conflict', 'verified', 'repeated'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const submitRequestSchema = v.object({
  session_id: idSchema,
  // Each envelope is judged on its own, so that a bad one fails no other.
  items: batchSchema(
    v.object({ lease_id: idSchema, observation: v.optional(v.unknown()), confirmation: v.optional(v.unknown()) }),
  ),
});

export const submitResultSchema = v.variant('status', [
  v.object({ status: v.literal('accepted'), ad_id: v.string(), role_id: v.string(), outcome: v.picklist(OUTCOMES) }),
  v.object({ status: v.literal('refused'), error: refusalSchema }),
]);
export const submitReplySchema = v.object({ results: v.array(submitResultSchema) });

export type SubmitRequest = v.InferOutput<typeof submitRequestSchema>;
export type SubmitResult = v.InferOutput<typeof submitResultSchema>;
