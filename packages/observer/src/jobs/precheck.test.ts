import { join } from 'node:path';
import { claudeResponse, codexCount, writeOwner } from '@jobcache/observer-kit';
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
  [
    ['idle', 'idle', 'blocked'],
    ['idle_factory_with_open_work_check', 'blocked_workers_check'],
  ],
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

it('checks workers that stay blocked, once for the same ones until the period has passed', async () => {
  const { world, store, observer, sample, wait } = await stalledFleet(['idle', 'blocked', 'blocked', 'blocked']);
  const finish = () => acknowledge(observer, store.pendingJob()?.id ?? '');
  expect([await wait(14), await wait(2)]).toEqual([undefined, ['blocked_workers_check']]);
  await finish();
  expect(await wait(20)).toBeUndefined();
  world.addAgent('another').agent_status = 'blocked';
  expect([await wait(10), await wait(2)]).toEqual([undefined, ['blocked_workers_check']]);
  await finish();
  expect(await sample(4 * HOUR)).toMatchObject({ data: { job: { reasons: ['blocked_workers_check'] } } });
});

it('lets short blocks be', async () => {
  const { world, wait } = await stalledFleet(['working', 'working', 'blocked']);
  for (const agent_status of ['blocked', 'working', 'blocked']) {
    Object.assign(world.herdr.agents[3] ?? {}, { agent_status });
    expect(await wait(8)).toBeUndefined();
  }
});

it('checks quota when it is nearly spent and again when it is gone, and not while the fleet rests', async () => {
  const { world, store, observer, sample } = await setUp();
  const foreman = world.addAgent('foreman');
  const reasons = [];
  for (const [main, seconds] of [
    [11, HOUR],
    [10, MINUTE],
    [4, HOUR],
    [0, HOUR],
    [0, DAY],
  ] as const) {
    writeOwner(join(world.ownerRoot, 'state.json'), { foreman, quota: { main, spare: 90 } });
    await sample(seconds);
    const job = store.pendingJob();
    reasons.push(job?.reasons.join());
    if (job) await acknowledge(observer, job.id);
  }
  expect(reasons).toEqual([undefined, 'quota_nearly_spent_check', undefined, 'quota_nearly_spent_check', undefined]);
});

it.each([
  [HOUR, ['quota_nearly_spent_check']],
  [MINUTE, undefined],
])("checks the quota in Codex's logs, unless it has reset (in %i s)", async (resetsIn, reasons) => {
  const { world, store, sample } = await setUp();
  const primary = { used_percent: 97, window_minutes: 300, resets_at: world.now + resetsIn };
  world.log(world.addAgent('a', 'codex'), codexCount(world.now, [1, 0, 1], [1, 0, 1], { primary }));
  await sample(20 * MINUTE);
  expect(store.pendingJob()?.reasons).toEqual(reasons);
});

it('counts agents that Herdr gives no session as working, and so finds no stall', async () => {
  const { world, wait, evidence, status } = await stalledFleet(['idle', 'idle', 'idle']);
  for (const runtime of ['gemini', 'amp', 'claude']) {
    Object.assign(world.addAgent(runtime, runtime), { agent_session: undefined, agent_status: 'working' });
  }
  expect([await wait(20), evidence('gemini')]).toMatchObject([
    undefined,
    { total_metrics: { working_seconds: 18 * MINUTE }, tokens: null, log_coverage: [{ name: 'gemini' }] },
  ]);
  expect(status().log_coverage.slice(-3)).toEqual([
    { name: 'gemini', provider: 'gemini', gaps: ['native_log_unsupported'] },
    { name: 'amp', provider: 'amp', gaps: ['native_log_unsupported'] },
    { name: 'claude', provider: 'claude', gaps: ['native_session_unknown'] },
  ]);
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
