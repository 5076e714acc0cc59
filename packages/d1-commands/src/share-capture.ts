import { adIdOf, roleIdOf } from '@jobcache/identity';
import {
  type ObservedFields,
  parseObservation,
  type Refusal,
  refusal,
  SUPPORT_LISTS,
  type Support,
  timestampSchema,
} from '@jobcache/observation-schema';
import { isStorableText, sha256 } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { type D1Binding, NOW } from './d1.js';
import { MAX_CAPTURE_AGE_DAYS, MAX_CAPTURE_AGE_MS, MAX_CLOCK_SKEW_MS, MAX_COMMAND_BYTES } from './limits.js';
import { publicUrl } from './public-url.js';

/** What a public page said, and when: an adapter's fragment with a time. Nothing that a user typed belongs in it. */
export interface Capture extends Support {
  url: string;
  language?: string | null;
  /** ISO 8601, with a zone. */
  captured_at: string;
  fields: ObservedFields;
}

export interface Shared<Statement> {
  shared: true;
  /** Goes into the caller's batch directly after the private write. */
  statement: Statement;
  command_id: string;
  ad_id: string;
  role_id: string;
}

export interface NotShared {
  shared: false;
  reason: Refusal;
}

const COMMAND_ID_LENGTH = 32;

/**
 * `changes()` counts the rows of the statement before this one, so a private write that missed enqueues nothing.
 * The sequence never falls behind the clock: a database that is restored to an earlier state would otherwise give
 * out numbers again that JobCache has seen, and its new commands would pass for old ones.
 */
const ENQUEUE = `
  INSERT INTO jobcache_commands (sequence, command_id, kind, observation)
  SELECT max(${NOW}, 1 + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'jobcache_commands'), 0)),
    ?, 'submit_observation', ?
  WHERE changes() > 0
  ON CONFLICT DO NOTHING`;

const notShared = (reason: Refusal): NotShared => ({ shared: false, reason });

function captureTime({ captured_at }: Capture, now: number): string | Refusal {
  if (!v.is(timestampSchema, captured_at)) {
    return refusal('invalid_capture', 'captured_at', 'is not an ISO 8601 time with a zone');
  }
  const time = Date.parse(captured_at);
  if (time < now - MAX_CAPTURE_AGE_MS) {
    return refusal('capture_too_old', 'captured_at', `is more than ${MAX_CAPTURE_AGE_DAYS} days ago`);
  }
  if (time > now + MAX_CLOCK_SKEW_MS) return refusal('capture_in_future', 'captured_at', 'is more than a day ahead');
  return new Date(time).toISOString();
}

function commandOf(capture: Capture, now: number): { json: string; ad_id: string; role_id: string } | Refusal {
  if (typeof capture?.url !== 'string') return refusal('invalid_capture', 'url', 'must be a string');
  if (!isStorableText(capture.url)) return refusal('invalid_url', 'url', 'holds NUL or a lone surrogate');
  const url = publicUrl(capture.url);
  if (typeof url !== 'string') return url;
  const observed_at = captureTime(capture, now);
  if (typeof observed_at !== 'string') return observed_at;

  // Only what is named here is copied, whatever else the caller's object holds.
  const { language, fields } = capture;
  const support = Object.fromEntries(SUPPORT_LISTS.map((list) => [list, capture[list]]));
  const parsed = parseObservation({ schema_version: 1, url, language, observed_at, fields, ...support });
  if (!parsed.ok) return parsed.error;
  // A tag's region is the user's setting as often as the page's.
  const json = JSON.stringify({ ...parsed.observation, language: parsed.language });
  if (new TextEncoder().encode(json).length > MAX_COMMAND_BYTES) {
    return refusal('observation_too_large', 'fields', `holds more than ${MAX_COMMAND_BYTES} bytes`);
  }
  return { json, ad_id: adIdOf(parsed.digest, parsed.language), role_id: roleIdOf(parsed.digest) };
}

/**
 * Gives the statement that enqueues a capture for JobCache, or the reason why the capture is not shared. No capture
 * makes this throw or makes the statement fail, so the private write never depends on it.
 *
 * Put the statement directly after the private write in one `d1.batch()`. It enqueues only if that write changed a row.
 */
export function shareCapture<Statement>(
  d1: D1Binding<Statement>,
  capture: Capture,
  now: number = Date.now(),
): Shared<Statement> | NotShared {
  let command: ReturnType<typeof commandOf>;
  try {
    command = commandOf(capture, now);
  } catch {
    // Such as a BigInt in an annotation. The error's own message might quote the capture.
    return notShared(refusal('invalid_capture', '', 'is not plain JSON data'));
  }
  if ('code' in command) return notShared(command);
  const { json, ad_id, role_id } = command;
  const command_id = sha256(json).slice(0, COMMAND_ID_LENGTH);
  return { shared: true, statement: d1.prepare(ENQUEUE).bind(command_id, json), command_id, ad_id, role_id };
}
