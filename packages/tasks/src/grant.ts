import {
  columnsOf,
  type DisputeRecord,
  decodeDispute,
  decodeFields,
  insertRows,
  isoTime,
  type Queries,
  randomId,
  updateRows,
} from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { discreditedAmong } from '@jobcache/devices/internal';
import {
  type Lease,
  MINUTE,
  parseAdapterKey,
  type Snapshot,
  shortHash,
  type TaskKind,
  type Verification,
} from '@jobcache/observation-schema';
import { CLEARED_JSON, sha256 } from '@jobcache/payload-vocabulary';
import { type AdState, isClearable, nextChurn, nextRefreshAt } from '@jobcache/trust';
import { readPolicies } from './source-policy.js';
import { leaseIdOf, type TaskRow } from './task.js';

export const LEASE_MS = 2 * MINUTE;

const CLEARED_HASH = sha256(CLEARED_JSON);

export const GRANTABLE_COLUMNS = [
  'task_id',
  'kind',
  'adapter',
  'url',
  'fetch_url',
  'language',
  'ad_id',
  'source_id',
  'lease_seq',
] as const;

/** A locked task that is free to lease, with its turn at the host, or null if it needs no fetch. */
export interface Grantable {
  task: Pick<TaskRow, (typeof GRANTABLE_COLUMNS)[number]>;
  /** The device's adapter, if that is a newer version than the task's. */
  adapter?: string;
  turn: number | null;
  /** Whether an Observation leads to another look later on. */
  refreshes: boolean;
}

type Known = Pick<AdState, 'churn' | 'fields'>;

/** Bounded by the vocabulary: one short hash for each field, and never a value. */
function snapshotOf(
  { fields }: Known,
  adapter: string,
  verification: Verification | undefined,
  discredited: ReadonlySet<string>,
): Snapshot {
  const snapshot: Snapshot = { hashes: {}, clearable: [] };
  for (const [key, { hash, provenance }] of fields) {
    snapshot.hashes[key] = shortHash(hash);
    const given = hash !== CLEARED_HASH && isClearable(provenance, adapter, (id) => discredited.has(id));
    // Where one side says that the page lacks the field, the verifier must be able to say so too.
    const denied = verification?.fields.find(({ field }) => field === key)?.expected_hashes.includes(CLEARED_HASH);
    if ((given || denied) && key !== 'listing_status') snapshot.clearable.push(key);
  }
  return snapshot;
}

function verificationOf({ ad_id, source_id, url, detail: { round, fields } }: DisputeRecord): Verification {
  return {
    source_id,
    url,
    ad_id,
    round,
    fields: fields.map(({ field, claims }) => ({ field, expected_hashes: claims.map((claim) => claim.hash) })),
    evidence_question: `What does the posting say now for ${fields.map(({ field }) => field).join(', ')}, and where does it say so?`,
  };
}

async function readKnown({ kysely, seam }: Queries, adIds: string[]): Promise<Map<string | null, Known>> {
  if (adIds.length === 0) return new Map();
  const rows = await kysely
    .selectFrom('ad_state')
    .select(['ad_id', seam.hex('hashes').as('hashes'), 'provenance', 'churn'])
    .where(seam.anyOf('ad_id', adIds))
    .execute();
  return new Map(rows.map((row) => [row.ad_id, { churn: row.churn, fields: decodeFields(row) }]));
}

/** The devices that stand behind values which these leases could clear only if those devices' word is void. */
function backersInDoubt(grantables: readonly Grantable[], known: ReadonlyMap<string | null, Known>): string[] {
  const backers = new Set<string>();
  for (const { task, adapter = task.adapter } of grantables) {
    for (const { provenance } of known.get(task.ad_id)?.fields.values() ?? []) {
      if (!isClearable(provenance, adapter, () => false))
        backers.add(provenance.writer).add(provenance.confirmer ?? '');
    }
  }
  return [...backers];
}

