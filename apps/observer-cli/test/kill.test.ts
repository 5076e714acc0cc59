import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  acknowledge,
  collect,
  evidenceOf,
  listReports,
  type Observer,
  observerOf,
  report,
  serve,
  stop,
} from '@jobcache/observer';
import {
  claudeResponse,
  codexCount,
  outcomeOf,
  preload,
  until,
  type World,
  writeFile,
  writeOwner,
} from '@jobcache/observer-kit';
import { saveReport } from '@jobcache/observer-store';
import { expect, it } from 'vitest';
import { dueReport, HOUR, registeredWorld, withStore } from './world.js';

/**
 * Runs the built command once for each of its steps, from the same state, killing it there. `recover` then plays the
 * restart and checks the outcome. Returns the number of steps.
 */
async function killAtEveryStep(
  world: World,
  parameters: string[],
  recover: (observer: Observer) => Promise<void>,
  isDone?: () => Promise<boolean>,
) {
  const saved = join(world.home, 'saved');
  cpSync(world.root, saved, { recursive: true });
  for (let step = 1; ; step++) {
    rmSync(world.root, { recursive: true });
    cpSync(saved, world.root, { recursive: true });
    world.herdr.prompts.length = world.herdr.notifications.length = 0;
    const child = world.spawn(parameters, {
      NODE_OPTIONS: `${preload('clock')} ${preload('kill')}`,
      KIT_KILL_AT: String(step),
    });
    const ended = outcomeOf(child);
    // A collector never ends by itself.
    if (isDone) await until(async () => child.signalCode || ((await isDone()) && child.kill('SIGTERM')));
    const { signal, stderr } = await ended;
    expect(stderr).toBe('');
    await withStore(world, (store) => recover(observerOf(store, world.env, () => world.now)));
    if (signal !== 'SIGKILL') return step - 1;
  }
}

it('charges nothing twice and loses no job, wherever a sample is killed', async () => {
  const { world, agent } = await registeredWorld();
  const foreman = world.addAgent('foreman', 'codex');
  world.log(agent, claudeResponse(world.now, { id: 'm', output: 1 }));
  await world.json('collect');
  world.log(agent, claudeResponse(world.now, { id: 'm', output: 20 }));
  world.log(foreman, codexCount(world.now, [0, 0, 300]));
  writeOwner(join(world.ownerRoot, 'state.json'), { foreman, closures: [{ sequence: 1, at: world.now }] });
  world.advance(4 * HOUR);
  const steps = await killAtEveryStep(world, ['collect'], async (observer) => {
    expect(await collect(observer)).toMatchObject({ wake_agent: true });
    expect(evidenceOf(observer.store, world.now).total_metrics).toMatchObject({
      output_tokens: 320,
      responses: 2,
      recorded_task_closures: 1,
    });
  });
  expect(steps).toBeGreaterThan(12);
});

it.each(['wake', 'reconciliation'])(
  'sends no second prompt and loses no job, wherever a %s is killed',
  async (kind) => {
    const { world } = await registeredWorld();
    const { id } = await dueReport(world);
    if (kind === 'reconciliation') {
      await withStore(world, (store) =>
        store.merge('pending', { send_status: 'unknown', last_wake_at: world.now - HOUR }),
      );
    }
    const receiptOf = ({ store }: Pick<Observer, 'store'>) =>
      (kind === 'wake' ? store.pendingJob()?.send_status : store.pendingJob()?.recovery?.status) ?? 'new';
    const outcomes = new Set();
    const recover = async (observer: Observer) => {
      let samples = 0;
      // The second sample comes after the first delivery has had its turn.
      await serve(observer, {
        cycleMs: 1,
        tickMs: 5,
        onSample: () => ++samples > 2 && receiptOf(observer) !== 'new' && stop(observer),
      });
      expect([observer.store.pendingJob()?.id, world.herdr.notifications.length < 2]).toEqual([id, true]);
      outcomes.add(`${receiptOf(observer)} after ${world.herdr.prompts.length}`);
    };
    await killAtEveryStep(world, ['serve'], recover, () =>
      withStore(world, (store) => receiptOf({ store }) === 'sent'),
    );
    expect([...outcomes].sort()).toEqual(['sending after 0', 'sending after 1', 'sent after 1']);
  },
);

it('leaves no receipt without its file and loses no job, wherever a report is killed', async () => {
  const { world } = await registeredWorld();
  const { id, draft, parameters } = await dueReport(world);
  writeFileSync(draft, '# Findings\n');
  const steps = await killAtEveryStep(world, parameters, async (observer) => {
    const { store } = observer;
    expect(listReports(store).map(({ intact }) => intact)).toEqual(store.pendingJob()?.id === id ? [] : [true]);
    await collect(observer);
    await report(observer, id, 'urgent', draft);
    expect([listReports(store)[0]?.intact, store.pendingJob(), existsSync(draft)]).toEqual([true, undefined, false]);
    expect([readdirSync(join(world.root, 'reports')), world.herdr.notifications.length < 2]).toEqual([
      [`${id}.md`],
      true,
    ]);
  });
  expect(steps).toBeGreaterThan(12);
});

it('acknowledges exactly once, wherever an ack is killed', async () => {
  const { world } = await registeredWorld();
  const { id } = await dueReport(world);
  const steps = await killAtEveryStep(world, ['ack', '--job', id], async (observer) => {
    const wasPending = observer.store.pendingJob() !== undefined;
    expect(await acknowledge(observer, id)).toMatchObject({ already_acknowledged: !wasPending });
  });
  expect(steps).toBeGreaterThan(4);
});

it('revives no receipt for an unlinked report, wherever expiry or a sweep is killed', async () => {
  const { world } = await registeredWorld();
  await withStore(world, (store) => {
    for (let at = 0; at < 66; at++)
      store.write(() => saveReport(store, { id: String(at).padStart(24, '0'), kind: 'urgent', at }, Buffer.from('x')));
    writeFile(store.reportPath('mine'), 'not managed');
  });
  const steps = await killAtEveryStep(world, ['collect'], async (observer) => {
    expect(listReports(observer.store).every(({ intact }) => intact)).toBe(true);
    await collect(observer);
    expect([listReports(observer.store).length, readdirSync(join(world.root, 'reports')).length]).toEqual([64, 65]);
  });
  expect(steps).toBeGreaterThan(10);
});
