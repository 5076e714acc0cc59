import { hash } from 'node:crypto';

const ID_DIGITS = 24;

function sortedJson(value: unknown): string {
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(',')}]`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sortedJson((value as Record<string, unknown>)[key])}`);
  return `{${members.join(',')}}`;
}

/** JSON with sorted keys, no spaces and nothing but printable ASCII. */
export function canonicalJson(value: unknown): string {
  return sortedJson(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The hash behind every key and id in the store. */
export function fingerprint(value: unknown): string {
  return hash('sha256', canonicalJson(value)).slice(0, ID_DIGITS);
}
