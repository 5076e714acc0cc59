import { type Database, type Queries, randomId } from '@jobcache/database';
import {
  type AdapterId,
  adapterKey,
  DAY,
  MINUTE,
  parseAdapterKey,
  parseOrRefuse,
  REPLAY_DEVICE_PREFIX,
  RefusedError,
  sessionRequestSchema,
} from '@jobcache/observation-schema';
import { benchedSites, leaseAllowance, type Site } from '@jobcache/trust';
import { getDevice } from './registry.js';

/** A device counts as live this long after it last asked for leases. */
const LIVE_MS = 10 * MINUTE;
const TOUCH_INTERVAL_MS = MINUTE;
const SESSION_IDLE_MS = DAY;
const PRUNE_BATCH = 500;

/** A device, in one of its sessions. */
export interface Holder {
  device_id: string;
  session_id: string;
}

export interface Session {
  /** As `name@version`. */
  adapters: string[];
  /** How many leases the device's trust lets it hold. */
  allowance: number;
  /** The sites that it gets no leases for just now. */
  benched: Site[];
}

export const DEVICE_REVOKED = { code: 'device_revoked', message: 'The device is revoked', path: 'device_id' } as const;

function revoked(): RefusedError {
  return new RefusedError(DEVICE_REVOKED.code, DEVICE_REVOKED.message, DEVICE_REVOKED.path);
}

export async function openSession(
  database: Database,
  request: { device_id: string; adapters: AdapterId[] },
): Promise<Holder> {
  const adapters = JSON.stringify(parseOrRefuse(sessionRequestSchema, request).adapters.map(adapterKey));
  const holder = { device_id: request.device_id, session_id: randomId('ses_', 8) };
  await database.transaction(async (tx) => {
    if ((await getDevice(tx, holder.device_id)).revoked_at) throw revoked();
    await tx.kysely
      .insertInto('sessions')
      .values({ ...holder, adapters, last_seen_at: database.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
  return holder;
}

export async function closeSession({ kysely }: Queries, { session_id }: Holder): Promise<void> {
  await kysely.deleteFrom('sessions').where('session_id', '=', session_id).execute();
}

/** Checks that the session is this device's and that the device may work, and notes that it is live. */
export async function resumeSession({ kysely, now }: Database, { device_id, session_id }: Holder): Promise<Session> {
  const row = await kysely
    .selectFrom('sessions')
    .innerJoin('devices', 'devices.device_id', 'sessions.device_id')
    .select(['adapters', 'last_seen_at', 'trust_score', 'suspended_until', 'incidents', 'revoked_at'])
    .where('session_id', '=', session_id)
    .where('sessions.device_id', '=', device_id)
    .executeTakeFirst();
  if (!row) throw new RefusedError('unknown_session', 'The device has no such session; open a new one', 'session_id');
  if (row.revoked_at !== null) throw revoked();
  if (now() - row.last_seen_at >= TOUCH_INTERVAL_MS) {
    await kysely.updateTable('sessions').set({ last_seen_at: now() }).where('session_id', '=', session_id).execute();
  }
  return {
    adapters: JSON.parse(row.adapters),
    allowance: leaseAllowance(row, now()),
    benched: benchedSites(row, now()),
  };
}

export interface Crew {
  /** Only devices with this adapter, as `name@version`, in any version. */
  adapter?: string;
  exactVersion?: boolean;
  /** How lately they must have asked for leases. */
  withinMs?: number;
  /** Three are enough to tell whether two devices have a third to ask. */
  limit?: number;
}

/** Some devices that are at work, and neither stopped nor only replaying. */
export async function someLiveDevices(
  { kysely }: Queries,
  now: number,
  { adapter, exactVersion, withinMs = LIVE_MS, limit = 3 }: Crew = {},
): Promise<string[]> {
  const named = adapter && (exactVersion ? `${adapter}"` : `${parseAdapterKey(adapter).name}@`);
  const rows = await kysely
    .selectFrom('sessions')
    .innerJoin('devices', 'devices.device_id', 'sessions.device_id')
    .select('sessions.device_id')
    .distinct()
    .where('last_seen_at', '>', now - withinMs)
    .$if(adapter !== undefined, (query) => query.where('adapters', 'like', `%"${named}%`))
    .where('name', 'not like', `${REPLAY_DEVICE_PREFIX}%`)
    .where('revoked_at', 'is', null)
    .where((is) => is('suspended_until', 'is', null).or('suspended_until', '<=', now))
    .limit(limit)
    .execute();
  return rows.map((row) => row.device_id);
}

/** Every device that is working, with the adapters of its sessions as `name@version`. */
export async function listLiveDevices(
  { kysely }: Queries,
  now: number,
): Promise<{ device_id: string; adapters: string[] }[]> {
  const rows = await kysely
    .selectFrom('sessions')
    .innerJoin('devices', 'devices.device_id', 'sessions.device_id')
    .select(['sessions.device_id', 'adapters'])
    .distinct()
    .where('last_seen_at', '>', now - LIVE_MS)
    .where('name', 'not like', `${REPLAY_DEVICE_PREFIX}%`)
    .where('revoked_at', 'is', null)
    .where((is) => is('suspended_until', 'is', null).or('suspended_until', '<=', now))
    .execute();
  return rows.map(({ device_id, adapters }) => ({ device_id, adapters: JSON.parse(adapters) }));
}

export async function pruneSessions({ kysely, now }: Database): Promise<void> {
  const idle = kysely
    .selectFrom('sessions')
    .select('session_id')
    .where('last_seen_at', '<', now() - SESSION_IDLE_MS);
  await kysely
    .deleteFrom('sessions')
    .where('session_id', 'in', idle.orderBy('last_seen_at').limit(PRUNE_BATCH))
    .execute();
}
