import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Database, type Queries, sql } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession } from '@jobcache/devices/internal';
import {
  type Lease,
  type LeaseRequest,
  leaseRequestSchema,
  MAX_BATCH_LENGTH,
  parseOrRefuse,
  TASK_KINDS,
} from '@jobcache/observation-schema';
import type { Site } from '@jobcache/trust';
import pLimit, { type LimitFunction } from 'p-limit';
import { expireLeases, GRANTS_PER_SWEEP, openLeasesOf } from './expire-leases.js';
import { hostOf } from './hosts.js';
import { leaseFrom, type Ready, type Want } from './pick-tasks.js';
import { isRunning } from './source-policy.js';
import { withOlderVersions } from './versions.js';

/** Some ready queues turn out to have nothing for these devices. */
const SPARE_QUEUES = 8;
const MAX_PASSES = 3;

/** What devices must have in common to be served together. */
interface Kind {
  held: boolean | undefined;
  adapters: readonly string[];
  benched: readonly Site[];
}

interface Group {
  wants: Want[];
  leases: Promise<Map<Want, Lease[]>>;
}

const totalOf = (wants: readonly Want[]): number => wants.reduce((total, { max }) => total + max, 0);

/** It takes no lock, so a poll that finds nothing costs only this read. */
async function findReadyQueues(
  { select, seam }: Queries,
  kind: Kind,
  wants: readonly Want[],
  now: number,
  passed: readonly string[],
): Promise<Ready[]> {
  const adapters = withOlderVersions(kind.adapters);
  const running = isRunning(sql.ref('queues.source_id'), sql.ref('queues.host'));
  const benched = sql`(source_id is null and ${seam.anyOf('host', kind.benched)})
    or (source_id is not null and ${seam.anyOf('source_id', kind.benched)})`;
  const open = kind.benched.length === 0 ? running : sql`${running} and (host is null or not (${benched}))`;
  // A lone device's busy hosts are left out here. Several devices each pass over their own, so more are read.
  const busy = wants.length === 1 ? (wants[0]?.busyHosts ?? []) : [];
  const most = totalOf(wants) + SPARE_QUEUES + Math.max(...wants.map((want) => want.busyHosts.length)) - busy.length;
  const devices = wants.map(({ holder }) => holder.device_id);
  const lanes = [
    ...(kind.held === true ? [] : TASK_KINDS.map((lane) => sql`lane = ${lane}`)),
    ...(kind.held === false ? [] : [seam.anyOf('lane', devices)]),
  ].map(
    (inLane) => sql`select queue_id, host from (
      select queue_id, host from queues
      where ${inLane} and ready_at <= ${now} and ${seam.anyOf('adapter', adapters)}
        and not (${seam.anyOf('queue_id', passed)}) and ${open}
        and (lane <> 'observe' or not (${seam.anyOf('host', busy)}))
      order by ready_at limit ${most}) as ready`,
  );
  return select(sql<Ready>`${sql.join(lanes, sql` union all `)}`);
}

async function serve(database: Database, kind: Kind, wants: readonly Want[]): Promise<Map<Want, Lease[]>> {
  const served = new Map<Want, Lease[]>();
  const passed: string[] = [];
  let left = wants.filter(({ max }) => max > 0);
  for (let pass = 0; pass < MAX_PASSES && left.length > 0; pass++) {
    const ready = await findReadyQueues(database, kind, left, database.now(), passed);
    if (ready.length === 0) break;
    const leases = await database.transaction((tx) => leaseFrom(tx, ready, left, database.now()));
    for (const [index, want] of left.entries()) if (leases[index]?.length) served.set(want, leases[index]);
    left = left.filter((want) => !served.has(want));
    passed.push(...ready.map(({ queue_id }) => queue_id));
  }
  return served;
}

/** Keeps up with the grants that so many calls make. */
async function expireFor(database: Database, calls: number): Promise<void> {
  for (let swept = 0; swept < calls && (await expireLeases(database)); swept += GRANTS_PER_SWEEP / 2);
}

/**
 * Callers in one process take turns here, rather than each holding a connection to wait for the same queue. Those of a
 * kind that wait together share a transaction, as Observations do.
 */
const leasingLine = (): { inTurn: LimitFunction; waiting: Map<string, Group> } => ({
  inTurn: pLimit(1),
  waiting: new Map(),
});

async function joinGroup(database: Database, kind: Kind, want: Want): Promise<Lease[]> {
  const { inTurn, waiting } = database.attached(leasingLine);
  const key = JSON.stringify(kind);
  let group = waiting.get(key);
  if (!group || totalOf(group.wants) + want.max > MAX_BATCH_LENGTH) {
    const wants: Want[] = [];
    const leases = inTurn(async () => {
      // SQLite never leaves the event loop, and nobody could join otherwise.
      await nextTurn();
      if (waiting.get(key)?.wants === wants) waiting.delete(key);
      await expireFor(database, wants.length);
      return serve(database, kind, wants);
    });
    group = { wants, leases };
    waiting.set(key, group);
  }
  group.wants.push(want);
  return (await group.leases).get(want) ?? [];
}

/** For a device that may hold only so many leases, which are counted when its turn has come. */
function serveAlone(database: Database, kind: Kind, want: Want, allowance: number): Promise<Lease[]> {
  return database.attached(leasingLine).inTurn(async () => {
    await expireLeases(database);
    const max =
      allowance && Math.min(want.max, allowance - (await openLeasesOf(database, want.holder.device_id)).length);
    return [...(await serve(database, kind, [{ ...want, max }])).values()].flat();
  });
}

/** Leases up to `max` due tasks to a device: verifications first, then its held tasks, discovery and the rest. */
export async function leaseTasks(database: Database, request: LeaseRequest & Holder): Promise<Lease[]> {
  const { max, held, session_id, within_ms, busy_origins = [] } = parseOrRefuse(leaseRequestSchema, request);
  const holder = { device_id: request.device_id, session_id };
  const { adapters, allowance, benched } = await resumeSession(database, holder);
  const [verify, ...ordinary] = TASK_KINDS;
  const lanes = [verify, holder.device_id, ...ordinary].filter(
    (lane) => held === undefined || held === (lane === holder.device_id),
  );
  const kind = { held, adapters, benched };
  const want = { holder, lanes, adapters, max, within_ms, busyHosts: busy_origins.map(hostOf) };
  return allowance < Infinity ? serveAlone(database, kind, want, allowance) : joinGroup(database, kind, want);
}
