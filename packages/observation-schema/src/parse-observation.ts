import { InvalidUrlError, normalizeLanguage, urlDigest } from '@jobcache/identity';
import {
  type Cell,
  digestCell,
  encodeCell,
  isMetadataKey,
  isStorableText,
  type PayloadKey,
} from '@jobcache/payload-vocabulary';
import type * as v from 'valibot';
import { checkReferences } from './check-references.js';
import { type Observation, safeParseEnvelope } from './envelope.js';
import { inspectJson } from './inspect-json.js';
import { type EnvelopeRefusalCode, issuePath, type Refusal, refusal } from './refusal.js';
import { SUPPORT_LISTS } from './support.js';

/** A field as the write path needs it. */
export interface HashedField {
  readonly key: PayloadKey;
  readonly hash: string;
  /** The canonical text. */
  readonly json: string;
  /** Roughly that of `json`, and never under a third of its size in UTF-8. */
  readonly length: number;
  /** Epoch milliseconds, as the sender claims. */
  readonly observedAt: number | undefined;
}

class HashedCell implements HashedField {
  readonly hash: string;
  readonly length: number;

  constructor(
    readonly key: PayloadKey,
    private readonly cell: Cell,
    readonly observedAt: number | undefined,
  ) {
    ({ hash: this.hash, length: this.length } = digestCell(cell));
  }

  /** It is made anew when a value moves, as most do not, and holding it burdens the collector. */
  get json(): string {
    return encodeCell(this.cell);
  }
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
  if (keys[0] === 'fields' && keys.length === 2 && unknown) {
    return refusal('unknown_payload_key', path, 'is not in the payload vocabulary');
  }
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
  const parsed = safeParseEnvelope(input);
  if (!parsed.success) return fail(explain(parsed.issues[0]));
  const observation = parsed.output;
  const digest = digestOf(observation.url);
  if (typeof digest !== 'string') return fail(digest);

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
    const observedAt = field.observed_at ? Date.parse(field.observed_at) : envelopeTime;
    const hashed = new HashedCell(key, value === undefined ? { cleared: true } : (field.cell as Cell), observedAt);
    if (value_hash !== undefined && value_hash.toLowerCase() !== hashed.hash) {
      return fail(refusal('hash_mismatch', `fields.${key}.cell.value_hash`, 'is not the hash of the canonical value'));
    }
    cites ||= field.evidence_ref_ids !== undefined;
    fields.push(hashed);
  }

  const supported = SUPPORT_LISTS.some((list) => observation[list]?.length);
  if (!supported && fields.length === 0) return fail(refusal('invalid_observation', 'fields', 'is empty'));
  const fault = supported || cites ? checkReferences(observation) : undefined;
  if (fault) return fail(fault);

  const supportJson = supported ? JSON.stringify(SUPPORT_LISTS.map((list) => observation[list])) : '';
  return { ok: true, observation, digest, language: normalizeLanguage(observation.language), fields, supportJson };
}
