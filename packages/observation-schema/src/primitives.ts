import { isStorableText } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';

/** Non-empty text that every engine can store. */
export function textSchema(maxLength: number): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.nonEmpty('is empty'),
    v.maxLength(maxLength, `is longer than ${maxLength} characters`),
    v.check(isStorableText, 'holds NUL or a lone surrogate'),
  );
}

export function wholeNumberSchema(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

export const idSchema = textSchema(200);

export const sha256Schema = v.pipe(v.string(), v.regex(/^[0-9a-fA-F]{64}$/, 'is not a hex SHA-256'), v.toLowerCase());

const NOT_A_TIME = 'is not an ISO 8601 time with a zone, such as 2027-01-03T09:00:00Z';

export const timestampSchema = v.pipe(
  v.string(),
  v.regex(/^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(:\d\d(\.\d{1,9})?)?([Zz]|[+-]\d\d:?\d\d)$/, NOT_A_TIME),
  v.check((text) => !Number.isNaN(Date.parse(text)), NOT_A_TIME),
);

export const languageSchema = v.pipe(
  v.string(),
  v.regex(/^\s*([a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8}){0,6}\s*)?$/, 'is not a language tag, such as de or fr-CH'),
);

export const adapterNameSchema = v.pipe(v.string(), v.regex(/^[\w@][\w./-]{0,63}$/, 'is not an adapter name'));
export const adapterVersionSchema = v.pipe(v.string(), v.regex(/^[\w.+-]{1,32}$/, 'is not an adapter version'));
export const adapterIdSchema = v.object({ name: adapterNameSchema, version: adapterVersionSchema });
export type AdapterId = v.InferOutput<typeof adapterIdSchema>;

export const DEFAULT_ADAPTER: AdapterId = { name: 'job-page', version: '1' };

/** An adapter and its version as one string, as rows and state keep it. */
export function adapterKey({ name, version }: AdapterId): string {
  return `${name}@${version}`;
}

export function parseAdapterKey(key: string): AdapterId {
  const at = key.lastIndexOf('@');
  return at > 0 ? { name: key.slice(0, at), version: key.slice(at + 1) } : { ...DEFAULT_ADAPTER, name: key };
}

/** Only versions that are whole numbers have an order. */
export function isNewerAdapter(key: string, than: string): boolean {
  if (key === than) return false;
  const [a, b] = [parseAdapterKey(key), parseAdapterKey(than)];
  return a.name === b.name && /^\d+ \d+$/.test(`${a.version} ${b.version}`) && Number(a.version) > Number(b.version);
}
