/* What became of a dispute's verification, and what holds it up. */
import { columnsOf, type Database, type DisputeRecord } from '@jobcache/database';
import { listLiveDevices } from '@jobcache/devices/internal';
import type { Hold, Task } from '@jobcache/observation-schema';
import { encodeCell, hashCell, type PayloadKey } from '@jobcache/payload-vocabulary';
import { readHistory } from '@jobcache/reads';
import { readHolds } from '@jobcache/sources';
import { canTake, describeTask, fetchHostOf } from '@jobcache/tasks/internal';
import { type DisputedField, partiesOf } from '@jobcache/trust';

export interface Progress {
  task: Task;
  reader: string | null;
  source_paused: boolean;
  hold: Hold | undefined;
  /** Whether a live device that is no party has the adapter. */
  has_verifier: boolean;
}

export async function readProgress(database: Database, dispute: DisputeRecord): Promise<Progress | undefined> {
  const { kysely, now } = database;
  const row = await kysely
    .selectFrom('tasks')
    .select(columnsOf('tasks'))
    .where('task_id', '=', dispute.dispute_id)
    .executeTakeFirst();
  if (!row) return undefined;
  const [source, holds, live] = await Promise.all([
    kysely
      .selectFrom('sources')
      .select('paused_at')
      .where('source_id', '=', row.source_id ?? '')
      .executeTakeFirst(),
    readHolds(database, now()),
    listLiveDevices(database, now()),
  ]);
  const parties = partiesOf(dispute.detail);
  return {
    task: describeTask(row, now()),
    reader: row.lease_device,
    source_paused: Boolean(source?.paused_at),
    hold: holds.find(({ host }) => host === fetchHostOf(row)),
    has_verifier: live.some(
      ({ device_id, adapters }) => !parties.includes(device_id) && canTake(adapters, row.adapter),
    ),
  };
}

/** Whether `later` is the round that the verifier of `earlier` opened by giving a third value. */
export function follows(later: DisputeRecord, earlier: DisputeRecord): boolean {
  const answered = ({ field, claims }: DisputedField): boolean =>
    earlier.detail.fields.some((was) => was.field === field && was.verified_hash === claims.at(-1)?.hash);
  return (
    later.detail.round === earlier.detail.round + 1 &&
    later.opened_at === earlier.closed_at &&
    later.detail.fields.every(answered)
  );
}

export const hasThirdValue = ({ claims, verified_hash }: DisputedField): boolean =>
  verified_hash !== undefined && claims.every(({ hash }) => hash !== verified_hash);

/** A dispute keeps only the hash of a verifier's value. The cell was written, so the ad's history has it. */
export async function findCell(
  database: Database,
  adId: string,
  field: PayloadKey,
  hash: string,
): Promise<string | undefined> {
  const history = await readHistory(database, adId, { field });
  const cell = history?.changes
    .flatMap(({ after, before }) => [after, before])
    .find((cell) => cell && hashCell(field, cell) === hash);
  return cell ? encodeCell(cell) : undefined;
}
