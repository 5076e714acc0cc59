import { PAYLOAD_KEYS, type PayloadKey, type PayloadValues, valueSchemas } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { adapterIdSchema, languageSchema, timestampSchema } from './primitives.js';
import { idListSchema, supportSchema } from './support.js';

const valueHash = v.optional(v.string());
const cleared = v.optional(v.literal(true));
const fieldEntries = { observed_at: v.optional(timestampSchema), evidence_ref_ids: idListSchema };

export type ObservedField<Key extends PayloadKey = PayloadKey> = v.InferOutput<
  v.ObjectSchema<typeof fieldEntries, undefined>
> & { cell: { value?: PayloadValues[Key]; cleared?: true; value_hash?: string } };

export type ObservedFields = { [Key in PayloadKey]?: ObservedField<Key> };

function fieldSchema(key: PayloadKey): v.GenericSchema {
  const cell = v.strictObject({ value: v.optional(valueSchemas[key]), cleared, value_hash: valueHash });
  return v.optional(v.strictObject({ cell, ...fieldEntries }));
}

const fieldsSchema = v.strictObject(
  Object.fromEntries(PAYLOAD_KEYS.map((key) => [key, fieldSchema(key)])),
) as v.GenericSchema<ObservedFields>;

export const observationSchema = v.strictObject({
  schema_version: v.literal(1),
  url: v.string(),
  language: v.nullish(languageSchema),
  /** For the fields that give no time of their own. */
  observed_at: v.optional(timestampSchema),
  /** If given, it must be the adapter that the lease names. */
  adapter: v.optional(adapterIdSchema),
  fields: fieldsSchema,
  ...supportSchema.entries,
});

export type Observation = v.InferOutput<typeof observationSchema>;
