/*
 * A lease's `not_before` plans a host's requests, but plans slip: a busy device is late, a redirect or a second page
 * needs another request, and a device's clock may be wrong. So a device also takes a turn for each request. A host
 * has one turn out at a time, and its interval counts from the end of the last, which is after the site has seen it.
 */
import { type Database, sql } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import {
  type EndTurnRequest,
  endTurnRequestSchema,
  HOUR,
  MINUTE,
  parseOrRefuse,
  type Turn,
  type TurnRequest,
  turnRequestSchema,
} from '@jobcache/observation-schema';
import {
  fetchHostOf,
  type Host,
  hostOf,
  isRunning,
  leasedTask,
  lockHosts,
  parseLeaseId,
  pauseHost,
  pauseMsOf,
  readHost,
  readPolicies,
  saveHosts,
} from '@jobcache/tasks/internal';

/** A turn that is never ended, as after a crash, holds its host this long. */
const TURN_MS = MINUTE;
/** A distant device loses every race for a turn, so one that has waited this long is promised the next. */
const PATIENCE_INTERVALS = 10;
const PROMISE_MS = 2_000;
const UNLIMITED_VALID_MS = 250;
const MIN_WAIT_MS = 25;
/** A lease must not be able to shut a host that it has nothing to do with for a day. */
const MAX_FOREIGN_PAUSE_MS = 10 * MINUTE;

/** Longer than a device will wait, so it hands the lease back. */
const PAUSED_SOURCE: Turn = { status: 'wait', wait_ms: HOUR };

const holderOf = ({ device_id, turn_id }: TurnRequest & Holder): string => `${device_id} ${turn_id}`;

interface Asker {
  holder: string;
  notBefore: number;
  waitedMs: number;
}

/** The answer, and what it changes on the host's row. */
function decide(
  host: Host,
  { holder, notBefore, waitedMs }: Asker,
  now: number,
): { turn: Turn; change?: Partial<Host> } {
  const { interval_ms, free_at, paused_until, turn_holder, next_holder } = host;
  const paused = Math.max(paused_until, notBefore) - now;
  if (paused > 0) return { turn: { status: 'wait', wait_ms: paused } };
  if (interval_ms === 0) return { turn: { status: 'unlimited', valid_ms: UNLIMITED_VALID_MS } };

  const promised = next_holder !== null && next_holder !== holder;
  const openAt = promised ? Math.max(free_at, paused_until) + PROMISE_MS : free_at;
  if (openAt <= now || turn_holder === holder) {
    const change = { turn_holder: holder, free_at: now + TURN_MS + interval_ms };
    return { turn: { status: 'granted' }, change: turn_holder === holder ? change : { ...change, next_holder: null } };
  }
  // Another's turn may end at any moment, and the interval starts then.
  const longest = turn_holder === null && !promised ? Infinity : Math.max(interval_ms, MIN_WAIT_MS);
  const starving = next_holder === null && waitedMs > PATIENCE_INTERVALS * interval_ms;
  return {
    turn: { status: 'wait', wait_ms: Math.min(openAt - now, longest) },
    change: starving ? { next_holder: holder } : undefined,
  };
}

async function isSourceRunning({ kysely }: Database, leaseId: string, host: string): Promise<boolean> {
  const task = kysely.selectFrom('tasks').select('task_id').where('task_id', '=', parseLeaseId(leaseId).task_id);
  return (await task.where(isRunning(sql.ref('tasks.source_id'), sql.val(host))).execute()).length > 0;
}

/** Asks to send one request to a host now, under a lease. Being told to wait costs, as a rule, only reads. */
export async function askTurn(database: Database, request: TurnRequest & Holder): Promise<Turn> {
  const { origin, waited_ms = 0 } = parseOrRefuse(turnRequestSchema, request);
  const name = hostOf(origin);
  const [task, seen, running] = await Promise.all([
    leasedTask(database, request, database.now()),
    readHost(database, name),
    isSourceRunning(database, request.lease_id, name),
  ]);
  if (!running) return PAUSED_SOURCE;
  const asker = { holder: holderOf(request), notBefore: task.not_before ?? 0, waitedMs: waited_ms };
  const unlocked = seen && decide(seen, asker, database.now());
  if (unlocked && !unlocked.change) return unlocked.turn;
  return database.transaction(async (tx) => {
    const hosts = await lockHosts(tx, [name]);
    const host = hosts.get(name) as Host;
    const { turn, change } = decide(host, asker, database.now());
    if (change) Object.assign(host, change, { moved: true });
    await saveHosts(tx, hosts);
    return turn;
  });
}

/** When the pause that a site asked for ends. Only an active lease may pass one on. */
async function pausedUntil(database: Database, request: EndTurnRequest & Holder, name: string): Promise<number> {
  const task = await leasedTask(database, request, database.now());
  const { hosts } = (await readPolicies(database, [task.source_id]))(task.source_id);
  const own = name === fetchHostOf(task) || hosts.includes(name);
  return database.now() + Math.min(pauseMsOf(request.pause_seconds), own ? Infinity : MAX_FOREIGN_PAUSE_MS);
}

/** Frees the host after its interval, or after the pause that the site asked for. Sending it again is safe. */
export async function endTurn(database: Database, request: EndTurnRequest & Holder): Promise<void> {
  const { origin, pause_seconds, crawl_delay_seconds } = parseOrRefuse(endTurnRequestSchema, request);
  const name = hostOf(origin);
  if (!(await readHost(database, name))) return;
  const until = pause_seconds ? await pausedUntil(database, request, name) : 0;
  await database.transaction(async (tx) => {
    const hosts = await lockHosts(tx, [name]);
    const host = hosts.get(name) as Host;
    pauseHost(host, until, request.device_id);
    if (host.turn_holder === holderOf(request)) {
      const free_at = database.now() + Math.max(host.interval_ms, Math.min(pauseMsOf(crawl_delay_seconds), TURN_MS));
      Object.assign(host, { turn_holder: null, free_at, next_at: Math.max(host.next_at, free_at), moved: true });
    }
    await saveHosts(tx, hosts);
  });
}
