import {
  columnsOf,
  type DisputeRecord,
  decodeAdState,
  decodeDispute,
  type Queries,
  selectAdState,
} from '@jobcache/database';
import { lockDevices } from '@jobcache/devices/internal';
import type { TaskRow } from '@jobcache/tasks/internal';
import { type AdState, partiesOf } from '@jobcache/trust';
import type { Reads } from './batch.js';

export async function readDisputes(
  { kysely, seam }: Queries,
  tasks: Iterable<TaskRow>,
): Promise<Map<string, DisputeRecord>> {
  const ids = [...tasks].filter((task) => task.kind === 'verify-observation').map((task) => task.task_id);
  if (ids.length === 0) return new Map();
  const rows = await kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where(seam.anyOf('dispute_id', ids))
    .execute();
  return new Map(rows.map((row) => [row.dispute_id, decodeDispute(row)]));
}

async function lockStates(tx: Queries, adIds: readonly string[]): Promise<Map<string, AdState>> {
  if (adIds.length === 0) return new Map();
  const rows = await tx.seam.lock(selectAdState(tx, adIds), 'ad_state').execute();
  return new Map(rows.map((row) => [row.ad_id, decodeAdState(row)]));
}

/** After the tasks: the ads, then the devices. Roles, support records and queues follow when they are written. */
export async function lockAdsAndDevices(
  tx: Queries,
  disputes: Map<string, DisputeRecord>,
  adIds: readonly string[],
  deviceIds: readonly string[],
): Promise<Pick<Reads, 'states' | 'devices'>> {
  const open = [...disputes.values()];
  const parties = open.flatMap(({ detail }) => [
    ...partiesOf(detail),
    ...(detail.penalty ? [detail.penalty.device_id] : []),
  ]);
  const [states, devices] = await tx.inOrder(
    (tx) => lockStates(tx, [...new Set([...adIds, ...open.map((dispute) => dispute.ad_id)])]),
    (tx) => lockDevices(tx, [...new Set([...deviceIds, ...parties])]),
  );
  return { states, devices: new Map(devices.map((device) => [device.device_id, device])) };
}
