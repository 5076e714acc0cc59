import { EPOCH, grokRow, grokTurn } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { usageOf } from '../../test/logs.js';

const session = (id: string, rows: object[], summary?: object) => ({
  [`.grok/sessions/slug/${id}/updates.jsonl`]: rows,
  ...(summary && { [`.grok/sessions/slug/${id}/summary.json`]: JSON.stringify(summary) }),
});
const call = (toolCallId: string) => grokRow(EPOCH, 'tool_call', { toolCallId });

it.each([
  ['says so', { session_kind: 'subagent_fork' }],
  ['names its parent', { session_kind: 'subagent', parent_session_id: 'top' }],
  ['is lost', undefined],
])("counts a subagent's tools and not its tokens, when its summary %s", async (_, summary) => {
  const spawn = grokRow(EPOCH, 'subagent_spawned', { child_session_id: 'child' });
  const { groups } = await usageOf(
    {
      ...session('top', [call('a'), spawn, grokTurn(EPOCH, 'p', 30)], { info: { cwd: '/work' } }),
      ...session('child', [call('b'), grokTurn(EPOCH, 'q', 20)], summary),
    },
    'session',
  );
  expect(groups).toMatchObject([
    { key: 'top', project: '/work', tokens: { input: 400, output: 30 }, counts: { responses: 2, tool_calls: 2 } },
  ]);
});

it('counts the prompts of a deleted parent once, however many forks copy them', async () => {
  const fork = (id: string) =>
    session(id, [grokTurn(EPOCH, 'old', 100), grokTurn(EPOCH, id, 1)], { parent_session_id: 'gone' });
  expect((await usageOf({ ...fork('a'), ...fork('b') })).totals.grok?.output).toBe(102);
});

it('splits a turn by model, and prices it by the size of its requests, not of their sum', async () => {
  const modelUsage = {
    'grok-4.5': { inputTokens: 1e6, modelCalls: 10 },
    'home-made': { inputTokens: 5, outputTokens: 1, modelCalls: 1 },
  };
  const turn = grokTurn(EPOCH, 'p', 1, { inputTokens: 1e6 + 5, cachedReadTokens: 0, modelCalls: 11, modelUsage });
  const { groups } = await usageOf(session('s', [turn], {}), 'model');
  expect(groups.map(({ key, counts, cost_usd }) => [key, counts.responses, cost_usd])).toEqual([
    ['grok-4.5', 10, 2],
    ['home-made', 1, null],
  ]);
});

it("takes the summary's model for a turn that names none, and shows missing usage as a gap", async () => {
  const rows = [
    grokTurn(EPOCH, 'p', 7, { modelUsage: undefined, usageIsIncomplete: true }),
    grokRow(EPOCH, 'turn_completed', { prompt_id: 'q' }),
  ];
  const { groups, gaps } = await usageOf(session('s', rows, { current_model_id: 'grok-4.5' }), 'model');
  expect([groups, gaps]).toMatchObject([
    [{ key: 'grok-4.5', tokens: { output: 7 } }],
    { native_log_usage_incomplete: 2 },
  ]);
});
