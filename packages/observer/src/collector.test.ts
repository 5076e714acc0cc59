import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { claudeResponse, until, writeFile } from '@jobcache/observer-kit';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { HOUR, refusal, setUp } from '../test/set-up.js';
import { collect, serve, stop } from './index.js';

/** The cycle is far off unless a test shortens it, so whatever is seen was cued. */
async function serving(cycleMs = 1e9) {
  const context = await setUp();
  const agent = context.world.addAgent('a');
  const ended = serve(context.observer, { cycleMs, tickMs: 20 });
  onTestFinished(async () => {
    stop(context.observer);
    await ended;
  });
  await until(() => context.herdr.subscriptions === 1 && context.seen('a'));
  return { ...context, agent, ended };
}

it('holds the one service lock until it is stopped', async () => {
  const { observer, status, ended } = await serving();
  expect([status().running, await serve(observer)]).toEqual([true, { ok: true, already_running: true }]);
  await expect(collect(observer)).rejects.toEqual(refusal('collector_running'));
  stop(observer);
  expect([await ended, status().running]).toEqual([{ ok: true, stopped: true }, false]);
});

it('samples at an event, so that a short turn is measured, also in a pane that came later', async () => {
  const { world, herdr, seen, evidence } = await serving();
  const late = world.addAgent('late');
  await until(() => seen('late'));
  for (const status of ['working', 'idle']) {
    world.advance(3);
    herdr.setStatus(late, status);
    await until(() => seen('late')?.status === status);
  }
  expect(evidence('late').total_metrics).toMatchObject({ idle_seconds: 3, working_seconds: 3 });
});

it('outlasts Herdr, and polls while it has no subscription', async () => {
  const { herdr, agent, seen, status } = await serving();
  await herdr.close();
  await until(() => status().coverage?.includes('herdr_snapshot_unavailable'));
  herdr.faults.set('events.subscribe', 'invalid_request');
  await herdr.listen();
  await until(() => seen('a'));
  agent.agent_status = 'blocked';
  await until(() => seen('a')?.status === 'blocked');
  expect(status().reporter_present).toBe(true);
});

it('goes on collecting while a prompt hangs, and with the observer missing', async () => {
  const { world, herdr, agent, output, status } = await serving(10);
  herdr.faults.set('agent.prompt', 'hang');
  agent.agent_status = 'working';
  world.advance(4 * HOUR);
  await until(() => herdr.prompts.length > 0);
  herdr.agents.shift();
  world.log(agent, claudeResponse(world.now, { id: 'm', output: 5 }));
  await until(() => output() === 5 && status().reporter_present === false);
  expect([status().pending.send_status, herdr.prompts.length]).toEqual(['sending', 1]);
  await herdr.close();
});

it('puts a storage refusal in the heartbeat and goes on', async () => {
  const { world, store, agent, output, status } = await serving(10);
  writeFile(store.reportPath('notes'), '');
  symlinkSync('notes.md', store.reportPath('0'.repeat(24)));
  await until(() => status().heartbeat.error === 'collection_or_wake_failed; storage_unsafe');
  world.log(agent, claudeResponse(world.now, { id: 'm', output: 5 }));
  await until(() => output() === 5);
  expect(status().running).toBe(true);
});

it.each([
  ['an unknown meta key', 'later', '{"schema_version":1}'],
  ['a malformed meta record', 'acknowledgements', '{"schema_version":2}'],
])('halts, writing and waking no more, at %s that would refuse stop', async (_, key, value) => {
  const { world, herdr, observer, seen } = await setUp();
  const agent = world.addAgent('a');
  const ended = serve(observer, { cycleMs: 10, tickMs: 10 });
  await until(() => seen('a'));
  const path = join(world.root, 'observer.sqlite3');
  const db = new Database(path);
  db.prepare('INSERT INTO meta VALUES (?, ?)').run(key, value);
  db.close();
  const before = readFileSync(path, 'base64');
  agent.agent_status = 'working';
  world.advance(5 * HOUR);
  await expect(ended).rejects.toEqual(refusal('store_record_invalid'));
  expect([readFileSync(path, 'base64') === before, herdr.prompts]).toEqual([true, []]);
});
