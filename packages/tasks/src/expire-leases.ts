import {
  columnsOf,
  type Database,
  keyRange,
  type Queries,
  ScanStart,
  type SelectQueryBuilder,
  type Tables,
  updateRows,
} from '@jobcache/database';
import { wakeQueues } from './queues.js';
import { backoffMs, failTask, type TaskRow } from './task.js';
import { saveTasks } from './task-rows.js';

/** A lease call makes one grant and looks at up to this many, so expiry keeps up and stays bounded. */
export const GRANTS_PER_SWEEP = 16;

const EXPIRED = { code: 'lease_expired', message: 'The lease ran out before the device answered' };

function leasedAmong(
  { kysely, seam }: Queries,
  grants: readonly { task_ids: string }[],
  lock: boolean,
): Promise<TaskRow[]> {
  const query = kysely
    .selectFrom('tasks')
    .select(columnsOf('tasks'))
    .where(
      seam.anyOf(
        'task_id',
        grants.flatMap((grant): string[] => JSON.parse(grant.task_ids)),
      ),
    )
    .where('lease_device', 'is not', null)
    .orderBy('task_id');
  return (lock ? seam.lock(query, 'tasks') : query).execute();
}

const grantsStart = (database: Database): ScanStart => new ScanStart(database);

function dueGrants({ kysely }: Queries, from: number, now: number): SelectQueryBuilder<Tables, 'lease_grants', object> {
  return kysely
    .selectFrom('lease_grants')
    .where('check_at', '>=', from)
    .where('check_at', '<=', now)
    .orderBy('check_at');
}

/** Takes back the leases that have run out, oldest grant first. Returns whether there may be more to do. */
export async function expireLeases(database: Database): Promise<boolean> {
  const now = database.now();
  const [first] = await database.attached(grantsStart).scan({
    present: () => now,
    read: (from) => dueGrants(database, from, now).select('check_at').limit(1).execute(),
    timeOf: (grant) => grant.check_at,
  });
  if (!first) return false;

  return database.transaction(async (tx) => {
    const oldest = dueGrants(tx, first.check_at, now).select(columnsOf('lease_grants'));
    const grants = await tx.seam.lock(oldest.limit(GRANTS_PER_SWEEP), 'lease_grants', 'skip').execute();
    const expired: TaskRow[] = [];
    const firstExpiry = new Map<string, number>();
    for (const task of await leasedAmong(tx, grants, true)) {
      const expiresAt = task.expires_at ?? 0;
      const grant = `${task.lease_device} ${task.leased_at}`;
      if (expiresAt > now) firstExpiry.set(grant, Math.min(firstExpiry.get(grant) ?? Infinity, expiresAt));
      else {
        // The first time, it is the device that is suspect and not the task, so there is no wait.
        failTask(task, EXPIRED, now, backoffMs(task.attempts));
        expired.push(task);
      }
    }
    const checked = grants.map((grant) => ({
      ...grant,
      check_at: firstExpiry.get(`${grant.device_id} ${grant.granted_at}`) ?? 0,
    }));
    const spent = checked.filter((grant) => grant.check_at === 0).map((grant) => grant.grant_id);
    await tx.inOrder(
      (tx) => saveTasks(tx, expired),
      (tx) =>
        updateRows(
          tx,
          'lease_grants',
          checked.filter((grant) => grant.check_at > 0),
          ['check_at'],
        ),
      (tx) => tx.kysely.deleteFrom('lease_grants').where(tx.seam.anyOf('grant_id', spent)).execute(),
    );
    await wakeQueues(tx, expired);
    return grants.length === GRANTS_PER_SWEEP;
  });
}

export async function openLeasesOf(queries: Queries, deviceId: string): Promise<TaskRow[]> {
  const grants = await queries.kysely
    .selectFrom('lease_grants')
    .select('task_ids')
    .where(keyRange('grant_id', `${deviceId}_`))
    .execute();
  return (await leasedAmong(queries, grants, false)).filter((task) => task.lease_device === deviceId);
}
