export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path of keys, or undefined where the source has another shape. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
}

/** Sources write a list of one without its brackets, and an empty one as null. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}
