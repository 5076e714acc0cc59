import { codexCount, codexRow, EPOCH, jsonLines } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { codexFile, usageOf as pricedUsageOf } from '../../test/logs.js';

/** Most of these rollouts name no model. */
async function usageOf(...parameters: Parameters<typeof pricedUsageOf>) {
  const usage = await pricedUsageOf(...parameters);
  delete usage.gaps['model_price_unknown:unknown'];
  return usage;
}

const meta = (id: string, extra = {}) => codexRow(EPOCH, 'session_meta', { id, ...extra });
/** An event whose only figure is output. */
const count = (total: number, last?: number, limits?: object, at = EPOCH) =>
  codexCount(at, [0, 0, total], last === undefined ? undefined : [0, 0, last], limits);
const outputOf = async (...rows: object[]) =>
  (await usageOf({ [codexFile('t')]: [meta('t'), ...rows] })).totals.codex.output;

it('charges no snapshot twice, however long ago it was shown', async () => {
  expect(await outputOf(count(10, 10), count(20, 10), count(10, 10), count(20, 10))).toBe(20);
});

it('takes differences where `last` is missing, from the newest total and across a restart', async () => {
  expect(await outputOf(count(10), count(25), count(10), count(30), count(4))).toBe(34);
});

it('restarts from zero after a context overflow', async () => {
  expect(await outputOf(count(10, 10), count(0, 0), count(15))).toBe(25);
});

it("skips what any ancestor has shown, but not a sibling's equal totals", async () => {
  const compacted = (at: number) => codexRow(at, 'compacted', { message: 'same' });
  const history = (at: number) => [count(10, 10), compacted(at)];
  const { totals, counts, gaps } = await usageOf({
    [codexFile('z')]: [meta('z'), ...history(1)],
    [codexFile('b')]: [meta('b', { forked_from_id: 'z' }), meta('z'), ...history(2), count(15, 5)],
    [codexFile('c')]: [meta('c', { forked_from_id: 'z' }), ...history(3), count(15, 5)],
    [codexFile('a')]: [meta('a', { forked_from_id: 'b' }), ...history(4), count(15, 5), count(16, 1)],
  });
  expect([totals.codex.output, counts.codex.compactions, gaps]).toEqual([21, 1, {}]);
});

it("charges a subagent's first event, not its inherited total, to the session that spawned it", async () => {
  const source = { subagent: { thread_spawn: { parent_thread_id: 'p' } } };
  const { groups } = await usageOf(
    { [codexFile('p')]: [meta('p'), count(100, 100)], [codexFile('c')]: [meta('c', { source }), count(107, 7)] },
    'session',
  );
  expect(groups.map(({ key, tokens }) => [key, tokens.output])).toEqual([['p', 107]]);
});

it('flags a fork whose ancestor is gone, and survives a cycle of forks', async () => {
  const { gaps, totals } = await usageOf({
    [codexFile('a')]: [meta('a', { forked_from_id: 'gone' }), count(1, 1)],
    [codexFile('b')]: [meta('b', { forked_from_id: 'c' }), count(2, 2)],
    [codexFile('c')]: [meta('c', { forked_from_id: 'b' }), count(4, 4)],
  });
  expect([gaps, totals.codex.output]).toEqual([{ native_log_ancestor_missing: 1 }, 7]);
});

const turn = (turn_id: string) => codexRow(EPOCH, 'turn_context', { turn_id });

it('counts once what the forks of a deleted thread share, and their own equal totals twice', async () => {
  const history = [meta('gone'), turn('old'), count(10, 10), codexRow(EPOCH, 'compacted', { message: 'same' })];
  const fork = (id: string) => [meta(id, { forked_from_id: 'gone' }), ...history, turn(id), count(15, 5)];
  const { totals, counts } = await usageOf({
    [codexFile('a')]: fork('a'),
    [codexFile('b')]: fork('b'),
    [codexFile('c')]: [meta('c', { forked_from_id: 'b' }), ...fork('b'), turn('c'), count(16, 1)],
    [codexFile('stranger')]: [meta('stranger', { forked_from_id: 'other' }), turn('old'), count(10, 10)],
  });
  expect([totals.codex.output, counts.codex.responses, counts.codex.compactions]).toEqual([31, 5, 1]);
});

it("skips a grandparent's history when only the parent is gone", async () => {
  const first = [meta('first'), turn('1'), count(10, 10)];
  const gone = [meta('gone', { forked_from_id: 'first' }), ...first, turn('2'), count(13, 3)];
  const { totals } = await usageOf({
    [codexFile('first')]: first,
    [codexFile('last')]: [meta('last', { forked_from_id: 'gone' }), ...gone, turn('3'), count(14, 1)],
  });
  expect(totals.codex.output).toBe(14);
});

it('puts a reviewer of a subagent under the session at the top', async () => {
  const source = { subagent: { thread_spawn: { parent_thread_id: 'p' } } };
  const { groups } = await usageOf(
    {
      [codexFile('p')]: [meta('p'), count(1, 1)],
      [codexFile('c')]: [meta('c', { source }), count(10, 10)],
      [codexFile('r')]: [meta('r', { source: { subagent: 'review' }, parent_thread_id: 'c' }), count(100, 100)],
    },
    'session',
  );
  expect(groups.map(({ key, tokens }) => [key, tokens.output])).toEqual([['p', 111]]);
});

