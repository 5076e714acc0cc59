import * as v from 'valibot';
import { idSchema, sha256Schema, wholeNumberSchema } from './primitives.js';
import { MAX_OBJECT_BYTES } from './support.js';

export const uploadRequestSchema = v.object({
  session_id: idSchema,
  lease_id: idSchema,
  sha256: sha256Schema,
  size_bytes: wholeNumberSchema(0, MAX_OBJECT_BYTES),
});
export type UploadRequest = v.InferOutput<typeof uploadRequestSchema>;

export const uploadReplySchema = v.object({
  /** Null where the broker takes the bytes itself. */
  upload: v.nullable(
    v.object({ method: v.literal('PUT'), url: v.string(), headers: v.record(v.string(), v.string()) }),
  ),
});
export type UploadReply = v.InferOutput<typeof uploadReplySchema>;
