import { DEVICE_REVOKED } from '@jobcache/devices/internal';
import { adIdOf, parseAdId, roleIdOf } from '@jobcache/identity';
import {
  adapterKey,
  type Outcome,
  type ParsedObservation,
  type Refusal,
  type SubmitResult,
  VALUES_NEEDED,
} from '@jobcache/observation-schema';
import { statusOfHash } from '@jobcache/payload-vocabulary';
import {
  checkAdapter,
  checkLease,
  digestOfTask,
  leasedAdapterOf,
  leaseRefusal,
  parseLeaseId,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { IMPORT, type Observer, REPLAY, type TrustEvent } from '@jobcache/trust';
import type { Batch } from './batch.js';
import { stillStands } from './confirmations.js';
import { envelopeHash, findReceipt } from './receipts.js';
import {
  type CommandProvenance,
  exceeds,
  type LeaseProvenance,
  refused,
  type Submission,
  tooLarge,
} from './submission.js';

/** What a refusal costs a device. Being late, or meeting an oversized page, costs nothing. */
const PENALTIES: Readonly<Record<string, TrustEvent | undefined>> = {
  invalid_observation: { kind: 'schema_drift' },
  unsupported_schema_version: { kind: 'schema_drift' },
  invalid_url: { kind: 'schema_drift' },
  unknown_payload_key: { kind: 'schema_drift' },
  invalid_value: { kind: 'schema_drift' },
  duplicate_reference: { kind: 'schema_drift' },
  dangling_reference: { kind: 'schema_drift' },
  metadata_in_payload: { kind: 'violation' },
  hash_mismatch: { kind: 'violation' },
  lease_not_yours: { kind: 'violation' },
  lease_url_mismatch: { kind: 'violation' },
  adapter_mismatch: { kind: 'violation' },
};

export interface Ad {
  ad_id: string;
  role_id: string;
  language: string;
}

/** An Observation that may be applied, and what its provenance allows. */
export interface Admitted {
  parsed: ParsedObservation;
  ad: Ad;
  observer: Observer;
  /** The span in which its fields can have been observed. */
  earliest: number;
  latest: number;
  /** Absent for an import. */
  task?: TaskRow;
  command?: CommandProvenance;
}

export function isClosure({ fields }: ParsedObservation): boolean {
  return fields.length === 1 && fields[0]?.key === 'listing_status' && statusOfHash(fields[0].hash) !== 'open';
}

function adIn(digest: string, language: string): Ad {
  return { ad_id: adIdOf(digest, language), role_id: roleIdOf(digest), language };
}

/** A page that is gone has no language to read, so a closure takes its lease's. */
export function adOf(parsed: ParsedObservation, task: TaskRow | undefined): Ad {
  const leased = task?.ad_id && isClosure(parsed) ? parseAdId(task.ad_id)?.language : undefined;
  return adIn(parsed.digest, leased ?? parsed.language);
}

export function accepted({ ad_id, role_id }: Ad, outcome: Outcome): SubmitResult {
  return { status: 'accepted', ad_id, role_id, outcome };
}

function repeated(batch: Batch, ad: Ad, outcome: Outcome): SubmitResult {
  const result = accepted(ad, outcome);
  batch.repeats.add(result);
  return result;
}

function checkPolicy(batch: Batch, task: TaskRow, parsed: ParsedObservation): Refusal | undefined {
  if (task.kind === 'discover')
    return { code: 'lease_kind_mismatch', message: 'A discover lease writes no payload', path: 'lease_id' };
  if (parsed.digest !== digestOfTask(task))
    return { code: 'lease_url_mismatch', message: 'The lease is for another URL', path: 'url' };
  const { adapter } = parsed.observation;
  const leased = leasedAdapterOf(task);
  if (adapter && !task.held_for && adapterKey(adapter) !== leased) {
    return { code: 'adapter_mismatch', message: `The lease names the adapter ${leased}`, path: 'adapter' };
  }
  const policy = batch.reads.policyOf(task.source_id);
  return exceeds(parsed, policy.max_observation_bytes)
    ? tooLarge(policy.max_observation_bytes)
    : checkAdapter(policy, leased);
}

function admitLease(
  batch: Batch,
  provenance: LeaseProvenance,
  { parsed, confirmation }: Submission,
): Admitted | SubmitResult {
  const { device_id } = provenance;
  const device = batch.reads.devices.get(device_id);
  if (!device) return refused({ code: 'unknown_device', message: 'No device has this id', path: 'device_id' });
  if (device.revoked_at !== null) return refused(DEVICE_REVOKED);

  const ref = parseLeaseId(provenance.lease_id);
  const task = batch.reads.tasks.get(ref.task_id);
  const refuse = (error: Refusal): SubmitResult => {
    const penalty = PENALTIES[error.code];
    if (penalty && task?.held_for !== device_id) batch.score(device_id, penalty);
    return refused(error);
  };
  if (!parsed.ok) return refuse(parsed.error);
  if (!task) return refuse(leaseRefusal('unknown_lease'));

  const inactive = checkLease(task, ref, provenance, batch.now);
  if (inactive) {
    const receipt = findReceipt(task, ref.lease_seq);
    if (!receipt) return refuse(inactive);
    if (receipt.envelope !== envelopeHash(device_id, parsed)) return refuse(leaseRefusal('lease_closed'));
    return repeated(batch, adIn(parsed.digest, receipt.language), receipt.outcome);
  }
  const outsidePolicy = checkPolicy(batch, task, parsed);
  if (outsidePolicy) return refuse(outsidePolicy);

  const ad = adOf(parsed, task);
  if (confirmation && !stillStands(parsed, batch.reads.states.get(ad.ad_id))) return refuse(VALUES_NEEDED);

  const observer = { id: device_id, adapter: task.held_for ? REPLAY : leasedAdapterOf(task) };
  const earliest = task.held_for ? 0 : (task.leased_at ?? 0);
  return { parsed, ad, observer, earliest, latest: batch.now, task };
}

function admitCommand(batch: Batch, command: CommandProvenance, { parsed }: Submission): Admitted | SubmitResult {
  if (!parsed.ok) return refused(parsed.error);
  const { queue, sequence, created_at } = command;
  if (
    !/^[\w.:-]{1,100}$/.test(queue) ||
    !Number.isSafeInteger(sequence) ||
    sequence < 1 ||
    !Number.isSafeInteger(created_at)
  ) {
    return refused({
      code: 'invalid_provenance',
      message: 'A command needs a queue, a sequence and a time',
      path: 'provenance',
    });
  }
  const { username, password } = new URL(parsed.observation.url.trim());
  if (username || password) return refused({ code: 'invalid_url', message: 'The URL holds credentials', path: 'url' });

  const ad = adOf(parsed, undefined);
  const applied = Number(batch.reads.states.get(ad.ad_id)?.commands?.[queue]);
  if (sequence === applied) return repeated(batch, ad, 'repeated');
  if (sequence < applied) {
    return refused({
      code: 'command_superseded',
      message: 'A later command for this ad has been applied',
      path: 'provenance.sequence',
    });
  }
  return {
    parsed,
    ad,
    observer: { id: IMPORT, adapter: IMPORT },
    earliest: 0,
    latest: Math.min(created_at, batch.now),
    command,
  };
}

/** Admits the Observation, or gives its result at once: a refusal, or what the same Observation got before. */
export function checkProvenance(batch: Batch, submission: Submission): Admitted | SubmitResult {
  const { provenance } = submission;
  return provenance.kind === 'lease'
    ? admitLease(batch, provenance, submission)
    : admitCommand(batch, provenance, submission);
}
