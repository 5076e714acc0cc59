import { setMaxListeners } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { pruneSessions } from '@jobcache/devices';
import {
  DEFAULT_RETENTION_MS,
  followChanges,
  pruneFinished,
  pruneHistory,
  pruneObjects,
  pruneSupport,
} from '@jobcache/indexer';
import { type Counters, FLUSH_INTERVAL_MS, pruneCounters, recordVitals } from '@jobcache/monitoring';
import { DAY, MINUTE, SECOND } from '@jobcache/observation-schema';
import { sweepAds, undoDevices } from '@jobcache/review';
import { expireDisputes } from '@jobcache/submit';
import { expireLeases, pruneTasks, reviveParkedTasks } from '@jobcache/tasks';
import type { FastifyBaseLogger } from 'fastify';
import type { Services } from './route.js';

type DutyServices = Services & { counters: Counters };

/** Background work. Every broker runs all of it, so each duty is bounded and safe beside its twin. */
interface Duty {
  name: string;
  everyMs: number;
  /** Resolves to true if it left work, and then runs again at once. */
  run(services: DutyServices): Promise<unknown>;
}

/** Walks something once a day, a page a second, so that a large cache is never swept at full speed. */
function dailySweep(name: string, page: (services: Services, after?: string) => Promise<string | undefined>): Duty {
  const places = new WeakMap<Services, { after?: string; restUntil: number }>();
  return {
    name,
    everyMs: SECOND,
    async run(services) {
      const now = services.database.now();
      const place = places.get(services) ?? { restUntil: 0 };
      if (now < place.restUntil) return;
      // This one stands if the page fails.
      places.set(services, { ...place, restUntil: now + 10 * MINUTE });
      const after = await page(services, place.after);
      places.set(services, { after, restUntil: after ? 0 : now + DAY });
    },
  };
}

const DUTIES: readonly Duty[] = [
  { name: 'expire leases', everyMs: 5 * SECOND, run: ({ database }) => expireLeases(database) },
  { name: 'follow changes', everyMs: SECOND, run: ({ database }) => followChanges(database) },
  { name: 'expire disputes', everyMs: MINUTE, run: ({ database }) => expireDisputes(database) },
  { name: 'undo devices', everyMs: 2 * SECOND, run: ({ database }) => undoDevices(database) },
  { name: 'revive parked tasks', everyMs: 5 * SECOND, run: ({ database }) => reviveParkedTasks(database) },
  dailySweep('sweep ads', ({ database }, after) => sweepAds(database, after)),
  dailySweep('prune tasks', ({ database, retentionMs = DEFAULT_RETENTION_MS }, after) =>
    pruneTasks(database, { after, retentionMs }),
  ),
  dailySweep('prune finished work', async ({ database, retentionMs }) =>
    (await pruneFinished(database, retentionMs)) ? 'the rest' : undefined,
  ),
  { name: 'prune sessions', everyMs: 10 * MINUTE, run: ({ database }) => pruneSessions(database) },
  dailySweep('prune support records', ({ database, retentionMs }, after) =>
    pruneSupport(database, { after, retentionMs }),
  ),
  dailySweep('prune history', ({ database, retentionMs }, after) => pruneHistory(database, { after, retentionMs })),
  dailySweep(
    'prune objects',
    async ({ database, objects }, after) => objects && pruneObjects(database, objects, after),
  ),
  { name: 'store counters', everyMs: FLUSH_INTERVAL_MS, run: ({ counters }) => counters.flush() },
  { name: 'record vitals', everyMs: 45 * SECOND, run: ({ database }) => recordVitals(database) },
  { name: 'prune counters', everyMs: 10 * MINUTE, run: ({ database }) => pruneCounters(database) },
];

/**
 * For a clock that is moved by hand. Each call of the result runs the duties whose time has come by the database's
 * clock, each until it has no work left. A duty that fails rejects the call.
 */
export function stepDuties(services: DutyServices): () => Promise<void> {
  const dueAt = new Map<Duty, number>();
  return async () => {
    for (const duty of DUTIES) {
      if (services.database.now() < (dueAt.get(duty) ?? 0)) continue;
      while ((await duty.run(services)) === true);
      dueAt.set(duty, services.database.now() + duty.everyMs);
    }
  };
}

/** Runs until the signal, and resolves once the work in hand is done. */
export async function runDuties(services: DutyServices, log: FastifyBaseLogger, signal: AbortSignal): Promise<void> {
  // Every duty waits on it, and past ten Node would warn of a leak.
  setMaxListeners(0, signal);
  await Promise.all(
    DUTIES.map(async ({ name, everyMs, run }) => {
      while (!signal.aborted) {
        const more = await run(services).catch((error: Error) =>
          log.error({ duty: name, stack: error.stack }, 'duty failed'),
        );
        await pause(more === true ? 0 : everyMs, undefined, { signal }).catch(() => {});
      }
    }),
  );
}
