import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { idSchema, sha256Schema, textSchema, wholeNumberSchema } from './primitives.js';

export const MAX_SUPPORT_RECORDS = 256;
/** A longer chunk goes to the object store, and its chunk ref points there. */
export const MAX_CHUNK_LENGTH = 8_000;
export const MAX_EXCERPT_LENGTH = 2_000;
export const MAX_VECTOR_LENGTH = 4_096;
export const MAX_OBJECT_BYTES = 64 * 2 ** 20;
const MAX_FLOAT32 = 3.4e38;

export const OBJECT_KINDS = ['raw_page', 'screenshot', 'extracted_text', 'chunk', 'observation'] as const;

const label = textSchema(200);
const field = v.optional(v.picklist(PAYLOAD_KEYS));
export const idListSchema = v.optional(v.pipe(v.array(idSchema), v.maxLength(MAX_SUPPORT_RECORDS)));

/** Bytes in cold storage, named by their hash. */
const objectRef = v.strictObject({
  id: idSchema,
  kind: v.picklist(OBJECT_KINDS),
  sha256: sha256Schema,
  size_bytes: wholeNumberSchema(0, MAX_OBJECT_BYTES),
  content_type: label,
});

/** Where in the source a value was read. */
const evidenceRef = v.strictObject({
  id: idSchema,
  kind: label,
  locator: v.optional(textSchema(MAX_EXCERPT_LENGTH)),
  excerpt: v.optional(textSchema(MAX_EXCERPT_LENGTH)),
  object_ref_id: v.optional(idSchema),
  chunk_ref_id: v.optional(idSchema),
});

/** A piece of a field's text: inline, or in the object store. */
const chunkRef = v.pipe(
  v.strictObject({
    id: idSchema,
    field,
    ordinal: v.optional(wholeNumberSchema(0, 1_000_000)),
    text: v.optional(textSchema(MAX_CHUNK_LENGTH)),
    object_ref_id: v.optional(idSchema),
    sha256: v.optional(sha256Schema),
  }),
  v.check((chunk) => !chunk.text !== !chunk.object_ref_id, 'must have either text or object_ref_id'),
);

const annotation = v.strictObject({
  id: idSchema,
  kind: label,
  field,
  value: v.unknown(),
  evidence_ref_ids: idListSchema,
  chunk_ref_id: v.optional(idSchema),
});

/** Text for search to find the ad by: its own, or that of an inline chunk. */
const searchChunk = v.pipe(
  v.strictObject({
    id: idSchema,
    field,
    text: v.optional(textSchema(MAX_CHUNK_LENGTH)),
    chunk_ref_id: v.optional(idSchema),
  }),
  v.check((chunk) => Boolean(chunk.text ?? chunk.chunk_ref_id), 'must have text or chunk_ref_id'),
);

const embedding = v.pipe(
  v.strictObject({
    id: idSchema,
    model: label,
    vector: v.pipe(
      v.array(v.pipe(v.number(), v.minValue(-MAX_FLOAT32), v.maxValue(MAX_FLOAT32))),
      v.nonEmpty('is empty'),
      v.maxLength(MAX_VECTOR_LENGTH),
    ),
    chunk_ref_id: v.optional(idSchema),
    search_chunk_id: v.optional(idSchema),
  }),
  v.check(
    (record) => !record.chunk_ref_id !== !record.search_chunk_id,
    'must have either chunk_ref_id or search_chunk_id',
  ),
);

function listOf<Input, Output>(
  record: v.GenericSchema<Input, Output>,
): v.OptionalSchema<v.GenericSchema<Input[], Output[]>, undefined> {
  return v.optional(v.pipe(v.array(record), v.maxLength(MAX_SUPPORT_RECORDS)));
}

export const supportSchema = v.object({
  object_refs: listOf(objectRef),
  evidence_refs: listOf(evidenceRef),
  chunk_refs: listOf(chunkRef),
  annotations: listOf(annotation),
  search_chunks: listOf(searchChunk),
  embeddings: listOf(embedding),
});

export type Support = v.InferOutput<typeof supportSchema>;
export const SUPPORT_LISTS = Object.keys(supportSchema.entries) as readonly (keyof Support)[];

export type ObjectRef = v.InferOutput<typeof objectRef>;
export type EvidenceRef = v.InferOutput<typeof evidenceRef>;
export type ChunkRef = v.InferOutput<typeof chunkRef>;
export type Annotation = v.InferOutput<typeof annotation>;
export type SearchChunk = v.InferOutput<typeof searchChunk>;
export type Embedding = v.InferOutput<typeof embedding>;
