import * as v from 'valibot';
import { batchSchema } from './lease.js';
import { idSchema, sha256Schema, wholeNumberSchema } from './primitives.js';
import { MAX_OBJECT_BYTES } from './support.js';

export const uploadRequestSchema = v.object({
  session_id: idSchema,
  lease_id: idSchema,
  sha256: sha256Schema,
  size_bytes: wholeNumberSchema(0, MAX_OBJECT_BYTES),
});
export type UploadRequest = v.InferOutput<typeof uploadRequestSchema>;

/** The most bytes, once unpacked, of an object that goes in a batch, and of the whole batch. */
export const MAX_BATCHED_OBJECT_BYTES = 2 ** 20;
const MAX_UPLOAD_BATCH_BYTES = 16 * 2 ** 20;

export const uploadBatchSchema = v.object({
  session_id: idSchema,
  items: v.pipe(
    batchSchema(
      v.object({
        lease_id: idSchema,
        sha256: sha256Schema,
        size_bytes: wholeNumberSchema(0, MAX_BATCHED_OBJECT_BYTES),
        gzip: v.pipe(v.string(), v.description('The object as gzip, in base64')),
      }),
    ),
    v.check(
      (items) => items.reduce((total, { size_bytes }) => total + size_bytes, 0) <= MAX_UPLOAD_BATCH_BYTES,
      `hold more than ${MAX_UPLOAD_BATCH_BYTES} bytes once unpacked`,
    ),
  ),
});

export const uploadReplySchema = v.object({
  /** Null where the broker takes the bytes itself. */
  upload: v.nullable(
    v.object({ method: v.literal('PUT'), url: v.string(), headers: v.record(v.string(), v.string()) }),
  ),
});
export type UploadReply = v.InferOutput<typeof uploadReplySchema>;
