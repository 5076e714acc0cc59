import * as v from 'valibot';

export const refusalSchema = v.object({
  code: v.string(),
  message: v.string(),
  /** The offending value, as dotted keys from the envelope or the request body. */
  path: v.optional(v.string()),
});

/** An expected no, as a value. Its message never repeats the offending value, which may be private. */
export type Refusal<Code extends string = string> = v.InferOutput<typeof refusalSchema> & { code: Code };

export type EnvelopeRefusalCode =
  | 'invalid_observation'
  | 'unsupported_schema_version'
  | 'invalid_url'
  | 'unknown_payload_key'
  | 'metadata_in_payload'
  | 'invalid_value'
  | 'hash_mismatch'
  | 'duplicate_reference'
  | 'dangling_reference'
  | 'values_needed'
  | 'observation_too_large';

/** A refusal of a whole call, where there is no list of results to carry it. */
export class RefusedError extends Error {
  override readonly name = 'RefusedError';

  constructor(
    readonly code: string,
    message: string,
    readonly path?: string,
  ) {
    super(message);
  }
}

const MAX_PATH_LENGTH = 200;

/** Keys come from the sender, so they are cut short and kept printable. */
export function pathOf(keys: readonly unknown[]): string {
  return keys
    .join('.')
    .slice(0, MAX_PATH_LENGTH)
    .toWellFormed()
    .replace(/\p{Cc}/gu, '\ufffd');
}

export function refusal<Code extends string>(code: Code, path: string, reason: string): Refusal<Code> {
  return { code, message: `${path || 'the input'} ${reason}`, path };
}

/** Valibot's own messages quote what they received. */
export const QUIET_PARSE: v.Config<v.BaseIssue<unknown>> = {
  abortEarly: true,
  message: (issue) => {
    if (issue.expected === 'never') return 'is not a known key';
    if (issue.input === undefined) return 'is missing';
    if (issue.type.endsWith('_length')) return `must have a length ${issue.expected}`;
    return issue.expected ? `must be ${issue.expected}` : `is not a valid ${issue.type.replaceAll('_', ' ')}`;
  },
};

export function issuePath(issue: v.BaseIssue<unknown>): string {
  return pathOf(issue.path?.map((step) => step.key) ?? []);
}

/** Parses a request or an option set, or throws a refusal that names the offending value. */
export function parseOrRefuse<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, input, QUIET_PARSE);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const code = issue.type === 'max_length' && Array.isArray(issue.input) ? 'batch_too_large' : 'invalid_request';
  const { message, path } = refusal(code, issuePath(issue), issue.message);
  throw new RefusedError(code, message, path);
}
