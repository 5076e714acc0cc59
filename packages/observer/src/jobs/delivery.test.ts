import { join } from 'node:path';
import { type World, writeOwner } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { DAY, MINUTE, setUp } from '../../test/set-up.js';
import { stop } from '../index.js';
import { deliver } from './delivery.js';

async function withJob() {
  const context = await setUp();
  const job = await context.dueJob();
  context.store.set('heartbeat', { schema_version: 1, at: 1, collection_seconds: 1 });
  const deliverAfter = async (seconds: number) => {
    context.world.advance(seconds);
    await deliver(context.observer);
    return [context.herdr.prompts.length, context.herdr.notifications.length];
  };
  return { ...context, job, deliverAfter };
}

it('commits the intent before it prompts, with a fixed text that names no job', async () => {
  const { herdr, store, job, deliverAfter } = await withJob();
  const atPrompt: unknown[] = [];
  herdr.onRequest = (method) => method === 'agent.prompt' && atPrompt.push(store.pendingJob()?.send_status);
  await deliverAfter(0);
  await deliverAfter(MINUTE);
  expect([atPrompt, store.pendingJob()?.send_status]).toEqual([['sending'], 'sent']);
  expect(herdr.prompts).toEqual([{ target: 'observer', text: expect.not.stringContaining(job.id) }]);
});

it('coalesces wakes while the observer is busy', async () => {
  const { world, deliverAfter, status } = await withJob();
  world.observer.agent_status = 'working';
  expect([await deliverAfter(MINUTE), await deliverAfter(MINUTE), status().wake_withheld]).toEqual([
    [0, 0],
    [0, 0],
    'observer_busy',
  ]);
  world.observer.agent_status = 'done';
  expect([await deliverAfter(MINUTE), status().wake_withheld]).toEqual([[1, 0], null]);
});

it.each<[string, string, (world: World) => unknown]>([
  [
    'another session',
    'observer_missing',
    ({ observer }) => Object.assign(observer.agent_session ?? {}, { value: 'other' }),
  ],
  ['another name', 'observer_missing', ({ observer }) => Object.assign(observer, { name: 'other' })],
  ['another directory', 'observer_missing', ({ observer }) => Object.assign(observer, { cwd: '/other' })],
  [
    'another pane',
    'observer_missing',
    ({ observer }) => Object.assign(observer, { pane_id: 'w2:p1', terminal_id: 'other' }),
  ],
  [
    'an owned pane',
    'pane_owned',
    (world) => writeOwner(join(world.ownerRoot, 'state.json'), { foreman: world.observer }),
  ],
  ['a silent Herdr', 'herdr_unavailable', ({ herdr }) => herdr.faults.set('session.snapshot', 'drop')],
])('wakes only the exact observer, not %s', async (_, reason, change) => {
  const { world, deliverAfter, status } = await withJob();
  change(world);
  expect([await deliverAfter(0), status()]).toMatchObject([
    [0, 0],
    { wake_withheld: reason, pending: { send_status: 'new' } },
  ]);
});

it('sends nothing once stopped', async () => {
  const { observer, deliverAfter } = await withJob();
  stop(observer);
  expect(await deliverAfter(DAY)).toEqual([0, 0]);
});

it('never resends after a lost reply, but reconciles once and repeats only its notice', async () => {
  const { herdr, store, job, deliverAfter } = await withJob();
  herdr.faults.set('agent.prompt', 'drop');
  expect([await deliverAfter(0), await deliverAfter(30 * MINUTE - 1)]).toEqual([
    [1, 0],
    [1, 0],
  ]);
  herdr.faults.clear();
  expect([await deliverAfter(1), await deliverAfter(DAY - 1), await deliverAfter(1)]).toEqual([
    [2, 1],
    [2, 1],
    [2, 2],
  ]);
  expect(store.pendingJob()).toMatchObject({
    id: job.id,
    send_status: 'unknown',
    recovery: { status: 'sent' },
    attention: { status: 'sent' },
  });
  expect(herdr.prompts[1]?.text).toContain('read next');
});

it('tries again at once when Herdr says that nothing was typed', async () => {
  const { herdr, store, job, deliverAfter, status } = await withJob();
  herdr.faults.set('agent.prompt', 'agent_not_ready');
  await deliverAfter(0);
  expect([store.pendingJob(), status().wake_withheld]).toEqual([job, 'agent_not_ready']);
  herdr.faults.clear();
  expect(await deliverAfter(1)).toEqual([1, 0]);
});

it('does not record a notice as sent that Herdr did not show', async () => {
  const { herdr, store, deliverAfter } = await withJob();
  herdr.notificationReason = 'no_foreground_client';
  await deliverAfter(30 * MINUTE);
  expect(store.pendingJob()?.attention).toMatchObject({ status: 'unknown', not_shown: 'no_foreground_client' });
});

it('does not revive a job that was finished before the reply came', async () => {
  const { herdr, store, deliverAfter } = await withJob();
  herdr.onRequest = (method) => method === 'agent.prompt' && store.set('pending', { schema_version: 1 });
  expect([await deliverAfter(0), store.pendingJob()]).toEqual([[1, 0], undefined]);
});
