import { join } from 'node:path';
import { claudeResponse, EPOCH, writeOwner } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { DAY, HOUR, setUp } from '../../test/set-up.js';
import { evidenceText } from '../index.js';

it('compares days and weeks inside the window, and names those outside it', async () => {
  const { world, sample, evidence } = await setUp();
  const now = EPOCH + 10 * DAY;
  world.log(
    world.addAgent('a'),
    ...[HOUR, 25 * HOUR, 3 * DAY, 8 * DAY].map((age, n) => claudeResponse(now - age, { id: `m${n}`, output: 10 ** n })),
  );
  await sample(10 * DAY);
  const outputs = Object.values(evidence().comparisons).map((metrics) => metrics.output_tokens);
  expect(outputs).toEqual([1, 10, 111, 1000]);
  expect(evidence(undefined, 24)).toMatchObject({
    bucket_start: now - DAY,
    tokens: { output: 1 },
    earliest_retained_bucket: now - 8 * DAY,
  });
  expect(Object.keys(evidence(undefined, 24).comparison_omitted)).toEqual([
    'previous_day',
    'recent_week',
    'previous_week',
  ]);
});

it('ranks by tokens without adding seconds to them, and counts the rows it leaves out', async () => {
  const { world, sample, evidence } = await setUp();
  for (let n = 0; n < 40; n++) world.addAgent(`idle${n}`);
  for (let n = 0; n < 4; n++) await sample(120);
  world.log(world.addAgent('spender'), claudeResponse(world.now, { id: 'm', output: 1 }));
  await sample();
  const { by_agent, omitted } = evidence();
  expect([by_agent[0]?.name, by_agent.length, omitted.agents, omitted.log_coverage]).toEqual(['spender', 32, 10, 10]);
});

it("leaves quota and the fleet's context out of one agent's evidence", async () => {
  const { world, sample, evidence } = await setUp();
  writeOwner(join(world.ownerRoot, 'state.json'), { foreman: world.addAgent('f') });
  await sample();
  expect(evidence('f')).toMatchObject({
    scope: { kind: 'agent', name: 'f', matched: true },
    quota_history: [],
    log_coverage: [{}],
    current: { agents: [{ name: 'f' }] },
    omitted: { quota: 1, shared_fleet_context: true },
  });
  expect([evidence('f').current.factories, evidence('nobody').scope]).toEqual([
    undefined,
    { kind: 'agent', name: 'nobody', matched: false },
  ]);
});

it('prints aligned tables and a trend, with unknowns marked and control characters disarmed', async () => {
  const { world, sample, evidence } = await setUp();
  world.log(
    world.addAgent('a'),
    ...[1000, 9000].map((output, n) => claudeResponse(EPOCH + n * HOUR, { id: `m${n}`, output, model: '\x1b[2J' })),
  );
  await sample(HOUR);
  await sample();
  const text = evidenceText(evidence());
  expect(text).toContain(
    [
      'agent     working  idle  blocked  input  output  cache read  cache write  tool calls  cost',
      'a              0s    1m       0s     20  10,000         400           60           0     ?',
      'observer       0s    1m       0s      ?       ?           ?            ?           ?     ?',
    ].join('\n'),
  );
  expect(text).toMatch(/gap +observer \(claude\): native_log_not_found/);
  expect([text.includes('▂█|'), text.includes('\x1b')]).toEqual([true, false]);
});

/** A million output tokens of Haiku cost $5, and the rest of the row $0.0000675. */
const fiveDollars = (at: number, id: string, model = 'claude-haiku-4-5') =>
  claudeResponse(at, { id, output: 1e6, model });

it('gives the cost of each row and task, and the whole cost of a merged task, also from before the window', async () => {
  const { world, sample, evidence } = await setUp();
  const [foreman, a, b] = [world.addAgent('f'), world.addAgent('a'), world.addAgent('b')];
  const plan = {
    foreman,
    workers: [
      { agent: a, task: 'roof' },
      { agent: b, task: 'door' },
    ],
  };
  const owner = join(world.ownerRoot, 'state.json');
  writeOwner(owner, plan);
  world.log(a, fiveDollars(EPOCH, 'early'), fiveDollars(EPOCH + 3 * DAY, 'late'));
  world.log(b, fiveDollars(EPOCH + 3 * DAY, 'door'));
  const closures = ['roof', 'unseen'].map((task, sequence) => ({
    task,
    sequence,
    at: EPOCH + 3 * DAY,
    outcome: 'merged',
  }));
  writeOwner(owner, { ...plan, closures });
  await sample(3 * DAY);
  const day = evidence(undefined, 24);
  expect(day).toMatchObject({
    cost_usd: 10.000135,
    prices: { basis: 'list prices', as_of: '2026-10-15' },
    by_role: [{ role: 'developer', cost_usd: 10.000135 }, { cost_usd: null }, { cost_usd: null }, { cost_usd: null }],
    cost_usd_per_merged_closure: 10.000135,
  });
  const costs = (rows: { task: string | null; cost_usd: number | null }[]) =>
    Object.fromEntries(rows.map((row) => [row.task, row.cost_usd]));
  expect(costs(day.by_task)).toEqual({ roof: 5.0000675, door: 5.0000675, unseen: null });
  expect(costs(day.merged_closures)).toEqual({ roof: 10.000135, unseen: null });
});

it('names a model with no price, and whose tokens the cost leaves out', async () => {
  const { world, sample, evidence } = await setUp();
  world.log(world.addAgent('a'), fiveDollars(EPOCH, 'a'));
  world.log(world.addAgent('b'), fiveDollars(EPOCH, 'b', 'home-made'));
  await sample();
  expect([evidence(), evidence('b').cost_usd]).toMatchObject([
    {
      cost_usd: 5.0000675,
      unpriced_tokens: 1_000_240,
      cost_gaps: [{ gap: 'model_price_unknown:home-made', agents: ['b'] }],
    },
    null,
  ]);
  expect(evidenceText(evidence())).toMatch(/^total .* \$5\.00\+$/m);
});

it('marks the mean cost of a closure when some of its tokens have no price', async () => {
  const { world, sample, evidence } = await setUp();
  const [foreman, agent] = [world.addAgent('f'), world.addAgent('a')];
  const closures = [{ task: 'roof', sequence: 1, at: EPOCH, outcome: 'merged' }];
  writeOwner(join(world.ownerRoot, 'state.json'), { foreman, workers: [{ agent, task: 'roof' }], closures });
  world.log(agent, fiveDollars(EPOCH, 'a'), fiveDollars(EPOCH, 'b', 'home-made'));
  await sample();
  expect(evidenceText(evidence())).toContain('$5.00+ on average');
});
