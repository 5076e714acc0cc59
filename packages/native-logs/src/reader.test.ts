import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  claudeResponse,
  claudeToolResult,
  codexCount,
  codexRow,
  EPOCH,
  grokRow,
  grokTurn,
  jsonLines,
  piResponse,
} from '@jobcache/observer-kit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { homeWith } from '../test/logs.js';
import { Ledger, LogReader, newContext, type Runtime } from './index.js';
import { keyOf } from './keys.js';

/** Follows one file as a collector would, passing its state and keys through text between polls. */
function follow(runtime: Runtime = 'claude', activity = true) {
  const path = join(homeWith({ log: '' }), 'log');
  const sums: Record<string, number> = {};
  const gaps: string[] = [];
  let saved = JSON.stringify({ context: newContext() });
  let keys = '';
  const poll = (isSpent?: () => boolean) => {
    const [state, ledger] = [JSON.parse(saved), new Ledger()];
    ledger.load(keys);
    const progress = new LogReader(activity).read(
      { runtime, path, thread: 't', subagent: false },
      state,
      {
        gap: (gap) => gaps.push(gap),
        fact(fact) {
          const fresh = ledger.settle(fact);
          if (!fresh) return;
          keys += ledger.print([fact.key]);
          sums[fresh.counter] = (sums[fresh.counter] ?? 0) + fresh.amount;
          sums.output = (sums.output ?? 0) + (fresh.figures?.[1] ?? 0);
        },
      },
      { isSpent, known: (key) => ledger.has(key) },
    );
    saved = JSON.stringify(state);
    return progress;
  };
  return { path, sums, gaps, poll };
}

const line = (id: string, output: number) => jsonLines([claudeResponse(EPOCH, { id, output })]);

it('hashes keys the same way for ever, since they are stored', () => {
  expect(keyOf(1, 'msg_01')).toBe(153895498122857);
  expect(keyOf(2 ** 53 - 12_345, 'größe')).toBe(4704846625390296);
});

