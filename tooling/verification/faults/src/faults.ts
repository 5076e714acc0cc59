import { setTimeout as pause } from 'node:timers/promises';
import { seededRandom, startPgbouncer } from '@jobcache/cache-kit';
import { startCommitCutter } from './commit-cutter.js';
import { Load } from './load.js';
import type { SmallDisk } from './small-disk.js';
import { type Engine, Stage } from './stage.js';

/** Spreads the kills over all the moments of a request. */
const MAX_KILL_DELAY_MS = 100;
const CUT_SHARE = 0.25;
const POOLED_SESSIONS = 3;
const POOLED_OBSERVATIONS = 500;
const REFUSALS_WHILE_FULL = 10;

export interface Survival {
  acknowledged: number;
  resent: number;
  unavailable: number;
}

/** Throws unless service resumes after `faults`, and the database then holds just what was acknowledged. */
async function survive(stage: Stage, faults: (load: Load) => Promise<void>, through?: string): Promise<Survival> {
  await stage.startBroker(through);
  const { ledger, resent, unavailable } = await Load.during(stage.broker.url, faults);
  await stage.broker.stop('SIGKILL');
  await stage.inspect((database) => ledger.check(database));
  return { acknowledged: ledger.size, resent, unavailable };
}

export function killBroker(engine: Engine, times: number): Promise<Survival> {
  const random = seededRandom(times);
  return Stage.with(engine, (stage) =>
    survive(stage, async (load) => {
      for (let kill = 0; kill < times; kill++) {
        await pause(random() * MAX_KILL_DELAY_MS);
        await stage.broker.stop('SIGKILL');
        await stage.startBroker();
        await load.progress();
      }
    }),
  );
}

/** Crashes and clean restarts take turns. The broker keeps running. */
export function restartPostgres(times: number): Promise<Survival> {
  return Stage.with('postgres', (stage) =>
    survive(stage, async (load) => {
      for (let restart = 0; restart < times; restart++) {
        await stage.postgres?.restart(restart % 2 === 0 ? 'immediate' : 'fast');
        await load.progress();
      }
    }),
  );
}

/** Through a transaction pooler with fewer sessions than the broker has connections, and PostgreSQL restarts once. */
export function throughPooler(): Promise<Survival> {
  return Stage.with('postgres', async (stage) => {
    const pooler = await startPgbouncer(stage.databaseUrl, POOLED_SESSIONS);
    const faults = async (load: Load): Promise<void> => {
      await load.until(() => load.ledger.size > POOLED_OBSERVATIONS);
      await stage.postgres?.restart();
    };
    return survive(stage, faults, pooler.url).finally(pooler.stop);
  });
}

/** Half of the cut COMMITs take effect. */
export function cutCommits(times: number): Promise<Survival> {
  return Stage.with('postgres', async (stage) => {
    const cutter = await startCommitCutter(stage.databaseUrl, seededRandom(times));
    const faults = async (load: Load): Promise<void> => {
      cutter.share = CUT_SHARE;
      await load.until(() => cutter.cuts.before + cutter.cuts.after >= times);
      cutter.share = 0;
    };
    return survive(stage, faults, cutter.url).finally(cutter.close);
  });
}

/** Neither the broker nor the database is restarted: freeing space is all that an operator does. */
export function fillDisk(engine: Engine, times: number, disk: SmallDisk): Promise<Survival> {
  const faults = async (load: Load): Promise<void> => {
    for (let fill = 0; fill < times; fill++) {
      disk.fill();
      const enough = load.unavailable + REFUSALS_WHILE_FULL;
      await load.until(() => load.unavailable >= enough);
      disk.free();
      await load.progress();
    }
  };
  return Stage.with(engine, (stage) => survive(stage, faults), disk.path);
}
