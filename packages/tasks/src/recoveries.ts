/* What makes tasks due again before their time: a host that works again, a pause that is lifted, a device that is undone. */
import { columnsOf, type Database, type Queries } from '@jobcache/database';
import { openLeasesOf } from './expire-leases.js';
import { type Host, lockHosts, saveHosts } from './hosts.js';
import { handBack } from './manage-leases.js';
import { wakeQueues, wakeQueuesAt } from './queues.js';
import { MAX_ATTEMPTS, resetTask, type TaskRow } from './task.js';
import { lockTasks, saveTasks } from './task-rows.js';

const TASKS_PER_TRANSACTION = 1_000;
const HOSTS_PER_TURN = 100;

async function changeTasks(
  tx: Queries,
  found: readonly Pick<TaskRow, 'task_id'>[],
  change: (task: TaskRow) => void,
): Promise<void> {
  const locked = await lockTasks(
    tx,
    found.map((task) => task.task_id),
  );
  const tasks = [...locked.values()].filter((task) => task.lease_device === null);
  for (const task of tasks) change(task);
  await saveTasks(tx, tasks);
  await wakeQueues(tx, tasks);
}

async function changeHosts(
  tx: Queries,
  names: readonly string[],
  change: (host: Host) => Partial<Host>,
): Promise<void> {
  const hosts = await lockHosts(tx, names);
  for (const host of hosts.values()) Object.assign(host, change(host), { moved: true });
  await saveHosts(tx, hosts);
}

/** Ends the pauses of these hosts, and gives up the turns that were booked behind them. */
export async function liftPauses(tx: Queries, names: readonly string[], now: number): Promise<void> {
  const all = tx.kysely.selectFrom('hosts').select('host').where(tx.seam.anyOf('host', names));
  const paused = (await all.where('paused_until', '>', now).execute()).map((row) => row.host);
  if (paused.length === 0) return;
  await wakeQueuesAt(tx, paused, now);
  await changeHosts(tx, paused, ({ next_at, paused_until }) => ({
    paused_until: 0,
    paused_by: null,
    next_at: next_at > paused_until ? now : next_at,
  }));
}

/** Makes some of the tasks due that were parked for failures at this host. Returns whether that was all of them. */
async function reviveSome(tx: Queries, host: string, now: number): Promise<boolean> {
  const parked = await tx.kysely
    .selectFrom('tasks')
    .select('task_id')
    .where('queue_id', 'in', tx.kysely.selectFrom('queues').select('queue_id').where('host', '=', host))
    .where('due_at', 'is not', null)
    .where('due_at', '>', now)
    .where('parked_at', 'is not', null)
    .where('attempts', '>=', MAX_ATTEMPTS)
    .where('lease_device', 'is', null)
    .limit(TASKS_PER_TRANSACTION)
    .execute();
  await changeTasks(tx, parked, (task) => Object.assign(task, { due_at: now }));
  return parked.length < TASKS_PER_TRANSACTION;
}

/** Where a host that had tasks parked has answered a lease since, they are tried at once. */
export async function reviveParkedTasks(database: Database): Promise<void> {
  const { kysely, seam } = database;
  const probed = kysely.selectFrom('hosts').select(['host', 'probes']).where('probes', 'is not', null);
  for (const { host, probes } of await probed.limit(HOSTS_PER_TURN).execute()) {
    const tasks = await kysely
      .selectFrom('tasks')
      .select(['attempts', 'lease_device'])
      .where(seam.anyOf('task_id', JSON.parse(probes ?? '[]')))
      .execute();
    const works = tasks.some((task) => task.lease_device === null && task.attempts === 0);
    if (!works && tasks.some((task) => task.lease_device !== null)) continue;
    while (works && !(await database.transaction((tx) => reviveSome(tx, host, database.now()))));
    await database.transaction((tx) =>
      changeHosts(tx, [host], () => ({ probes: null, ...(works && { down_since: null }) })),
    );
  }
}

/** Takes back a device's leases, turns, pauses and parkings. Returns whether more of them wait. */
export async function undoDeviceTasks(database: Database, deviceId: string): Promise<boolean> {
  const { kysely } = database;
  const leased = (await openLeasesOf(database, deviceId)).slice(0, TASKS_PER_TRANSACTION);
  await database.transaction(async (tx) => {
    const tasks = [
      ...(
        await lockTasks(
          tx,
          leased.map((task) => task.task_id),
        )
      ).values(),
    ];
    await handBack(
      tx,
      tasks.filter((task) => task.lease_device === deviceId),
      database.now(),
      true,
    );
  });

  const hosts = await kysely
    .selectFrom('hosts')
    .select(columnsOf('hosts'))
    .where((is) => is('paused_by', '=', deviceId).or('turn_holder', 'like', `${deviceId} %`))
    .execute();
  const pausedByIt = hosts.filter((host) => host.paused_by === deviceId).map(({ host }) => host);
  await database.transaction((tx) => liftPauses(tx, pausedByIt, database.now()));
  await database.transaction((tx) =>
    changeHosts(
      tx,
      hosts.map(({ host }) => host),
      ({ turn_holder, interval_ms }) =>
        turn_holder?.startsWith(`${deviceId} `) ? { turn_holder: null, free_at: database.now() + interval_ms } : {},
    ),
  );

  const parked = await kysely
    .selectFrom('tasks')
    .select('task_id')
    .where('parked_at', 'is not', null)
    .where('failed_by', 'like', `%${deviceId}%`)
    .where('lease_device', 'is', null)
    .limit(TASKS_PER_TRANSACTION)
    .execute();
  await database.transaction((tx) =>
    changeTasks(tx, parked, (task) => resetTask(task, task.held_for ? null : database.now())),
  );
  return Math.max(leased.length, parked.length) === TASKS_PER_TRANSACTION;
}
