import * as v from 'valibot';
import { TASK_KINDS } from './lease.js';
import { adapterIdSchema, adapterNameSchema, idSchema, languageSchema, textSchema } from './primitives.js';

export const MAX_ENQUEUE_LENGTH = 50_000;

const time = v.nullable(v.string());

/** Begins the name of a device that was registered for one replay. It does no crawling, and is deleted in the end. */
export const REPLAY_DEVICE_PREFIX = 'replay of ';

export const nameSchema = textSchema(200);
export const registerRequestSchema = v.object({ name: nameSchema });
export const registerReplySchema = v.object({ device_id: v.string(), token: v.string() });

export const deviceSchema = v.object({
  device_id: v.string(),
  success_count: v.number(),
  conflict_count: v.number(),
  verification_win_count: v.number(),
  verification_loss_count: v.number(),
  last_observed_at: time,
  last_conflict_at: time,
  trust_score: v.number(),
  name: v.string(),
  created_at: v.string(),
  suspended_until: time,
  revoked_at: time,
});
export type Device = v.InferOutput<typeof deviceSchema>;

export const enqueueRequestSchema = v.object({
  urls: v.pipe(v.array(v.string()), v.maxLength(MAX_ENQUEUE_LENGTH)),
  adapter: v.optional(v.union([adapterNameSchema, adapterIdSchema])),
  language: v.optional(languageSchema),
  source_id: v.optional(idSchema),
  /** Holds the tasks for this device, to replay Observations that it has already. */
  device_id: v.optional(idSchema),
});
export type EnqueueRequest = v.InferOutput<typeof enqueueRequestSchema>;

export const TASK_STATES = ['queued', 'leased', 'done', 'parked'] as const;

export const taskSchema = v.object({
  task_id: v.string(),
  kind: v.picklist(TASK_KINDS),
  state: v.picklist(TASK_STATES),
  url: v.string(),
  language: v.nullable(v.string()),
  adapter: adapterIdSchema,
  source_id: v.nullable(v.string()),
  /** The device that the task is held for. */
  device_id: v.nullable(v.string()),
  lease_id: v.nullable(v.string()),
  due_at: time,
  attempts: v.number(),
  last_error: v.nullable(v.object({ code: v.string(), message: v.string() })),
});
export type Task = v.InferOutput<typeof taskSchema>;

export const enqueueReplySchema = v.object({ tasks: v.array(taskSchema) });