async function readVerifications({ kysely, seam }: Queries, taskIds: string[]): Promise<Map<string, Verification>> {
  if (taskIds.length === 0) return new Map();
  const rows = await kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where(seam.anyOf('dispute_id', taskIds))
    .execute();
  return new Map(rows.map((row) => [row.dispute_id, verificationOf(decodeDispute(row))]));
}

export async function grantLeases(
  tx: Queries,
  holder: Holder,
  grantables: readonly Grantable[],
  now: number,
): Promise<Lease[]> {
  return (await grantToAll(tx, [{ holder, grantables }], now)).flat();
}

/**
 * Leases each holder its tasks. One grant row stands for all of a holder's until they expire, which spares each task an
 * entry in an index of expiry times.
 */
export async function grantToAll(
  tx: Queries,
  grants: readonly { holder: Holder; grantables: readonly Grantable[] }[],
  now: number,
): Promise<Lease[][]> {
  const grantables = grants.flatMap((grant) => grant.grantables);
  if (grantables.length === 0) return grants.map(() => []);
  const tasks = grantables.map(({ task }) => task);
  const [known, verifications, policyOf] = await Promise.all([
    readKnown(
      tx,
      tasks.flatMap((task) => task.ad_id ?? []),
    ),
    readVerifications(
      tx,
      tasks.filter((task) => task.kind === 'verify-observation').map((task) => task.task_id),
    ),
    readPolicies(
      tx,
      tasks.map((task) => task.source_id),
    ),
  ]);
  const discredited = await discreditedAmong(tx, backersInDoubt(grantables, known));

  const times = new Map<number, string>();
  const timeOf = (time: number): string => times.get(time) ?? (times.set(time, isoTime(time)).get(time) as string);
  const grant = (holder: Holder, { task, adapter = task.adapter, turn, refreshes }: Grantable) => {
    const state = known.get(task.ad_id);
    const confirmed = state && { fields: state.fields, churn: nextChurn(state.churn, false) };
    const not_before = turn ?? now;
    const row = {
      task_id: task.task_id,
      lease_seq: task.lease_seq + 1,
      lease_device: holder.device_id,
      lease_session: holder.session_id,
      lease_version: adapter === task.adapter ? null : parseAdapterKey(adapter).version,
      leased_at: now,
      not_before,
      expires_at: not_before + LEASE_MS,
      due_at: refreshes ? nextRefreshAt(confirmed, now, policyOf(task.source_id).refresh_ms) : null,
    };
    const lease: Lease = {
      lease_id: leaseIdOf(row),
      kind: task.kind as TaskKind,
      url: task.url,
      company: policyOf(task.source_id).company,
      fetch_url: task.fetch_url ?? undefined,
      language: task.language ?? undefined,
      adapter: parseAdapterKey(adapter),
      needs_fetch: turn !== null,
      not_before: timeOf(not_before),
      expires_at: timeOf(row.expires_at),
      ad_id: task.ad_id ?? undefined,
      snapshot: state && snapshotOf(state, adapter, verifications.get(task.task_id), discredited),
      verification: verifications.get(task.task_id),
    };
    return { row, lease };
  };
  const granted = grants.map(({ holder, grantables }) => grantables.map((grantable) => grant(holder, grantable)));
  const rows = granted.flat().map(({ row }) => row);
  const grantRows = granted.flatMap((own) => {
    const device_id = own[0]?.row.lease_device;
    if (!device_id) return [];
    return {
      grant_id: randomId(`${device_id}_`, 8),
      device_id,
      granted_at: now,
      check_at: Math.min(...own.map(({ row }) => row.expires_at)),
      task_ids: JSON.stringify(own.map(({ row }) => row.task_id)),
    };
  });

  await tx.inOrder(
    (tx) =>
      updateRows(tx, 'tasks', rows, [
        'lease_seq',
        'lease_device',
        'lease_session',
        'lease_version',
        'leased_at',
        'not_before',
        'expires_at',
        'due_at',
      ]),
    (tx) => insertRows(tx, 'lease_grants', grantRows).execute(),
  );
  return granted.map((own) => own.map(({ lease }) => lease));
}
