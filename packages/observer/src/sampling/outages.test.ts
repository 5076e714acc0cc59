import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import {
  type AgentRow,
  agentRow,
  claudeResponse,
  codexCount,
  codexRow,
  grokTurn,
  writeOwner,
} from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, setUp } from '../../test/set-up.js';
import { register, stop } from '../index.js';

async function watched() {
  const context = await setUp();
  const { world, sample } = context;
  const foreman = world.addAgent('foreman');
  await sample();
  /** An agent, whether or not it has a pane, spends this much in a directory. */
  const spend = (agent: AgentRow, output: number, cwd = '/elsewhere') => {
    world.advance(10);
    world.log(agent, { ...claudeResponse(world.now, { id: `m${output}`, output }), cwd });
    utimesSync(world.logPathOf(agent), world.now, world.now);
    world.advance(10);
  };
  return { ...context, foreman, spend };
}

it('charges the sessions of an outage that it can attribute, and keeps a gap for the rest', async () => {
  const { world, herdr, foreman, spend, sample, evidence, status, output } = await watched();
  const returning = world.addAgent('returning');
  spend(returning, 1);
  await sample();
  herdr.agents.pop();
  // It has no pane, and began while Herdr was watched.
  const outsider = agentRow('outsider', '/');
  world.log(outsider, { ...claudeResponse(world.now - 1, { id: 'o', output: 1e6 }), cwd: world.home });
  await sample();

  const [from, worker] = [world.now, agentRow('worker', '/')];
  writeOwner(join(world.ownerRoot, 'state.json'), {
    foreman,
    workers: [{ agent: worker, task: 'roof', active: false }],
  });
  spend(returning, 10);
  spend(outsider, 1e7, world.home);
  spend(worker, 100);
  spend(agentRow('cleared', '/'), 1000, world.home);
  spend(agentRow('private', '/'), 1e5);
  await sample(HOUR);
  const until = world.now;
  await sample();
  await sample();

  expect([output(), output('returning'), output('worker'), output('unattributed')]).toEqual([1111, 11, 100, 1000]);
  expect(evidence().by_task).toMatchObject([{ task: 'roof', tokens: { output: 100 } }]);
  expect([status().coverage, evidence().outages]).toEqual([
    ['collector_outage'],
    [{ gap: 'collector_outage', from, until, sessions_recovered: 3, sessions_unattributed: 1 }],
  ]);
});

it('finds a session that lived through a restart of under two minutes', async () => {
  const { world, spend, sample, output, evidence } = await watched();
  spend(agentRow('brief', '/'), 5, world.home);
  await sample();
  expect([output(), evidence().outages]).toEqual([5, []]);
});

it('dates a session of an outage by its first row or its file, where nothing else dates it', async () => {
  const { world, sample, output, evidence } = await watched();
  world.advance(10);
  const meta = codexRow(world.now, 'session_meta', { cwd: world.home });
  world.log(agentRow('unseen', '/', 'codex'), meta, codexCount(world.now, [9, 0, 1], [9, 0, 1]));
  const updates = join(world.home, '.grok', 'sessions', 'p', 'bare', 'updates.jsonl');
  world.log(updates, grokTurn(world.now, 'p', 10));
  utimesSync(updates, world.now, world.now);
  await sample(HOUR);
  expect([output(), evidence().outages]).toMatchObject([1, [{ sessions_recovered: 1, sessions_unattributed: 1 }]]);
});

it('charges what was spent before a stop and after the next start, and nothing between', async () => {
  const { world, observer, foreman, spend, sample, output, evidence } = await watched();
  spend(foreman, 1);
  world.advance(HOUR);
  stop(observer);
  const from = world.now;
  spend(foreman, 10);
  spend(agentRow('unseen', '/'), 100, world.home);
  const late = world.addAgent('late');
  spend(late, 1000);
  stop(observer);
  world.advance(DAY);
  await register(observer, []);
  const until = world.now;
  spend(late, 1e4);
  await sample(MINUTE);
  expect([output(), evidence()]).toMatchObject([10_001, { pauses: [{ from, until }], outages: [{ until: from }] }]);
});

it('keeps a bounded list of outages that still covers the first', async () => {
  const { world, sample, evidence } = await watched();
  const from = world.now;
  for (let n = 0; n < 40; n++) await sample(HOUR);
  expect([evidence().outages.length, evidence().outages[0]?.from]).toEqual([32, from]);
});
