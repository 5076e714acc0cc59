import { existsSync, readFileSync } from 'node:fs';
import { sharedPath } from '@jobcache/test-kit/shared';
import { Ajv2020 } from 'ajv/dist/2020.js';

export type MessageKind = 'request' | 'success_response' | 'error_response' | 'event' | 'subscription_event';

const SCHEMA_PATH = sharedPath('data', 'herdr', 'herdr-api.schema.json');
let validator: Ajv2020 | undefined;

/** What Herdr's published schema finds wrong with a message. Without the schema, nothing is checked. */
export function violationOf(kind: MessageKind, message: unknown): string | undefined {
  if (!existsSync(SCHEMA_PATH)) return undefined;
  validator ??= new Ajv2020({
    strict: false,
    validateFormats: false,
    inlineRefs: false,
    code: { optimize: false },
  }).addSchema(JSON.parse(readFileSync(SCHEMA_PATH, 'utf8')), 'herdr');
  return validator.validate(`herdr#/schemas/${kind}`, message) ? undefined : `${kind}: ${validator.errorsText()}`;
}
