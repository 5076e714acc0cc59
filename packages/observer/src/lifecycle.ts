import { type ChildProcess, spawn } from 'node:child_process';
import { constants, existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  isLocked,
  type Lock,
  type Pause,
  RETENTION_SECONDS,
  Refusal,
  type Store,
  tryLock,
  withPrivateFile,
} from '@jobcache/observer-store';
import { diagnosticPathOf, ownerPathOf, ownerRootOf, type Variables } from './environment.js';
import { type Caller, identifyCaller, keepsNameAndPlace, ownershipRefusalOf, placeOf } from './identity.js';
import type { Observer } from './observer.js';

const LAUNCH_TIMEOUT_MS = 30_000;
/** A stopped collector may still be waiting for a view, and then for Herdr. */
const STOP_TIMEOUT_MS = 45_000;
const STOP_POLL_MS = 50;
const MAX_PAUSES = 1024;

export type Started =
  | { ok: true; status: 'starting'; pid: number; running: true; home: string; diagnostic_path: string; next: string }
  | { ok: true; already_running: true; home: string; states: string[] };

export function takeLaunchLock(root: string): Lock {
  const lock = tryLock(root, 'launch');
  if (!lock) throw new Refusal('launch_in_progress', 'Another start or collect is under way. Retry when it has ended.');
  return lock;
}

/** The record requires it, though Herdr is only ever reached through its socket. */
function herdrBinaryOf({ PATH = '' }: Variables): string {
  const candidates = PATH.split(delimiter).map((directory) => resolve(directory, 'herdr'));
  return candidates.find((path) => existsSync(path)) ?? 'herdr';
}

/** The deliberate stops so far, with the one that ends now. */
function pausesOf(store: Store, now: number): Pause[] | undefined {
  const { enabled, started_at, stopped, pauses } = store.get('config') ?? {};
  // A backup was stopped in order to be copied, and observation went on in the store that it replaces.
  const isRestored = stopped !== undefined && stopped.inode !== store.inode();
  if (enabled || started_at === undefined || isRestored) return pauses;
  // Another version's stop leaves no time, so its last sample stands for it.
  const from = Math.max(stopped?.at ?? 0, store.get('current')?.at ?? started_at, pauses?.at(-1)?.until ?? 0);
  const all = [...(pauses ?? []), { from, until: now }];
  return all.filter((pause) => pause.until > Math.max(pause.from, now - RETENTION_SECONDS)).slice(-MAX_PAUSES);
}

function bind(observer: Observer, { agent, registered }: Caller, states: string[]): void {
  const { store, variables, paneId } = observer;
  const now = observer.now();
  const binding = store.get('binding');
  const config = store.get('config');
  if (binding && config?.enabled && !registered) {
    throw new Refusal('another_observer_registered', 'Another observer is registered. Run stop before replacing it.');
  }
  const job = store.pendingJob();
  // Whether the last observer acted on it is not known, so its successor inspects it and is not prompted afresh.
  if (job && !registered) store.set('pending', { ...job, send_status: 'unknown' });
  store.merge('binding', {
    ...placeOf(agent, binding),
    launch_pane_id: paneId === agent.paneId ? undefined : paneId,
    name: agent.name,
    cwd: agent.cwd,
    at: now,
  });
  store.merge('config', {
    enabled: true,
    started_at: config?.started_at ?? now,
    pauses: pausesOf(store, now),
    stopped: undefined,
    states,
    owner_root: ownerRootOf(variables),
    binary: config?.binary ?? herdrBinaryOf(variables),
  });
}

/** Makes the calling pane the observer, without launching a collector. Owners once selected stay selected. */
export async function register(
  observer: Observer,
  selected: string[],
): Promise<{ running: boolean; states: string[] }> {
  const { store, variables } = observer;
  store.verify();
  const binding = store.get('binding');
  const caller = await identifyCaller(observer, binding);
  const given = selected.map((path) => ownerPathOf(path, variables));
  const states = [...new Set([...(store.get('config')?.states ?? []), ...given])].sort();
  const refusal = await ownershipRefusalOf(observer, caller.agent, { owner_root: ownerRootOf(variables), states });
  if (refusal) throw refusal;

  const isStopping = (): boolean => !store.get('config')?.enabled && isLocked(store.root, 'service');
  for (const deadline = performance.now() + STOP_TIMEOUT_MS; isStopping(); await sleep(STOP_POLL_MS)) {
    if (performance.now() > deadline) {
      throw new Refusal(
        'collector_running',
        'The stopped collector has not ended yet. Retry when status shows that it has.',
      );
    }
  }

  const running = isLocked(store.root, 'service');
  store.write(() => {
    if (!running) return bind(observer, caller, states);
    if (!binding || !caller.registered || !keepsNameAndPlace(caller.agent, binding) || !store.get('config')?.enabled) {
      throw new Refusal('collector_running', "Another observer's collector is running. Run stop before replacing it.");
    }
    store.merge('config', { states });
  });
  return { running, states };
}

/** Resolves with whether the collector said that it is up, or at least is alive after the timeout. */
function awaitCollector(child: ChildProcess): Promise<boolean> {
  return new Promise((settle) => {
    const finish = (up: boolean): void => {
      clearTimeout(timer);
      if (child.connected) child.disconnect();
      child.unref();
      settle(up);
    };
    const timer = setTimeout(() => finish(true), LAUNCH_TIMEOUT_MS);
    child.once('message', () => finish(true));
    child.once('exit', () => finish(false));
    child.once('error', () => finish(false));
  });
}

/**
 * Registers the calling pane and launches the detached collector: Node with `serveArguments`, which sends any
 * message on its IPC channel once it is up.
 */
export async function start(observer: Observer, selected: string[], serveArguments: string[]): Promise<Started> {
  const home = observer.store.root;
  const launch = takeLaunchLock(home);
  try {
    const { running, states } = await register(observer, selected);
    if (running) return { ok: true, already_running: true, home, states };

    const diagnostic_path = diagnosticPathOf(home);
    const child = withPrivateFile(
      diagnostic_path,
      constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC,
      (stderr) =>
        spawn(process.execPath, serveArguments, {
          cwd: home,
          env: observer.variables,
          detached: true,
          stdio: ['ignore', 'ignore', stderr, 'ipc'],
        }),
    );
    if (!(await awaitCollector(child)) || child.pid === undefined || !isLocked(home, 'service')) {
      throw new Refusal('collector_start_failed', `The collector did not come up. See ${diagnostic_path}.`);
    }
    const next = 'The collector is up. Use status for its health, and next when you are woken.';
    return { ok: true, status: 'starting', pid: child.pid, running: true, home, diagnostic_path, next };
  } finally {
    launch.release();
  }
}

/** Sends no signal: the collector sees the flag and ends itself. */
export function stop({ store, now }: Observer): { ok: true; enabled: false; next: string } {
  store.write(() => {
    const stop = store.get('config')?.enabled ? { stopped: { at: now(), inode: store.inode() } } : {};
    store.merge('config', { enabled: false, ...stop });
  });
  return {
    ok: true,
    enabled: false,
    next: 'The collector ends within moments, as status will show. Run start to resume, here or in another pane.',
  };
}
