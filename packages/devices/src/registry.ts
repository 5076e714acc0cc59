import { columnsOf, type Database, isoTime, type Queries, type Row, randomId, updateRows } from '@jobcache/database';
import {
  type Device,
  parseOrRefuse,
  REPLAY_DEVICE_PREFIX,
  RefusedError,
  registerRequestSchema,
} from '@jobcache/observation-schema';
import { applyTrustEvent, type DeviceTrust, INITIAL_TRUST, isDiscredited } from '@jobcache/trust';
import { newToken, storeToken, tokenRow } from './tokens.js';

export type DeviceRow = Row<'devices'>;

const TRUST_COLUMNS = Object.keys(INITIAL_TRUST) as (keyof DeviceTrust)[];

function describe({ last_refusal_at: _, incidents: _incidents, undo_after: _undo, ...row }: DeviceRow): Device {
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

/** No Observation of the device commits after this. A broker then undoes its work, in the background. */
export function revokeDevice(database: Database, deviceId: string): Promise<Device> {
  return database.transaction(async (tx) => {
    const revoked_at = database.now();
    const { kysely } = tx;
    await kysely
      .updateTable('devices')
      .set({ revoked_at, undo_after: '' })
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

/** Lets a stopped device work again, with the trust of a new one. */
export function reinstateDevice(database: Database, deviceId: string): Promise<Device> {
  return database.transaction(async (tx) => {
    const devices = await lockDevices(tx, [deviceId]);
    if (devices[0]?.revoked_at) {
      throw new RefusedError(
        'device_revoked',
        'A revoked device is out for good. Add it again for a new token',
        'device_id',
      );
    }
    const now = database.now();
    await saveTrust(
      tx,
      devices.map((device) => ({ ...device, ...applyTrustEvent(device, { kind: 'reinstated' }, now) })),
    );
    return getDevice(tx, deviceId);
  });
}

/** Those of these devices whose word counts for nothing. */
export async function discreditedAmong({ kysely, seam }: Queries, deviceIds: readonly string[]): Promise<Set<string>> {
  if (deviceIds.length === 0) return new Set();
  const devices = kysely.selectFrom('devices').select(['device_id', 'trust_score', 'revoked_at']);
  const rows = await devices.where(seam.anyOf('device_id', deviceIds)).execute();
  return new Set(rows.filter(isDiscredited).map((row) => row.device_id));
}

/** Notes how far the undoing of a device's work has come, unless it was started over meanwhile. */
export async function advanceUndo(
  { kysely }: Queries,
  deviceId: string,
  from: string,
  to: string | null,
): Promise<void> {
  await kysely
    .updateTable('devices')
    .set({ undo_after: to })
    .where('device_id', '=', deviceId)
    .where('undo_after', '=', from)
    .execute();
}

/** Deletes the devices that were registered for one replay, and have been silent for `idleMs`. */
export function pruneReplayDevices(database: Database, idleMs: number): Promise<void> {
  return database.transaction(async ({ kysely, seam }) => {
    const idle = await kysely
      .selectFrom('devices')
      .select('device_id')
      .where('name', 'like', `${REPLAY_DEVICE_PREFIX}%`)
      .where('success_count', '=', 0)
      .where('undo_after', 'is', null)
      .where(({ fn }) => fn.coalesce('last_observed_at', 'created_at'), '<', database.now() - idleMs)
      .execute();
    if (idle.length === 0) return;
    const among = seam.anyOf(
      'device_id',
      idle.map((row) => row.device_id),
    );
    await kysely.deleteFrom('devices').where(among).execute();
    await kysely.deleteFrom('tokens').where(among).execute();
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
