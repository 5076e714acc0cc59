import { parseJsonBody } from '@jobcache/broker-api';
import { parseObservation, RefusedError } from '@jobcache/observation-schema';

const fill = (unit: string, bytes: number): string => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));
const listOf = (member: string, bytes: number): string => `[${fill(`${member},`, bytes)}${member}]`;
const keysOf = (bytes: number): string =>
  `{${Array.from({ length: Math.floor(bytes / 11) }, (_, index) => `"${(index + 36 ** 5).toString(36)}":0`).join(',')}}`;

function envelope(fields: string, rest = '"url":"https://jobs.example.com/jobs/1"'): string {
  return `{"schema_version":1,"fields":${fields},${rest}}`;
}
const cell = (key: string, value: string, rest?: string): string =>
  envelope(`{"${key}":{"cell":{"value":${value}}}}`, rest);
const beside = (rest: string): string => cell('title', '"Koch"', `"url":"https://jobs.example.com/jobs/1",${rest}`);
const annotated = (value: string): string => beside(`"annotations":[{"id":"a","kind":"k","value":${value}}]`);

/** Envelopes of any size, as JSON text, in the shapes that make a parser slow or greedy. */
export const HOSTILE_SHAPES: Record<string, (bytes: number) => string> = {
  'white space': (bytes) => cell('description', `"a${fill(' \\n', bytes)}b"`),
  'combining marks': (bytes) => cell('description', `"a${fill('\u0301\u0316', bytes)}"`),
  backslashes: (bytes) => cell('description', `"${fill('\\\\', bytes)}"`),
  'escaped quotes': (bytes) => cell('description', `"${fill('\\"', bytes)}"`),
  'unclosed string': (bytes) => `"${fill('\\"', bytes)}`,
  'long number': (bytes) => cell('salary', `{"currency":"CHF","min":1${fill('0', bytes)}}`),
  'long URL': (bytes) => cell('title', '"Koch"', `"url":"https://jobs.example.com/?${fill('a=%2&', bytes)}"`),
  'long language': (bytes) => beside(`"language":"${fill(' ', bytes)}!"`),
  'many locations': (bytes) => cell('locations', listOf('{"city":"Bern"}', bytes)),
  'many references': (bytes) => beside(`"evidence_refs":${listOf('{"id":"e","kind":"k"}', bytes)}`),
  'many keys': (bytes) => cell('salary', keysOf(bytes)),
  'many numbers': (bytes) => annotated(listOf('0.5', bytes)),
  'many lists': (bytes) => annotated(listOf('[]', bytes)),
  'long key': (bytes) => annotated(`{"${fill('_ ', bytes)}":0}`),
  'deep nesting': (bytes) => annotated(fill('[', bytes / 2) + fill(']', bytes / 2)),
};

export function readBody(body: Uint8Array): { value: unknown } | { code: string } {
  try {
    return { value: parseJsonBody(body) };
  } catch (error) {
    if (error instanceof RefusedError) return { code: error.code };
    throw error;
  }
}

/** Reads a body and then parses it as an envelope, as the broker does. Returns the verdict. */
export function judge(body: Uint8Array): string {
  const read = readBody(body);
  if ('code' in read) return read.code;
  const parsed = parseObservation(read.value);
  return parsed.ok ? 'accepted' : parsed.error.code;
}