const call = (call_id: string, name = 'exec') =>
  codexRow(EPOCH, 'response_item', { type: 'custom_tool_call', call_id, name });
const output = (call_id: string, text = 'Script completed') =>
  codexRow(EPOCH, 'response_item', { type: 'custom_tool_call_output', call_id, output: text });
const failed = (id = 'exec-1') =>
  codexRow(EPOCH, 'event_msg', { type: 'item_completed', item: { type: 'CommandExecution', id, status: 'failed' } });

it.each([
  ['two commands and the script itself', [call('a'), failed(), failed(), output('a', 'Script failed')], 1],
  ['a command between calls', [call('a'), output('a'), failed(), call('b'), output('b')], 0],
  ['a command after an aborted call', [call('a'), codexRow(EPOCH, 'event_msg', { type: 'turn_aborted' }), failed()], 0],
  [
    'a plain call beside a script',
    [call('a'), call('b', 'shell'), failed('b'), output('b', 'Exit code: 1\nOutput:'), output('a')],
    1,
  ],
])('counts failed calls, not failures: %s', async (_, rows, errors) => {
  expect((await usageOf({ [codexFile('t')]: [meta('t'), ...rows] })).counts.codex.tool_errors).toBe(errors);
});

it('takes rate limits from the newest event that is no replay', async () => {
  const limits = (used_percent: number) => ({
    limit_id: 'codex',
    primary: { used_percent, window_minutes: 300, resets_in_seconds: 60 },
  });
  const { quota } = await usageOf({
    [codexFile('p')]: [
      meta('p'),
      count(1, 1, limits(5)),
      count(1, 1, limits(9), EPOCH + 1),
      count(2, 1, { limit_id: 'codex' }, EPOCH + 2),
    ],
    [codexFile('c')]: [meta('c', { forked_from_id: 'p' }), count(1, 1, limits(5), EPOCH + 50)],
  });
  expect(quota).toEqual({ codex: [{ used_percent: 9, window_minutes: 300, resets_at: EPOCH + 61 }] });
});

it.each([
  ['{"metadata":{"exit_code":2}}', 1],
  ['Exit code: 1\nOutput:\n', 1],
  [[{ type: 'input_text', text: 'Process exited with code -9\nOutput:\n' }], 1],
  ['Process exited with code 0\nOutput:\nExit code: 1\n', 0],
  ['Output:\nExit code: 1\n', 0],
  [[{ text: 'Script failed\nOutput:\n' }], 1],
  [[{ text: 'Script completed\nOutput:\n' }, { text: 'Script failed' }], 0],
  ['it failed', 0],
])('reads a tool error only from an exit code: %j', async (output, errors) => {
  const { counts } = await usageOf({
    [codexFile('t')]: [codexRow(EPOCH, 'response_item', { type: 'function_call_output', call_id: 'c', output })],
  });
  expect(counts.codex.tool_errors).toBe(errors);
});

it('decodes a compressed rollout, and names a damaged one as a gap', async () => {
  const log = Buffer.from(jsonLines([meta('t'), count(10, 10)]));
  // A Zstandard frame of one raw block.
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, 0, 0, 0]);
  header.writeUIntLE(log.length * 8 + 1, 6, 3);
  const { totals, gaps } = await usageOf({
    [`${codexFile('t')}.zst`]: Buffer.concat([header, log]),
    [`${codexFile('u')}.zst`]: 'no frame at all, only text',
  });
  expect([totals.codex.output, gaps]).toEqual([10, { native_log_unreadable: 1 }]);
});

it('names a rollout whose first line is unfinished as a gap', async () => {
  const { gaps } = await usageOf({ [codexFile('t')]: JSON.stringify(meta('t')), [codexFile('empty')]: '' });
  expect(gaps).toEqual({ unfinished_native_log_line: 1 });
});

it.each([
  ['a header', 'Exit code: 1\nOutput:\nExit code: 0', 1],
  ['a header, whatever is printed', 'Exit code: 0\nOutput:\nExit code: 1\nOutput:\n', 0],
  ['a header that only seems to end', 'Ran C:\\nOutput:\nExit code: 1\nOutput:\n', 1],
  ['a long header', `Ran ${'é'.repeat(500)}\nExit code: 1\nOutput:\n`, 1],
  ['the first of its parts', [{ type: 'input_text', text: 'Script failed\nOutput:\n' }, { text: 'more' }], 1],
])('finds a failure in %s without decoding the rest', async (_, output, tool_errors) => {
  const rows = [codexRow(EPOCH, 'response_item', { type: 'function_call_output', call_id: 'c', output })];
  const { counts, gaps } = await usageOf({ [codexFile('a')]: rows });
  expect([counts.codex.tool_errors, gaps]).toEqual([tool_errors, {}]);
});

it('names a row that it would pass over as damaged, when it has run into another', async () => {
  const torn = JSON.stringify(codexRow(EPOCH, 'response_item', { type: 'reasoning', summary: 'long' })).slice(0, -5);
  const next = [
    codexCount(EPOCH, [9, 0, 1]),
    ...['function_call', 'reasoning'].map((type) => codexRow(EPOCH, 'response_item', { type })),
  ];
  const { gaps } = await usageOf({ [codexFile('a')]: next.map((row) => `${torn}${JSON.stringify(row)}\n`).join('') });
  expect(gaps).toEqual({ malformed_native_log_record: 3 });
});
