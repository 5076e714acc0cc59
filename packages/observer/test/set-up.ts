import { World } from '@jobcache/observer-kit';
import { type Job, Store } from '@jobcache/observer-store';
import { expect, onTestFinished } from 'vitest';
import { collect, evidenceOf, observerOf, register, statusOf } from '../src/index.js';

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 24 * HOUR;
export const refusal = (code: string) => expect.objectContaining({ code });

/** A registered observer, run in this process. Each `sample` is a new collector, so every test crosses restarts. */
export async function setUp(prepare?: (world: World) => void) {
  const world = await World.create();
  prepare?.(world);
  const store = Store.open(world.root);
  onTestFinished(async () => {
    store.close();
    await world.destroy();
  });
  const observerIn = (env = {}) => observerOf(store, { ...world.env, ...env }, () => world.now);
  const observer = observerIn();
  if (!prepare) await register(observer, []);

  const sample = (afterSeconds = MINUTE) => {
    world.advance(afterSeconds);
    return collect(observer);
  };
  const evidence = (agent?: string, hours = 336) => evidenceOf(store, world.now, { hours, agent });
  return {
    world,
    store,
    observer,
    observerIn,
    sample,
    evidence,
    herdr: world.herdr,
    status: () => statusOf(store, world.now),
    output: (agent?: string) => evidence(agent).total_metrics.output_tokens,
    seen: (name: string) => store.get('current')?.agents.find((agent) => agent.name === name),
    /** Makes a periodic job fall due, or a weekly one. */
    async dueJob(afterSeconds = 4 * HOUR) {
      if (world.herdr.agents.length === 1) world.addAgent('busy').agent_status = 'working';
      await sample(afterSeconds);
      return store.pendingJob() as Job;
    },
  };
}
