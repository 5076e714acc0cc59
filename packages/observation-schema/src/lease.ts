import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { adapterIdSchema, idSchema, textSchema, wholeNumberSchema } from './primitives.js';
import { refusalSchema } from './refusal.js';

/** The most leases, items or ids in one device request. */
export const MAX_BATCH_LENGTH = 1_000;
/** How far ahead a host's turns are given out. */
export const MAX_BOOKING_MS = 600_000;
export const MAX_RETRY_AFTER_SECONDS = 86_400;

export const TASK_KINDS = ['verify-observation', 'discover', 'observe'] as const;
export type TaskKind = (typeof TASK_KINDS)[number];

const payloadKey = v.picklist(PAYLOAD_KEYS);

export const verificationSchema = v.object({
  source_id: v.nullable(v.string()),
  url: v.string(),
  ad_id: v.string(),
  round: v.number(),
  /** Hashes only, so a verifier has to read the source to answer. */
  fields: v.array(v.object({ field: payloadKey, expected_hashes: v.array(v.string()) })),
  evidence_question: v.string(),
});
export type Verification = v.InferOutput<typeof verificationSchema>;

export const snapshotSchema = v.object({
  /** The start of each current cell's hash. The rest is for a confirmation to prove. */
  hashes: v.record(payloadKey, v.optional(v.string())),
  /** The fields that a whole posting sends as cleared if it lacks them. An operator's and another adapter's are not. */
  clearable: v.array(payloadKey),
});
export type Snapshot = v.InferOutput<typeof snapshotSchema>;

export const leaseSchema = v.object({
  lease_id: v.string(),
  kind: v.picklist(TASK_KINDS),
  url: v.string(),
  /** Where to read the ad, if not at its own URL. */
  fetch_url: v.optional(v.string()),
  language: v.optional(v.string()),
  /** The employer of the source's ads that name none. */
  company: v.optional(v.string()),
  adapter: adapterIdSchema,
  needs_fetch: v.boolean(),
  not_before: v.string(),
  expires_at: v.string(),
  ad_id: v.optional(v.string()),
  snapshot: v.optional(snapshotSchema),
  verification: v.optional(verificationSchema),
  /** For an ad that the device's listing lacks: the `listing_status` to submit. */
  absence: v.optional(v.picklist(['stale', 'closed'])),
});
export type Lease = v.InferOutput<typeof leaseSchema>;

export function batchSchema<Input, Output>(item: v.GenericSchema<Input, Output>): v.GenericSchema<Input[], Output[]> {
  return v.pipe(v.array(item), v.maxLength(MAX_BATCH_LENGTH));
}

export const sessionRequestSchema = v.object({
  adapters: v.pipe(v.array(adapterIdSchema), v.nonEmpty('is empty'), v.maxLength(100)),
});
export const sessionReplySchema = v.object({ session_id: v.string(), device_id: v.string() });

export const leaseRequestSchema = v.object({
  session_id: idSchema,
  max: wholeNumberSchema(1, MAX_BATCH_LENGTH),
  /** Only the tasks held for this device, or only the others. Both if left out. */
  held: v.optional(v.boolean()),
  /** Only leases whose `not_before` is this near, so that a device does not book a host far ahead. */
  within_ms: v.optional(wholeNumberSchema(0, MAX_BOOKING_MS)),
  /** Origins that the device has enough leases for. */
  busy_origins: v.optional(batchSchema(v.pipe(textSchema(300), v.url()))),
});
export const leaseReplySchema = v.object({ leases: v.array(leaseSchema) });

export const renewRequestSchema = v.object({
  session_id: idSchema,
  lease_ids: batchSchema(idSchema),
});

export const releaseRequestSchema = v.object({
  session_id: idSchema,
  lease_ids: batchSchema(idSchema),
  /** Finishes held tasks instead of queueing them again. */
  drop: v.optional(v.boolean()),
});

export const taskErrorSchema = v.object({
  code: textSchema(64),
  message: textSchema(2_000),
  /** Pauses the whole host. */
  retry_after_seconds: v.optional(v.pipe(v.number(), v.minValue(0))),
  /** Trying again would not help. The task is parked once a second device says so, or at once if none is live. */
  permanent: v.optional(v.boolean()),
});
export type TaskError = v.InferOutput<typeof taskErrorSchema>;

export const failRequestSchema = v.object({
  session_id: idSchema,
  items: batchSchema(v.object({ lease_id: idSchema, error: taskErrorSchema })),
});

export const leaseResultSchema = v.variant('status', [
  v.object({ status: v.literal('accepted'), not_before: v.optional(v.string()), expires_at: v.optional(v.string()) }),
  v.object({ status: v.literal('refused'), error: refusalSchema }),
]);
export const leaseResultsSchema = v.object({ results: v.array(leaseResultSchema) });

export type LeaseRequest = v.InferOutput<typeof leaseRequestSchema>;
export type RenewRequest = v.InferOutput<typeof renewRequestSchema>;
export type ReleaseRequest = v.InferOutput<typeof releaseRequestSchema>;
export type FailRequest = v.InferOutput<typeof failRequestSchema>;
export type LeaseResult = v.InferOutput<typeof leaseResultSchema>;
