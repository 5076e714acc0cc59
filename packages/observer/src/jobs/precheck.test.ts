import { join } from 'node:path';
import { claudeResponse, writeOwner } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, setUp } from '../../test/set-up.js';
import { acknowledge } from '../index.js';

async function stalledFleet(statuses: string[]) {
  const context = await setUp();
  const { world, sample, store } = context;
  const [foreman, ...workers] = statuses.map((agent_status, n) =>
    Object.assign(world.addAgent(`a${n}`), { agent_status }),
  );
  const plan = { foreman: foreman as never, workers: workers.map((agent) => ({ agent, task: 't' })) };
  const owner = join(world.ownerRoot, 'state.json');
  writeOwner(owner, plan);
  /** Samples for so many minutes, and gives the reasons of the job that is then pending. */
  const wait = async (minutes: number) => {
    for (let left = minutes; left > 0; left -= 2) await sample(2 * MINUTE);
    return store.pendingJob()?.reasons;
  };
  return {
    ...context,
    wait,
    merge: () => writeOwner(owner, { ...plan, closures: [{ sequence: 1, at: world.now, outcome: 'merged' }] }),
  };
}

it.each([
  [['working', 'idle', 'idle'], ['coordinator_only_activity_check']],
  [['idle', 'working', 'idle'], ['single_active_agent_check']],
  [['idle', 'idle', 'blocked'], ['idle_factory_with_open_work_check']],
  [['working', 'working', 'idle', 'idle'], undefined],
  [['working', 'idle'], undefined],
])('judges the stall of a foreman and workers that are %j', async (statuses, reasons) => {
  const { wait } = await stalledFleet(statuses);
  expect([await wait(14), await wait(2)]).toEqual([undefined, reasons]);
});

it('restarts a stall at a merge, and does not analyse the same stall twice', async () => {
  const { store, observer, wait, merge } = await stalledFleet(['working', 'idle', 'idle']);
  await wait(14);
  merge();
  expect([await wait(12), await wait(2)]).toEqual([undefined, ['coordinator_only_activity_check']]);
  await acknowledge(observer, store.pendingJob()?.id ?? '');
  expect(await wait(20)).toBeUndefined();
});

it('lets a quiet fleet be until the weekly report', async () => {
  const { sample } = await setUp();
  expect(await sample(7 * DAY - 1)).toEqual({
    wake_agent: false,
    recovery: false,
    data: { reason: 'no_analysis_due' },
  });
  expect(await sample(1)).toMatchObject({ wake_agent: true, data: { job: { reasons: ['weekly_report_due'] } } });
});

it('checks a session that is in two panes', async () => {
  const { world, sample } = await setUp();
  for (const name of ['x', 'y']) world.addAgent(name, 'claude', 'same');
  expect(await sample(15 * MINUTE)).toMatchObject({ data: { job: { reasons: ['duplicate_session_binding_check'] } } });
});

it('saves the payload that it emits as the one pending job, sends nothing, and shows what waits behind it', async () => {
  const { herdr, sample, dueJob, status } = await setUp();
  const job = await dueJob();
  expect(job).toMatchObject({ reasons: ['periodic_open_ended_analysis'], send_status: 'new' });
  expect(await sample(7 * DAY)).toEqual({ wake_agent: true, recovery: false, data: { job } });
  expect([herdr.prompts, herdr.notifications, status().waiting_reasons]).toEqual([[], [], ['weekly_report_due']]);
});

it('shortens a large payload to 48 KiB, and counts what it drops', async () => {
  const { world, sample, store } = await setUp();
  for (let n = 0; n < 120; n++) {
    world.log(
      Object.assign(world.addAgent(`a${n}`), { agent_status: 'working' }),
      claudeResponse(world.now, { id: `m${n}`, output: 1, model: `${n}`.padEnd(128, 'é') }),
    );
  }
  await sample(4 * HOUR);
  const data = store.pendingJob()?.data as Record<string, never>;
  expect(Buffer.byteLength(JSON.stringify(data))).toBeLessThanOrEqual(48 * 1024);
  expect(data).toMatchObject({
    context_truncated: true,
    source_locators: [],
    total_metrics: { output_tokens: 120 },
    omitted: { locators: 120 },
  });
  expect(
    (data.current as { agents: [] }).agents.length + (data.omitted as { current_agents: number }).current_agents,
  ).toBe(121);
});
