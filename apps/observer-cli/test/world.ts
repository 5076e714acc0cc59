import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Evidence, observerOf, register, type Status } from '@jobcache/observer';
import { until, World } from '@jobcache/observer-kit';
import { isLocked, Store } from '@jobcache/observer-store';
import { onTestFinished } from 'vitest';

export const HOUR = 3600;

export async function newWorld() {
  const world = await World.create();
  onTestFinished(() => world.destroy());
  return world;
}

export async function withStore<Result>(world: World, use: (store: Store) => Result) {
  const store = Store.open(world.root);
  try {
    return await use(store);
  } finally {
    store.close();
  }
}

/** An observer that is registered and has no collector, and one working agent. */
export async function registeredWorld() {
  const world = await newWorld();
  const agent = Object.assign(world.addAgent('busy'), { agent_status: 'working' });
  await withStore(world, (store) =>
    register(
      observerOf(store, world.env, () => world.now),
      [],
    ),
  );
  return { world, agent };
}

export const statusOf = (world: World) => world.json<Status>('status');
export const evidenceOf = (world: World) => world.json<Evidence>('evidence');
export const collectorEnds = (world: World) => until(() => !isLocked(world.root, 'service'));

/** Makes a job fall due, and gives the arguments that report on it. */
export async function dueReport(world: World) {
  world.advance(4 * HOUR);
  await world.json('collect');
  const { data, draft_path } = await world.json<{ data: { job: { id: string } }; draft_path: string }>('next');
  return {
    id: data.job.id,
    draft: draft_path,
    parameters: ['report', '--job', data.job.id, '--kind', 'urgent', '--file', draft_path],
  };
}

export function filesUnder(directory: string) {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(directory, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(directory, name), 'latin1')]));
}
