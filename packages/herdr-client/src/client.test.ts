import { until, World } from '@jobcache/observer-kit';
import { expect, it, onTestFinished } from 'vitest';
import { HerdrClient, socketPathOf } from './index.js';

async function connect(timeoutMs?: number) {
  const world = await World.create();
  onTestFinished(() => world.destroy());
  return { world, herdr: world.herdr, client: new HerdrClient(world.herdr.socketPath, timeoutMs) };
}

it('finds the socket by variable, by session or by default', () => {
  const paths = [{ HERDR_SOCKET_PATH: '/s' }, { HERDR_SESSION: 'a' }, {}].map((env) => socketPathOf(env, '/h'));
  expect(paths).toEqual(['/s', '/h/.config/herdr/sessions/a/herdr.sock', '/h/.config/herdr/herdr.sock']);
});

it('reads each agent row on its own', async () => {
  const { world, herdr, client } = await connect();
  world.observer.agent_status = 'done';
  world.addAgent('strange', 'claude', '../not-an-id');
  herdr.malformedRows = [null, { pane_id: 7 }];
  expect(await client.roster()).toMatchObject({
    agents: [
      { name: 'observer', status: 'idle', session: world.observer.agent_session },
      { name: 'strange', session: null },
    ],
    malformedRows: 2,
  });
});

it.each([
  [undefined, { outcome: 'sent' }],
  ['agent_blocked', { outcome: 'refused', reason: 'agent_blocked' }],
  ['agent_prompt_failed', { outcome: 'unknown', reason: 'unconfirmed' }],
  ['drop', { outcome: 'unknown', reason: 'unconfirmed' }],
])('tells a refused prompt from an uncertain one: %s', async (fault, delivery) => {
  const { herdr, client } = await connect();
  if (fault) herdr.faults.set('agent.prompt', fault);
  expect(await client.prompt('observer', 'hello')).toEqual(delivery);
});

it('does not call a notification sent that was not shown', async () => {
  const { herdr, client } = await connect();
  herdr.notificationReason = 'rate_limited';
  expect(await client.notify('a', 'b')).toEqual({ outcome: 'refused', reason: 'rate_limited' });
});

it('gives up on a Herdr that is silent or absent', async () => {
  const { world, herdr, client } = await connect(50);
  herdr.faults.set('session.snapshot', 'hang');
  expect(await client.roster()).toBeUndefined();
  expect(await new HerdrClient(`${world.home}/none.sock`).prompt('a', 'b')).toEqual({
    outcome: 'refused',
    reason: 'herdr_unreachable',
  });
});

it('cues at the start of a subscription and at each event', async () => {
  const { world, herdr, client } = await connect();
  let cues = 0;
  const subscription = client.subscribe([world.observer.pane_id], () => cues++);
  await until(() => cues === 1);
  herdr.setStatus(world.observer, 'working');
  world.addAgent('new');
  await until(() => cues === 3);
  await herdr.close();
  await until(() => !subscription.open);
  expect(cues).toBe(3);
});
