import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';

/** A check that JSON Schema cannot state is left out, so the broker may refuse what the result allows. */
export function jsonSchemaOf(schema: v.GenericSchema): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, {
    target: 'draft-2020-12',
    typeMode: 'input',
    errorMode: 'ignore',
    // Conversion stops at a parameter's first transformation, and its description comes after that.
    overrideSchema({ valibotSchema, jsonSchema }) {
      const description = 'wrapped' in valibotSchema && v.getDescription(valibotSchema.wrapped as v.GenericSchema);
      return description ? { ...jsonSchema, description } : undefined;
    },
  });
  return converted;
}