it('charges the same wherever the polls cut the file', () => {
  const log = Buffer.from(line('a', 1) + line('a', 9) + jsonLines([claudeToolResult(EPOCH, 'é')]) + line('b', 5));
  fc.assert(
    fc.property(fc.array(fc.nat(log.length)), (cuts) => {
      const { path, sums, gaps, poll } = follow();
      let written = 0;
      for (const cut of [...cuts.sort((a, b) => a - b), log.length]) {
        appendFileSync(path, log.subarray(written, cut));
        written = cut;
        poll();
      }
      expect([sums, gaps]).toEqual([{ responses: 2, output: 14, assistant_bytes: 32, tool_output_bytes: 16 }, []]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('rereads a file that was rewritten in place to a greater length', () => {
  const { path, sums, gaps, poll } = follow();
  writeFileSync(path, line('a', 1));
  poll();
  writeFileSync(path, line('b', 2) + line('a', 1) + line('c', 4));
  poll();
  expect([sums.output, gaps]).toEqual([7, ['native_log_rotated_or_truncated']]);
});

it('reads a line of many megabytes, and skips an oversized one across polls, always advancing', () => {
  const { path, sums, gaps, poll } = follow();
  const padded = (megabytes: number) =>
    `{"pad":"${'x'.repeat(megabytes * 2 ** 20)}",${line(`m${megabytes}`, megabytes).slice(1)}`;
  writeFileSync(path, padded(15) + padded(17) + line('last', 100));
  while (poll(() => true)?.backlog);
  expect([sums.output, gaps]).toEqual([115, ['oversized_native_log_line']]);
});

it.each([
  ['"größe 倉"', 11],
  ['"gr\\u00f6ße"', 7],
  ['"gr\\u00f6"', 4],
  ['[{"a":"é","b":[]},1]', 25],
  ['['.repeat(50_000) + ']'.repeat(50_000), 100_000],
])('measures tool output in UTF-8 bytes, however it is written (%#)', (content, bytes) => {
  const { path, sums, poll } = follow();
  writeFileSync(path, `{"type":"user","message":{"content":[{"type":"tool_result","content":${content}}]}}\n`);
  poll();
  expect(sums.tool_output_bytes).toBe(bytes);
});

const result = '"type":"user","message":{"content":[{"type":"tool_result","content":"größe"}]}';

it.each([
  [`{${result},"toolUseResult":{"timestamp":"no"},"timestamp":"2026-09-14T08:00:00Z"}`, 7, []],
  [`{"timestamp":"2026-09-14T08:00:00Z",${result},"toolUseResult":{"a":1,"timestamp":"no"}}`, 7, []],
  [`{"type":"user","toolUseResult":1,${result},"timestamp":"2026-09-14T08:00:00Z"}`, 7, []],
  [`{${result.replace('"größe"', '"a\\n\\"ö"')},"toolUseResult":1,"timestamp":"2026-09-14T08:00:00Z"}`, 5, []],
  [`{${result.replace('"größe"', '"\\u00f6"')},"toolUseResult":1,"timestamp":"2026-09-14T08:00:00Z"}`, 2, []],
  [`{"type":"user","of":{"type":"tool_result","content":"x"},${result},"toolUseResult":1,"timestamp":"0"}`, 7, []],
  [`{"type":"progress","data":{${result},"toolUseResult":1},"timestamp":"2026-09-14T08:00:00Z"}`, undefined, []],
  [`{${result},"toolUseResult":{"torn":"${line('m', 5).trim()}`, undefined, ['malformed_native_log_record']],
])('passes over the second copy of a tool result only where that is safe (%#)', (row, bytes, expected) => {
  const { path, sums, gaps, poll } = follow();
  writeFileSync(path, `${row}\n`);
  poll();
  expect([sums.tool_output_bytes, gaps]).toEqual([bytes, expected]);
});

it.each([
  (message: object) => ({ type: 'user', message, toolUseResult: 'Error: no', timestamp: '2026-09-14T08:00:00Z' }),
  (message: object) => ({ type: 'user', toolUseResult: 'Error: no', message, timestamp: '2026-09-14T08:00:00Z' }),
  (message: object) => ({ type: 'user', timestamp: '2026-09-14T08:00:00Z', message }),
])("counts a tool's failure beside its size, wherever the second copy stands (%#)", (rowOf) => {
  const { path, sums, gaps, poll } = follow();
  const blocks = [
    { tool_use_id: 'a', type: 'tool_result', content: 'no', is_error: true },
    { is_error: true, tool_use_id: 'b', type: 'tool_result', content: 'no' },
    { tool_use_id: 'c', type: 'tool_result', content: 'no', is_error: false },
  ];
  writeFileSync(path, jsonLines(blocks.map((block) => rowOf({ content: [block] }))));
  poll();
  expect([sums.tool_errors, sums.tool_output_bytes, gaps]).toEqual([2, 6, []]);
});

const SAMPLES = [
  grokTurn(EPOCH, 'p', 5),
  grokRow(EPOCH, 'tool_call', { toolCallId: 'c', status: 'failed' }),
  piResponse(EPOCH, 'a', 5),
  claudeResponse(EPOCH, { id: 'm', output: 5, call: 't' }),
  claudeToolResult(EPOCH, 't', true),
  codexCount(EPOCH, [9, 4, 2], [9, 4, 2], { primary: { used_percent: 1 } }),
  codexRow(EPOCH, 'token_usage_record', { response_id: 'r', usage: { output_tokens: 3 } }),
  codexRow(EPOCH, 'response_item', { type: 'function_call_output', call_id: 'c', output: '{}' }),
  codexRow(EPOCH, 'turn_context', { model: 'm' }),
  codexRow(EPOCH, 'response_item', { type: 'function_call_output', call_id: 'd', output: 'Exit code: 1\nOutput:\n' }),
  { type: 'message', id: 'r', message: { role: 'toolResult', content: 'x', isError: true } },
];
const withValueReplaced = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.nat(20), fc.jsonValue())
  .map(([row, place, value]) => {
    let seen = 0;
    return Buffer.from(JSON.stringify(row, (_, original) => (seen++ === place ? value : original)));
  });
const torn = fc
  .tuple(withValueReplaced, fc.nat(300), fc.uint8Array())
  .map(([row, cut, noise]) => Buffer.concat([row.subarray(0, cut), noise]));

it.each(['claude', 'codex', 'grok', 'pi'] as const)(
  'gives only sound counts or gaps for any %s lines, with or without preselection',
  (runtime) => {
    fc.assert(
      fc.property(fc.array(fc.oneof(withValueReplaced, torn), { maxLength: 30, size: 'max' }), (lines) => {
        const [full, selective] = [true, false].map((activity) => {
          const { path, sums, poll } = follow(runtime, activity);
          writeFileSync(path, Buffer.concat(lines.flatMap((bytes) => [bytes, Buffer.from('\n')])));
          expect(poll()).toMatchObject({ backlog: 0, unfinished: false });
          expect(Object.values(sums).every((sum) => Number.isSafeInteger(sum) && sum >= 0)).toBe(true);
          return [sums.output ?? 0, sums.tool_calls, sums.tool_errors];
        });
        expect(selective).toEqual(full);
      }),
      { seed: 2, numRuns: 150 },
    );
  },
);

it('spreads one id in several scopes over all the bits of a key', () => {
  const highBits = [1, 2, 3, 4].map((scope) => Math.floor(keyOf(scope, 'toolu_01') / 2 ** 32));
  expect(new Set(highBits).size).toBe(4);
});

it('keeps every key and its highest figures as the ledger grows', () => {
  const ledger = new Ledger();
  const settle = (n: number, output: number) =>
    ledger.settle({
      key: n && keyOf(1, `${n}`),
      counter: 'responses',
      amount: 1,
      grows: true,
      figures: [n, output, 0, 0],
    });
  const all = Array.from({ length: 5000 }, (_, n) => n);
  expect(all.filter((n) => settle(n, 5)?.amount === 1)).toEqual(all);
  expect(all.filter((n) => settle(n, 4))).toEqual([]);
  expect(all.filter((n) => settle(n, 7)?.figures?.join() === '0,2,0,0')).toEqual(all);
  expect(ledger.has(keyOf(1, 'other'))).toBe(false);
});
