import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type AgentRow,
  claudeResponse,
  codexCount,
  iso,
  type World,
  writeFile,
  writeOwner,
} from '@jobcache/observer-kit';
import { type Cursor, fingerprint } from '@jobcache/observer-store';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { setUp } from '../../test/set-up.js';
import { anomalyOf } from '../jobs/schedule.js';

const LAST_SAMPLE = 1_762_508_420;
const uuidOf = (digit: number) => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', String(digit));

function installOriginal(world: World) {
  const path = join(world.root, 'observer.sqlite3');
  mkdirSync(world.root, { recursive: true });
  copyFileSync(sharedPath('data', 'observer-store', 'original-v1.sqlite3'), path);
  const db = new Database(path);
  for (const table of ['meta', 'sources', 'bins', 'reports'])
    db.prepare(`UPDATE ${table} SET value = replace(value, '/home/user', ?)`).run(world.home);
  db.close();
  writeFile(join(world.root, 'reports', '2dffdf468469d81e60149a86.md'), '# Weekly report\n');
  world.advance(LAST_SAMPLE - world.now);
  world.env.HERDR_PANE_ID = 'w1:p4';
  world.herdr.agents = [];
  for (const [name, runtime, pane] of [
    ['foreman', 'codex', 1],
    ['developer', 'claude', 2],
    ['observer', 'claude', 4],
  ] as const) {
    Object.assign(world.addAgent(name, runtime, uuidOf(pane)), {
      pane_id: `w1:p${pane}`,
      cwd: join(world.home, 'project'),
    });
  }
}

const m1 = (at: number, output_tokens: number) => ({
  type: 'assistant',
  timestamp: iso(at),
  message: {
    id: 'm1',
    content: [{ type: 'tool_use', id: 't1' }],
    usage: { input_tokens: 5, output_tokens, cache_read_input_tokens: 900, cache_creation_input_tokens: 120 },
  },
});

describe.skipIf(!hasShared())("the original's store", () => {
  it('opens whole, and gives the evidence and hashes that the original gave', async () => {
    const { store, evidence, status } = await setUp(installOriginal);
    store.verify();
    const job = store.pendingJob();
    const { output_tokens, input_tokens, tool_calls } = job?.data.total_metrics ?? {};
    expect(evidence()).toMatchObject({
      total_metrics: { output_tokens, input_tokens, tool_calls },
      profiles: job?.data.profiles,
      quota_history: job?.data.quota_history,
    });
    expect(Object.keys(evidence())).toEqual(expect.arrayContaining(Object.keys(job?.data ?? {})));
    expect(anomalyOf(store.get('current') as never)).toBe(job?.anomaly);
    expect(status()).toMatchObject({
      pending: { send_status: 'unknown' },
      reports: [{ kind: 'weekly' }],
      damaged_reports: [],
    });
  });

  it.each([true, false])(
    'goes on collecting with no history charged twice (old rows still in the logs: %s)',
    async (oldRows) => {
      const { world, store, sample, evidence } = await setUp(installOriginal);
      const [foreman, agent] = world.herdr.agents as [AgentRow, AgentRow];
      const closures = [1, 2, 3, 4].map((sequence) => ({ sequence, at: LAST_SAMPLE - 10, outcome: 'merged' }));
      writeOwner(join(world.ownerRoot, 'state.json'), { foreman, workers: [{ agent, task: 'task-café' }], closures });
      if (oldRows) world.log(agent, m1(1_762_505_609, 40));
      if (oldRows)
        world.log(foreman, codexCount(1_762_505_601, [100, 0, 10]), codexCount(1_762_505_607, [320, 90, 55]));
      world.log(agent, m1(LAST_SAMPLE + 1, 45));
      world.log(
        foreman,
        codexCount(LAST_SAMPLE + 1, [320, 90, 55], [220, 90, 45]),
        codexCount(LAST_SAMPLE + 2, [400, 100, 75]),
      );
      const [job, bins] = [store.pendingJob(), store.count('bins')];
      await sample();
      await sample();
      expect(evidence().total_metrics).toMatchObject({
        output_tokens: 85 + 5 + 20,
        input_tokens: 225 + 80,
        tool_calls: 3,
        recorded_task_closures: 4,
      });
      // The agents' rows are the original's; only the closure needs a new one.
      expect([store.pendingJob(), store.count('bins')]).toEqual([job, bins + 1]);
    },
  );
});

it('goes on from the offset that another collector reached in the same file', async () => {
  const { world, store, sample, output } = await setUp();
  const agent = world.addAgent('a');
  const row = (id: string, tokens: number) => claudeResponse(world.now, { id, output: tokens });
  world.log(agent, row('ours', 1));
  await sample();
  world.log(agent, row('theirs', 20));
  const stored = store.row('sources', fingerprint(agent.agent_session));
  const value = {
    ...(stored?.value as Cursor),
    offset: statSync(world.logPathOf(agent)).size,
    watermark: world.now,
    later: 'kept',
  };
  store.put('sources', { key: value.key, at: world.now, value });
  world.log(agent, row('unread, at the same instant', 300));
  await sample();
  expect([output(), store.row('sources', value.key)?.value.later]).toEqual([301, 'kept']);
});
