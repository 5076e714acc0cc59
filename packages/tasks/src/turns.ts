/*
 * A lease's `not_before` plans a host's requests, but plans slip: a busy device is late, a redirect or a second page
 * needs another request, and a device's clock may be wrong. So a device also takes a turn for each request. A host
 * has one turn out at a time, and its interval counts from the end of the last, which is after the site has seen it.
 */
import type { Database } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import {
  type EndTurnRequest,
  endTurnRequestSchema,
  parseOrRefuse,
  type Turn,
  type TurnRequest,
  turnRequestSchema,
} from '@jobcache/observation-schema';
import { MINUTE } from '@jobcache/trust';
import { leasedTask } from './check-lease.js';
import { type Host, hostOf, lockHosts, pauseHost, pauseMsOf, readHost, saveHosts } from './hosts.js';
import { fetchHostOf } from './queues.js';
import { readPolicies } from './source-policy.js';

/** A turn that is never ended, as after a crash, holds its host this long. */
export const TURN_MS = MINUTE;
const UNLIMITED_VALID_MS = 250;
const MIN_WAIT_MS = 25;
/** A lease must not be able to shut a host that it has nothing to do with for a day. */
const MAX_FOREIGN_PAUSE_MS = 10 * MINUTE;

const holderOf = ({ device_id, turn_id }: TurnRequest & Holder): string => `${device_id} ${turn_id}`;

/** Any answer but a grant. */
function withoutTurn(host: Host, holder: string, notBefore: number, now: number): Turn | undefined {
  const paused = Math.max(host.paused_until, notBefore) - now;
  if (paused > 0) return { status: 'wait', wait_ms: paused };
  if (host.interval_ms === 0) return { status: 'unlimited', valid_ms: UNLIMITED_VALID_MS };
  if (host.free_at <= now || host.turn_holder === holder) return undefined;
  // A turn that is out may end at any moment, and the interval starts then.
  const longest = host.turn_holder === null ? Infinity : Math.max(host.interval_ms, MIN_WAIT_MS);
  return { status: 'wait', wait_ms: Math.min(host.free_at - now, longest) };
}

/** Asks to send one request to a host now, under a lease. Being told to wait costs only reads. */
export async function askTurn(database: Database, request: TurnRequest & Holder): Promise<Turn> {
  const name = hostOf(parseOrRefuse(turnRequestSchema, request).origin);
  const holder = holderOf(request);
  const [task, seen] = await Promise.all([leasedTask(database, request, database.now()), readHost(database, name)]);
  const notBefore = task.not_before ?? 0;
  return (
    (seen && withoutTurn(seen, holder, notBefore, database.now())) ??
    database.transaction(async (tx) => {
      const hosts = await lockHosts(tx, [name]);
      const host = hosts.get(name) as Host;
      const now = database.now();
      const answer = withoutTurn(host, holder, notBefore, now);
      if (answer) return answer;
      Object.assign(host, { turn_holder: holder, free_at: now + TURN_MS + host.interval_ms, moved: true });
      await saveHosts(tx, hosts);
      return { status: 'granted' };
    })
  );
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
  const { origin, pause_seconds } = parseOrRefuse(endTurnRequestSchema, request);
  const name = hostOf(origin);
  if (!(await readHost(database, name))) return;
  const until = pause_seconds ? await pausedUntil(database, request, name) : 0;
  await database.transaction(async (tx) => {
    const hosts = await lockHosts(tx, [name]);
    const host = hosts.get(name) as Host;
    pauseHost(host, until);
    if (host.turn_holder === holderOf(request)) {
      const free_at = database.now() + host.interval_ms;
      Object.assign(host, { turn_holder: null, free_at, next_at: Math.max(host.next_at, free_at), moved: true });
    }
    await saveHosts(tx, hosts);
  });
}
