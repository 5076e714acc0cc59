import {
  byKey,
  encodeAdState,
  encodeLightState,
  insertAbsentRows,
  insertRows,
  type LightState,
  type Queries,
  type Row,
  randomId,
  sql,
  updateRows,
} from '@jobcache/database';
import { saveTrust } from '@jobcache/devices';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { saveClosedLeases, saveTasks, wakeQueues } from '@jobcache/tasks';
import type { Batch } from './batch.js';

const STATE_COLUMNS = ['provenance', 'churn', 'last_observed_at', 'last_observer', 'commands'] as const;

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

function writeTasks(tx: Queries, { newTasks, changedTasks, closedTasks }: Batch): Promise<unknown> {
  const created = byKey(newTasks, (task) => task.task_id);
  const onlyClosed = [...closedTasks].filter((task) => !changedTasks.has(task));
  return tx.inOrder(
    (tx) =>
      created.length > 0 &&
      insertRows(tx, 'tasks', created)
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    (tx) => saveTasks(tx, [...changedTasks]),
    (tx) => saveClosedLeases(tx, onlyClosed),
  );
}

function writeStates(tx: Queries, { changedStates, newAds, payloads }: Batch): Promise<unknown> {
  const created: Row<'ad_state'>[] = [];
  const moved: Row<'ad_state'>[] = [];
  const confirmed: LightState[] = [];
  for (const [adId, state] of changedStates) {
    if (payloads.has(adId)) (newAds.has(adId) ? created : moved).push(encodeAdState(adId, state));
    else confirmed.push(encodeLightState(adId, state));
  }
  return tx.inOrder(
    (tx) => insertAbsentRows(tx, 'ad_state', created),
    (tx) => updateRows(tx, 'ad_state', moved, ['hashes', ...STATE_COLUMNS]),
    (tx) => updateRows(tx, 'ad_state', confirmed, STATE_COLUMNS),
  );
}

async function writePayloads(tx: Queries, { payloads }: Batch): Promise<void> {
  if (payloads.size === 0) return;
  const cells = Object.fromEntries(PAYLOAD_KEYS.map((key) => [key, sql.raw(`coalesce(excluded.${key}, ads.${key})`)]));
  await insertRows(
    tx,
    'ads',
    byKey(payloads.values(), (row) => row.ad_id),
  )
    .onConflict((conflict) => conflict.column('ad_id').doUpdateSet({ ...cells, updated_at: sql`excluded.updated_at` }))
    .execute();
}

async function writeDisputes(tx: Queries, { changedDisputes }: Batch): Promise<void> {
  if (changedDisputes.length === 0) return;
  const rows = changedDisputes.map((record) => ({ ...record, detail: JSON.stringify(record.detail) }));
  const closing = ['detail', 'closed_at', 'outcome', 'verifier'].map((column) => [
    column,
    sql.ref(`excluded.${column}`),
  ]);
  await insertRows(tx, 'disputes', rows)
    .onConflict((conflict) => conflict.column('dispute_id').doUpdateSet(Object.fromEntries(closing)))
    .execute();
}

/** One row for the whole commit, so that search and the reducer cost the write path next to nothing. */
export async function announceChanges({ kysely }: Queries, adIds: readonly string[], now: number): Promise<void> {
  if (adIds.length === 0) return;
  const ad_ids = JSON.stringify([...new Set(adIds)]);
  await kysely
    .insertInto('change_outbox')
    .values({ batch_id: randomId('', 12), ad_ids, created_at: now })
    .execute();
}

/** Set-based statements for the tables that changed, sent together in the order of the locks. */
export async function writeBatch(tx: Queries, batch: Batch): Promise<void> {
  if (batch.unreadClaims.length > 0) await readClaims(tx, batch);
  const [, , , , searchable] = await tx.inOrder(
    (tx) => writeTasks(tx, batch),
    (tx) => writeStates(tx, batch),
    (tx) => writePayloads(tx, batch),
    (tx) => batch.propagation.write(tx, batch.now),
    (tx) => batch.support.write(tx),
    (tx) => writeDisputes(tx, batch),
    (tx) => saveTrust(tx, [...batch.changedDevices.values()]),
    (tx) => announceChanges(tx, [...batch.payloads.keys()], batch.now),
    (tx) => wakeQueues(tx, batch.woken),
  );
  await announceChanges(
    tx,
    searchable.filter((adId) => !batch.payloads.has(adId)),
    batch.now,
  );
}
