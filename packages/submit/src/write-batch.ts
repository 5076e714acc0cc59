import {
  encodeAdState,
  encodeDispute,
  encodeLightState,
  insertAbsentRows,
  type LightState,
  type Queries,
  type Row,
  updateRows,
  upsertRows,
} from '@jobcache/database';
import { saveTrust } from '@jobcache/devices/internal';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { insertTasks, saveClosedLeases, saveTasks, wakeQueues } from '@jobcache/tasks/internal';
import type { Batch } from './batch.js';
import { eraseAds } from './erase-ads.js';
import { announceChanges } from './outbox.js';

const STATE_COLUMNS = [
  'provenance',
  'churn',
  'last_observed_at',
  'last_observer',
  'commands',
  'taken_down',
  'superseded_by',
  'lapsed',
] as const;

/** The only read of payload on the write path, and only for a conflict. */
async function readClaims({ kysely, seam }: Queries, { unreadClaims }: Batch): Promise<void> {
  const rows = await kysely
    .selectFrom('ads')
    .select(['ad_id', ...PAYLOAD_KEYS])
    .where(
      seam.anyOf(
        'ad_id',
        unreadClaims.map(({ ad_id }) => ad_id),
      ),
    )
    .execute();
  const ads = new Map(rows.map((row) => [row.ad_id, row]));
  for (const { ad_id, field, claim } of unreadClaims) claim.cell = ads.get(ad_id)?.[field] ?? undefined;
}

function writeTasks(tx: Queries, { newTasks, changedTasks, closedTasks, reads }: Batch): Promise<unknown> {
  const onlyClosed = [...closedTasks].filter((task) => !changedTasks.has(task));
  return tx.inOrder(
    (tx) => insertTasks(tx, newTasks),
    (tx) =>
      saveTasks(
        tx,
        [...changedTasks].filter((task) => !reads.busy?.has(task)),
      ),
    (tx) => saveClosedLeases(tx, onlyClosed),
  );
}

function writeStates(tx: Queries, { changedStates, newAds, payloads, erased }: Batch): Promise<unknown> {
  const created: Row<'ad_state'>[] = [];
  const moved: Row<'ad_state'>[] = [];
  const confirmed: LightState[] = [];
  for (const [adId, state] of changedStates) {
    if (payloads.has(adId) || erased.has(adId)) (newAds.has(adId) ? created : moved).push(encodeAdState(adId, state));
    else confirmed.push(encodeLightState(adId, state));
  }
  return tx.inOrder(
    (tx) => insertAbsentRows(tx, 'ad_state', created),
    (tx) => updateRows(tx, 'ad_state', moved, ['hashes', ...STATE_COLUMNS]),
    (tx) => updateRows(tx, 'ad_state', confirmed, STATE_COLUMNS),
  );
}

function writePayloads(tx: Queries, { payloads }: Batch): Promise<void> {
  return upsertRows(tx, 'ads', payloads.values(), {
    key: ['ad_id'],
    set: ['updated_at', ...PAYLOAD_KEYS],
    sparse: true,
  });
}

function writeDisputes(tx: Queries, { changedDisputes }: Batch): Promise<void> {
  const closing = ['detail', 'closed_at', 'outcome', 'verifier'] as const;
  return upsertRows(tx, 'disputes', changedDisputes.map(encodeDispute), { key: ['dispute_id'], set: closing });
}

/** Set-based statements for the tables that changed, sent together in the order of the locks. */
export async function writeBatch(tx: Queries, batch: Batch): Promise<void> {
  await Promise.all([batch.unreadClaims.length > 0 && readClaims(tx, batch), batch.history.number(tx)]);
  const [, , , , , searchable] = await tx.inOrder(
    (tx) => writeTasks(tx, batch),
    (tx) => writeStates(tx, batch),
    (tx) => batch.history.write(tx),
    (tx) => writePayloads(tx, batch),
    (tx) => batch.propagation.write(tx, batch.now),
    (tx) => batch.support.write(tx),
    (tx) => writeDisputes(tx, batch),
    (tx) => saveTrust(tx, [...batch.changedDevices.values()]),
    (tx) => announceChanges(tx, [...batch.payloads.keys(), ...batch.erased, ...batch.announced], batch.now),
    (tx) => wakeQueues(tx, batch.woken),
  );
  await eraseAds(tx, [...batch.erased], batch.now);
  await announceChanges(
    tx,
    searchable.filter((adId) => !batch.payloads.has(adId)),
    batch.now,
  );
}
