import type { Capture } from '@jobcache/d1-commands';
import { PAYLOAD_KEYS, type Payload, valueSchemas } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';

const cells = PAYLOAD_KEYS.map((key) => [
  key,
  v.optional(v.union([v.strictObject({ value: valueSchemas[key] }), v.strictObject({ cleared: v.literal(true) })])),
]);
const payloadSchema = v.strictObject(Object.fromEntries(cells)) as v.GenericSchema<Payload>;

/** A capture that cannot be shared is no reason to lose the user's job, so any object will do. */
const captureSchema = v.custom<Capture>((input) => typeof input === 'object' && input !== null);

export const newJobSchema = v.object({
  job_id: v.pipe(v.string(), v.nonEmpty()),
  user_id: v.string(),
  status_id: v.optional(v.string(), 'saved'),
  notes: v.optional(v.string(), ''),
  edits: v.optional(payloadSchema, {}),
  capture: captureSchema,
});

export const jobChangeSchema = v.partial(
  v.object({ status_id: v.string(), notes: v.string(), edits: payloadSchema, capture: captureSchema }),
);

export type NewJob = v.InferOutput<typeof newJobSchema>;
export type JobChange = v.InferOutput<typeof jobChangeSchema>;
