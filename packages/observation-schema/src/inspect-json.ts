import { isStorableText } from '@jobcache/payload-vocabulary';
import { type EnvelopeRefusalCode, pathOf, type Refusal, refusal } from './refusal.js';

export const MAX_DEPTH = 16;

/** A caller of the library can pass what JSON.stringify throws on, such as a BigInt, or would drop or mangle. */
function isJsonKind(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value === 'object') return !(value instanceof BigInt || value instanceof Map || value instanceof Set);
  return typeof value === 'string' || typeof value === 'boolean' || value === undefined;
}

/** Walks free-form JSON for the first forbidden key, unstorable value or excess depth. */
export function inspectJson(
  value: unknown,
  path: readonly unknown[],
  isForbidden: (key: string) => boolean,
): Refusal<EnvelopeRefusalCode> | undefined {
  if (typeof value === 'string' && !isStorableText(value)) {
    return refusal('invalid_value', pathOf(path), 'holds NUL or a lone surrogate');
  }
  if (!isJsonKind(value)) return refusal('invalid_value', pathOf(path), 'is not JSON data');
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length >= MAX_DEPTH) {
    return refusal('observation_too_large', pathOf(path), `is nested deeper than ${MAX_DEPTH} levels`);
  }
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const here = [...path, key];
    if (typeof key === 'string' && isForbidden(key)) {
      return refusal('metadata_in_payload', pathOf(here), 'is private state or metadata, not shared payload');
    }
    const found = inspectJson(key, here, isForbidden) ?? inspectJson(Reflect.get(value, key), here, isForbidden);
    if (found) return found;
  }
  return undefined;
}
