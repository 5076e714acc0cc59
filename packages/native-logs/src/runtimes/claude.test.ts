import { claudeResponse, claudeToolResult, EPOCH, jsonLines } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { claudeFile, usageOf } from '../../test/logs.js';

const response = (id: string, output: number, extra = {}) => ({ ...claudeResponse(EPOCH, { id, output }), ...extra });
const withUsage = (id: string, usage: object, extra = {}) => ({
  type: 'assistant',
  message: { id, model: 'main', usage },
  ...extra,
});

it('keeps the highest figures, even when a copy ends on a partial row', async () => {
  const { totals, counts } = await usageOf({
    [claudeFile('a')]: [response('m', 3), response('m', 90), response('n', 1), response('m', 95)],
    [claudeFile('b')]: [response('m', 3, { requestId: 'a-side-question' })],
  });
  expect([totals.claude, counts.claude.responses]).toEqual([
    { input: 20, output: 96, cache_read: 400, cache_write: 60, cost_usd: 0.001845 },
    2,
  ]);
});

it('tells apart gateway responses that share one id', async () => {
  const rows = [
    [5, 1],
    [5, 7],
    [6, 2],
  ].map(([input_tokens, output_tokens]) => withUsage('same', { input_tokens, output_tokens }));
  expect((await usageOf({ [claudeFile('a')]: rows })).totals.claude).toMatchObject({ input: 11, output: 9 });
});

it('adds advisor iterations once, under their own model, as no response', async () => {
  const iterations = [
    { type: 'message', output_tokens: 4 },
    { type: 'advisor_message', model: 'advisor', output_tokens: 50 },
  ];
  const row = withUsage('m', { output_tokens: 4, input_tokens: null, iterations });
  const { groups } = await usageOf({ [claudeFile('a')]: [row, row] }, 'model');
  expect(groups.map(({ key, tokens, counts }) => [key, tokens.output, counts.responses])).toEqual([
    ['advisor', 50, 0],
    ['main', 4, 1],
  ]);
});

it('adds the attempts that a fallback replaced, under their own model, as no response', async () => {
  const iterations = [
    { type: 'message', model: 'first', input_tokens: 500, output_tokens: 20 },
    { type: 'advisor_message', model: 'advisor', input_tokens: 9 },
    { type: 'fallback_message', model: 'second', input_tokens: 510, output_tokens: 70 },
  ];
  const row = withUsage('m', { input_tokens: 510, output_tokens: 70, iterations }, { requestId: 'r' });
  const { groups } = await usageOf({ [claudeFile('a')]: [row, row], [claudeFile('fork')]: [row] }, 'model');
  expect(groups.map(({ key, tokens, counts }) => [key, tokens.input, tokens.output, counts.responses])).toEqual([
    ['second', 510, 70, 1],
    ['first', 500, 20, 0],
    ['advisor', 9, 0, 0],
  ]);
});

const opening = (id: string, input_tokens: number, extra = {}) =>
  withUsage(id, { input_tokens, output_tokens: 0 }, extra);
const closing = (id: string, input_tokens: number, extra = {}) =>
  withUsage(id, { input_tokens, cache_read_input_tokens: 900, output_tokens: 7 }, extra);

it.each([
  ['zeros', [opening('m', 0), closing('m', 100)], 100, 1],
  ['a guess at the whole prompt', [opening('m', 1000), opening('m', 1000), closing('m', 100)], 100, 1],
  [
    'a guess, and one id for all',
    [opening('m', 1000), closing('m', 100), opening('m', 1100), closing('m', 200)],
    300,
    2,
  ],
  ['two streams at once', [opening('m', 1000), opening('n', 1000), closing('m', 1), closing('n', 2)], 3, 2],
  ['a guess and a request id', [opening('m', 1000, { requestId: 'r' }), closing('m', 100, { requestId: 'r' })], 100, 1],
  ['a stream still open', [closing('m', 100), opening('n', 1000)], 100, 1],
  ["the API's own row, never followed", [opening('m', 40, { requestId: 'r' })], 40, 1],
])('counts a stream that opens with %s', async (_, rows, input, responses) => {
  const { totals, counts, gaps } = await usageOf({ [claudeFile('a')]: rows });
  expect([totals.claude.input, counts.claude.responses, gaps.native_log_usage_incomplete]).toEqual([
    input,
    responses,
    undefined,
  ]);
});

it("names a gateway's stream that never got its figures as a gap", async () => {
  const { totals, gaps } = await usageOf({ [claudeFile('a')]: [opening('m', 1000), closing('n', 5)] });
  expect([totals.claude.input, gaps.native_log_usage_incomplete]).toEqual([5, 1]);
});

it('charges nothing that tool data or a progress row imitates', async () => {
  const rows = [
    { type: 'progress', data: response('x', 9) },
    { ...claudeToolResult(EPOCH, 't'), toolUseResult: { ...response('y', 9), is_error: true } },
  ];
  expect((await usageOf({ [claudeFile('a')]: rows })).groups).toEqual([]);
});

it('finds spend in rows that hold no usage', async () => {
  const rows = [
    { type: 'assistant', uuid: 'u', isApiErrorMessage: true },
    { type: 'assistant', message: { content: [{ type: 'tool_use', id: 't' }] } },
  ];
  expect((await usageOf({ [claudeFile('a')]: rows })).counts.claude).toMatchObject({
    api_errors: 1,
    tool_calls: 1,
    responses: 0,
  });
});

it('credits a response to the session that does not call it a copy', async () => {
  const { groups } = await usageOf(
    {
      [claudeFile('a')]: [response('m', 5, { forkedFrom: { sessionId: 'b' } })],
      [claudeFile('b')]: [response('m', 5)],
    },
    'session',
  );
  expect(groups.map(({ key }) => key)).toEqual(['b']);
});

it('names a figure that is no count as a gap, and goes on', async () => {
  const { totals, gaps } = await usageOf({
    [claudeFile('a')]: [response('m', -1), withUsage('n', { output_tokens: '7' }), response('o', 2)],
  });
  expect([totals.claude.output, gaps]).toEqual([2, { malformed_native_log_record: 2 }]);
});

it.each<[string, (log: string) => string]>([
  ['a BOM', (log) => `\ufeff${log}`],
  ['CRLF', (log) => log.replaceAll('\n', '\r\n')],
  ['blank lines', (log) => log.replaceAll('\n', '\n \n\n')],
  ['spaces after colons', (log) => log.replaceAll('":', '": ')],
  ['raw line separators in strings', (log) => log.replaceAll('quince', 'é\u2028\u2029')],
])('gives the same result with %s', async (_, resave) => {
  const log = jsonLines([
    claudeResponse(EPOCH, { id: 'm', output: 5, call: 't', model: 'modèle' }),
    claudeToolResult(EPOCH, 't', true),
  ]);
  const { groups, gaps } = await usageOf({ [claudeFile('a')]: resave(log) }, 'model');
  expect([groups, gaps]).toMatchObject([
    [{ key: 'modèle', tokens: { output: 5 }, counts: { tool_calls: 1, tool_errors: 1 } }],
    {},
  ]);
  expect(gaps).toEqual({ 'model_price_unknown:modèle': 1 });
});
