import { type PayloadKey, valueSchemas } from './values.js';

export const PAYLOAD_KEYS = Object.keys(valueSchemas) as readonly PayloadKey[];

/** Fields that change during a listing's life, and so stay fresh for less long. */
export const VOLATILE_KEYS: ReadonlySet<PayloadKey> = new Set([
  'description',
  'workload',
  'salary',
  'valid_through',
  'listing_status',
]);

/** Numbers, dates and enums mean the same in every language, so an ad may pass them to its role. */
export const LANGUAGE_NEUTRAL_KEYS = [
  'workplace',
  'employment_types',
  'workload',
  'salary',
  'date_posted',
  'valid_through',
] as const satisfies readonly PayloadKey[];

export function isPayloadKey(key: string): key is PayloadKey {
  return Object.hasOwn(valueSchemas, key);
}

const PRIVATE_KEY = /^(statusid|(private|user)?notes?|workspace.*|user(id)?|evaluations?|edits)$/;
const METADATA_KEY =
  /^(id|(ad|role|job|task|lease|device|session|source|external)id|(apply|source)?url|lang(uage)?|status|files|trust(score)?|churn|cooldown|(created|updated)at)$/;

const fold = (key: string): string => key.toLowerCase().replace(/[_\-\s]/g, '');

/** Whether a key, in any spelling, names a workspace's private state. */
export function isPrivateKey(key: string): boolean {
  return PRIVATE_KEY.test(fold(key));
}

/** Whether a key, in any spelling, names private state or the metadata of a role, ad or workspace job. */
export function isMetadataKey(key: string): boolean {
  return isPrivateKey(key) || METADATA_KEY.test(fold(key));
}
