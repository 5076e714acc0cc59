import { InvalidUrlError, normalizeLanguage, urlDigest } from '@jobcache/identity';
import {
  CLEARED_JSON,
  isMetadataKey,
  isPayloadKey,
  isStorableText,
  type PayloadKey,
  sha256,
} from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { checkReferences } from './check-references.js';
import { type Observation, observationSchema } from './envelope.js';
import { inspectJson } from './inspect-json.js';
import { type EnvelopeRefusalCode, issuePath, pathOf, QUIET_PARSE, type Refusal, refusal } from './refusal.js';
import { SUPPORT_LISTS } from './support.js';

/** A field as the write path needs it: its canonical text and the hash computed here. */
export interface HashedField {
  key: PayloadKey;
  json: string;
  hash: string;
  /** Epoch milliseconds, as the sender claims. */
  observedAt: number | undefined;
}

export interface ParsedObservation {
  ok: true;
  /** The envelope with every value in canonical form. */
  observation: Observation;
  /** The URL's identity, from which the role and ad ids derive. */
  digest: string;
  language: string;
  fields: HashedField[];
  /** The support records as JSON, or '' if there are none. */
  supportJson: string;
}

type Fault = Refusal<EnvelopeRefusalCode>;
export type ParseResult = ParsedObservation | { ok: false; error: Fault };

const fail = (error: Fault): ParseResult => ({ ok: false, error });

function unknownKey(path: string): Fault {
  return refusal('unknown_payload_key', path, 'is not in the payload vocabulary');
}

/** Private state gets its own code wherever it hides, also inside a value that is wrong in other ways. */
function explain(issue: v.BaseIssue<unknown>): Fault {
  const keys = issue.path?.map((step) => step.key) ?? [];
  const path = issuePath(issue);
  const unknown = issue.expected === 'never';
  if (issue.type === 'max_length') return refusal('observation_too_large', path, issue.message);
  const last = issue.path?.at(-1);
  const disguised =
    (unknown || keys[0] === 'fields') &&
    last?.value !== undefined &&
    inspectJson(
      unknown ? { [String(last.key)]: last.value } : last.value,
      unknown ? keys.slice(0, -1) : keys,
      isMetadataKey,
    );
  if (disguised && disguised.code !== 'invalid_value') return disguised;
  if (keys[0] === 'schema_version') return refusal('unsupported_schema_version', path, 'must be 1');
  if (keys[0] === 'fields' && keys.length === 2 && unknown) return unknownKey(path);
  return refusal(
    keys[3] === 'value' && keys[0] === 'fields' ? 'invalid_value' : 'invalid_observation',
    path,
    issue.message,
  );
}

function digestOf(url: string): string | Fault {
  if (!isStorableText(url)) return refusal('invalid_url', 'url', 'holds NUL or a lone surrogate');
  try {
    return urlDigest(url);
  } catch (error) {
    if (error instanceof InvalidUrlError) return { code: 'invalid_url', message: error.message, path: 'url' };
    throw error;
  }
}

/**
 * Validates an envelope against the schema and the vocabulary, derives its identity, computes every hash and checks
 * its references. It never throws on bad input: the first fault comes back with a stable code and a path.
 */
export function parseObservation(input: unknown): ParseResult {
  const parsed = v.safeParse(observationSchema, input, QUIET_PARSE);
  if (!parsed.success) return fail(explain(parsed.issues[0]));
  const observation = parsed.output;
  const digest = digestOf(observation.url);
  if (typeof digest !== 'string') return fail(digest);

  // A strict object lets the names of Object.prototype pass.
  const inherited = Object.keys((input as Observation).fields).find((key) => !isPayloadKey(key));
  if (inherited) return fail(unknownKey(pathOf(['fields', inherited])));

  const fields: HashedField[] = [];
  const envelopeTime = observation.observed_at ? Date.parse(observation.observed_at) : undefined;
  let cites = false;
  for (const key of Object.keys(observation.fields) as PayloadKey[]) {
    const field = observation.fields[key];
    if (!field) continue;
    const { value, cleared, value_hash } = field.cell;
    if ((value === undefined) !== (cleared === true)) {
      return fail(refusal('invalid_observation', `fields.${key}.cell`, 'must have either value or cleared'));
    }
    const json = cleared ? CLEARED_JSON : JSON.stringify(value);
    const hash = sha256(json);
    if (value_hash !== undefined && value_hash.toLowerCase() !== hash) {
      return fail(refusal('hash_mismatch', `fields.${key}.cell.value_hash`, 'is not the hash of the canonical value'));
    }
    cites ||= field.evidence_ref_ids !== undefined;
    fields.push({ key, json, hash, observedAt: field.observed_at ? Date.parse(field.observed_at) : envelopeTime });
  }

  const supported = SUPPORT_LISTS.some((list) => observation[list]?.length);
  if (!supported && fields.length === 0) return fail(refusal('invalid_observation', 'fields', 'is empty'));
  const fault = supported || cites ? checkReferences(observation) : undefined;
  if (fault) return fail(fault);

  const supportJson = supported ? JSON.stringify(SUPPORT_LISTS.map((list) => observation[list])) : '';
  return { ok: true, observation, digest, language: normalizeLanguage(observation.language), fields, supportJson };
}
