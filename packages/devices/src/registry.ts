import { columnsOf, type Database, isoTime, type Queries, type Row, randomId, updateRows } from '@jobcache/database';
import { type Device, parseOrRefuse, RefusedError, registerRequestSchema } from '@jobcache/observation-schema';
import { type DeviceTrust, INITIAL_TRUST } from '@jobcache/trust';
import { newToken, storeToken, tokenRow } from './tokens.js';

export type DeviceRow = Row<'devices'>;

const TRUST_COLUMNS = Object.keys(INITIAL_TRUST) as (keyof DeviceTrust)[];

function describe({ last_refusal_at: _, ...row }: DeviceRow): Device {
  return {
    ...row,
    last_observed_at: isoTime(row.last_observed_at),
    last_conflict_at: isoTime(row.last_conflict_at),
    suspended_until: isoTime(row.suspended_until),
    created_at: isoTime(row.created_at),
    revoked_at: isoTime(row.revoked_at),
  };
}

/** A device that exists already stays as it is. */
export async function insertDevice(
  { kysely }: Queries,
  identity: Pick<DeviceRow, 'device_id' | 'name' | 'created_at'>,
): Promise<void> {
  await kysely
    .insertInto('devices')
    .values({ ...identity, ...INITIAL_TRUST, revoked_at: null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The token is returned this once. */
export async function registerDevice(
  database: Database,
  request: { name: string },
): Promise<{ device_id: string; token: string }> {
  const { name } = parseOrRefuse(registerRequestSchema, request);
  const identity = { device_id: randomId('dev_', 6), name, created_at: database.now() };
  const token = newToken('device');
  await database.transaction(async (tx) => {
    await insertDevice(tx, identity);
    await storeToken(tx, tokenRow(token, { ...identity, kind: 'device' }));
  });
  return { device_id: identity.device_id, token };
}

export async function getDevice({ kysely }: Queries, deviceId: string): Promise<Device> {
  const row = await kysely
    .selectFrom('devices')
    .select(columnsOf('devices'))
    .where('device_id', '=', deviceId)
    .executeTakeFirst();
  if (!row) throw new RefusedError('unknown_device', 'No device has this id', 'device_id');
  return describe(row);
}

export async function listDevices({ kysely }: Queries): Promise<Device[]> {
  const rows = await kysely
    .selectFrom('devices')
    .select(columnsOf('devices'))
    .orderBy('created_at')
    .orderBy('device_id')
    .execute();
  return rows.map(describe);
}

/** No Observation of the device commits after this. Its leases run out, and the values that it wrote stay. */
export function revokeDevice(database: Database, deviceId: string): Promise<Device> {
  return database.transaction(async (tx) => {
    const revoked_at = database.now();
    const { kysely } = tx;
    await kysely
      .updateTable('devices')
      .set({ revoked_at })
      .where('device_id', '=', deviceId)
      .where('revoked_at', 'is', null)
      .execute();
    await kysely
      .updateTable('tokens')
      .set({ revoked_at })
      .where('device_id', '=', deviceId)
      .where('revoked_at', 'is', null)
      .execute();
    return getDevice(tx, deviceId);
  });
}

export async function lockDevices({ kysely, seam }: Queries, deviceIds: readonly string[]): Promise<DeviceRow[]> {
  if (deviceIds.length === 0) return [];
  const query = kysely.selectFrom('devices').select(columnsOf('devices')).where(seam.anyOf('device_id', deviceIds));
  return seam.lock(query.orderBy('device_id'), 'devices').execute();
}

/** One update for each device, however many events moved it. */
export function saveTrust(tx: Queries, devices: readonly DeviceRow[]): Promise<void> {
  return updateRows(tx, 'devices', devices, TRUST_COLUMNS);
}
