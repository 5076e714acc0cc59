import { isPrivateKey, sha256 } from '@jobcache/payload-vocabulary';
import type { Observation } from './envelope.js';
import { inspectJson } from './inspect-json.js';
import { type EnvelopeRefusalCode, type Refusal, refusal } from './refusal.js';
import { SUPPORT_LISTS, type Support } from './support.js';

export const MAX_ANNOTATION_LENGTH = 8_000;

type Fault = Refusal<EnvelopeRefusalCode>;

interface Referrer {
  object_ref_id?: string;
  chunk_ref_id?: string;
  search_chunk_id?: string;
  evidence_ref_ids?: string[];
}

const TARGETS = [
  ['object_ref_id', 'object_refs'],
  ['chunk_ref_id', 'chunk_refs'],
  ['search_chunk_id', 'search_chunks'],
  ['evidence_ref_ids', 'evidence_refs'],
] as const;

function* idFaults(observation: Observation): Generator<Fault> {
  const ids = new Map<keyof Support, Set<string>>();
  const referrers: [string, Referrer][] = Object.entries(observation.fields).map(([key, field]) => [
    `fields.${key}`,
    field ?? {},
  ]);
  for (const list of SUPPORT_LISTS) {
    const seen = new Set<string>();
    ids.set(list, seen);
    for (const [index, record] of (observation[list] ?? []).entries()) {
      if (seen.has(record.id)) yield refusal('duplicate_reference', `${list}.${index}.id`, `is used twice in ${list}`);
      seen.add(record.id);
      referrers.push([`${list}.${index}`, record as Referrer]);
    }
  }
  for (const [path, referrer] of referrers) {
    for (const [key, list] of TARGETS) {
      const cited = referrer[key];
      if (cited === undefined) continue;
      const missing = (Array.isArray(cited) ? cited : [cited]).findIndex((id) => !ids.get(list)?.has(id));
      if (missing < 0) continue;
      const at = Array.isArray(cited) ? `${path}.${key}.${missing}` : `${path}.${key}`;
      yield refusal('dangling_reference', at, `names nothing in ${list}`);
    }
  }
}

function* contentFaults({ object_refs, chunk_refs, search_chunks, annotations }: Support): Generator<Fault> {
  for (const [index, chunk] of chunk_refs?.entries() ?? []) {
    if (!chunk.sha256) continue;
    const actual = chunk.text ? sha256(chunk.text) : object_refs?.find(({ id }) => id === chunk.object_ref_id)?.sha256;
    if (chunk.sha256 !== actual)
      yield refusal('hash_mismatch', `chunk_refs.${index}.sha256`, "is not the chunk's hash");
  }
  for (const [index, chunk] of search_chunks?.entries() ?? []) {
    if (chunk.text ?? chunk_refs?.find(({ id }) => id === chunk.chunk_ref_id)?.text) continue;
    yield refusal('invalid_observation', `search_chunks.${index}.text`, 'is needed, as its chunk has no inline text');
  }
  for (const [index, { value }] of annotations?.entries() ?? []) {
    const fault = inspectJson(value, ['annotations', index, 'value'], isPrivateKey);
    if (fault) yield fault;
    else if (JSON.stringify(value ?? null).length > MAX_ANNOTATION_LENGTH) {
      yield refusal(
        'observation_too_large',
        `annotations.${index}.value`,
        `is over ${MAX_ANNOTATION_LENGTH} characters`,
      );
    }
  }
}

/** A record's `kind` says what it holds, as a key does. */
function* privateRecords(support: Support): Generator<Fault> {
  for (const list of ['annotations', 'evidence_refs'] as const) {
    const index = support[list]?.findIndex(({ kind }) => kind.split(/[.:/]/).some(isPrivateKey)) ?? -1;
    if (index >= 0) yield refusal('metadata_in_payload', `${list}.${index}.kind`, "names a workspace's private state");
  }
}

/** Ids mean something only inside their envelope, so each must be unique there and each reference must land. */
export function checkReferences(observation: Observation): Fault | undefined {
  const [fault] = idFaults(observation);
  return fault ?? privateRecords(observation).next().value ?? contentFaults(observation).next().value;
}
