import {
  canonicalValue,
  isPayloadKey,
  PAYLOAD_KEYS,
  type PayloadKey,
  type PayloadValues,
  valueSchemas,
} from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { adapterIdSchema, languageSchema, timestampSchema } from './primitives.js';
import { QUIET_PARSE } from './refusal.js';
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

const aroundFields = v.strictObject({ ...observationSchema.entries, fields: v.unknown() });

/** The one member of `object`, if it is called `name`. */
function only(name: string, object: unknown): unknown {
  if (typeof object !== 'object' || object === null) return undefined;
  for (const key in object) if (key !== name) return undefined;
  return (object as Record<string, unknown>)[name];
}

/** The fields in canonical form, if each is just a cell with a valid value. */
function bareFields(fields: unknown): ObservedFields | undefined {
  if (typeof fields !== 'object' || fields === null) return undefined;
  const given = fields as Record<string, unknown>;
  for (const key in given) if (!isPayloadKey(key)) return undefined;
  const canonical: Record<string, ObservedField> = {};
  for (const key of PAYLOAD_KEYS) {
    if (given[key] === undefined) continue;
    const value = canonicalValue(key, only('value', only('cell', given[key])));
    if (value === undefined) return undefined;
    canonical[key] = { cell: { value } };
  }
  return canonical;
}

/**
 * Parses as `observationSchema` does, and a property test holds it to that. A confirmation's fields are bare values,
 * and passing over the schemas around them saves a seventh of `parseObservation`.
 */
export function safeParseEnvelope(input: unknown): v.SafeParseResult<v.GenericSchema<unknown, Observation>> {
  const fields = bareFields((input as Partial<Observation> | null | undefined)?.fields);
  if (!fields) return v.safeParse(observationSchema, input, QUIET_PARSE);
  const parsed = v.safeParse(aroundFields, input, QUIET_PARSE);
  if (parsed.success) parsed.output.fields = fields;
  return parsed as v.SafeParseResult<v.GenericSchema<unknown, Observation>>;
}
