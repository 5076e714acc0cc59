import { join } from 'node:path';
import { EPOCH, OpenCodeLog, openCodeStep, openCodeTool } from '@jobcache/observer-kit';
import { expect, it, onTestFinished } from 'vitest';
import { homeWith, usageOf } from '../../test/logs.js';
import { logRootsOf, readUsage } from '../index.js';

function database(name = 'opencode.db', env = {}) {
  const home = homeWith({});
  const log = new OpenCodeLog(join(home, '.local/share/opencode', name));
  onTestFinished(() => void log.db.close());
  log.session('s', EPOCH);
  return { log, read: (options = {}) => readUsage(logRootsOf(env, home), { by: 'session', ...options }) };
}

it('sums the steps of a message, equal ones too, with reasoning added unless the total holds it already', async () => {
  const { log, read } = database('opencode-beta.db');
  log.message('s', 'a', EPOCH, [openCodeStep(1), openCodeStep(1)], openCodeStep(1));
  log.message('s', 'b', EPOCH + 1, [openCodeStep(10, { reasoning: 20, total: 1130 })]);
  log.message('s', 'c', EPOCH + 2, [openCodeStep(100, { reasoning: 50, total: 1200 })]);
  log.message('s', 'no parts', EPOCH + 3, [], openCodeStep(1000));
  log.message('s', 'failed', EPOCH + 4, [], { error: { name: 'APIError' } });
  log.message('s', 'aborted', EPOCH + 5, [], { error: { name: 'MessageAbortedError' } });
  expect((await read()).groups).toMatchObject([
    { project: '/work/orchard', tokens: { output: 1132 }, counts: { responses: 5, api_errors: 1 } },
  ]);
  expect((await read({ since: EPOCH + 2, until: EPOCH + 3 })).totals.opencode?.output).toBe(100);
});

it('counts cloned messages once, and still once when their session has been deleted', async () => {
  const { log, read } = database('mine.sqlite', { OPENCODE_DB: 'mine.sqlite' });
  for (const id of ['s', 'fork', 'other']) {
    if (id !== 's') log.session(id, EPOCH + 60);
    log.message(id, `${id}-m`, EPOCH, [openCodeTool('c', 'error'), openCodeStep(5)]);
  }
  const counted = { tokens: { output: 5 }, counts: { tool_calls: 1, tool_errors: 1 } };
  expect((await read()).groups).toMatchObject([{ key: 's', ...counted }]);
  log.db.exec("DELETE FROM session WHERE id = 's'");
  expect((await read()).groups).toMatchObject([counted]);
});

it('names rows of a newer schema, a damaged row and a damaged database as gaps', async () => {
  const { log, read } = database();
  log.db.exec('CREATE TABLE session_message (id)');
  expect((await read()).gaps).toEqual({});
  log.db.exec("INSERT INTO session_message VALUES (1); INSERT INTO message VALUES ('m', 's', 1, 1, '{')");
  expect((await read()).gaps).toEqual({ native_log_schema_unsupported: 1, malformed_native_log_record: 1 });
  expect((await usageOf({ '.local/share/opencode/opencode.db': 'no database' })).gaps).toEqual({
    native_log_unreadable: 1,
  });
});

it('counts long parts alike, whatever the order of their members and whatever their text imitates', async () => {
  const { log, read } = database();
  const long = `${'größe 倉庫 '.repeat(200)}${JSON.stringify(openCodeStep(1000))}`;
  const state = (status: string) => ({ status, input: { command: long }, output: long });
  log.message('s', 'a', EPOCH, [
    { type: 'text', text: long },
    { type: 'reasoning', text: long },
    { type: 'tool', callID: 'a', tool: 'bash', state: state('error') },
    { type: 'tool', tool: 'bash', callID: 'b', state: state('completed') },
    { state: state('error'), type: 'tool', callID: 'c' },
    { type: 'tool', callID: 'd', state: { input: { status: 'completed', long }, status: 'error' } },
    { type: 'tool', callID: long, tool: 'bash', state: state('error') },
    { ...openCodeStep(5), snapshot: long },
    { summary: long, type: 'compaction' },
  ]);
  log.db.exec("UPDATE part SET data = CAST(data AS BLOB) WHERE id IN ('a-2', 'a-7')");
  expect(await read()).toMatchObject({
    groups: [{ tokens: { output: 5 }, counts: { responses: 1, tool_calls: 5, tool_errors: 4, compactions: 1 } }],
  });
  expect((await read()).gaps).toEqual({});
});

it('reads a copy without indexes as it does the original, also after it has changed', async () => {
  const { log, read } = database();
  log.session('t', EPOCH);
  log.session('empty', EPOCH);
  for (const [index, session] of ['s', 't', 's'].entries()) {
    log.message(session, `m${index}`, EPOCH + index, [openCodeStep(10 ** index)]);
  }
  const { groups } = await read();
  log.db.exec('DROP INDEX messages_by_session; DROP INDEX parts_by_message; DROP INDEX parts_by_session');
  expect((await read()).groups).toEqual(groups);
  log.message('t', 'm3', EPOCH + 3, [openCodeStep(1000)]);
  expect((await read()).groups).toMatchObject([
    { key: 't', tokens: { output: 1010 } },
    { key: 's', tokens: { output: 101 } },
  ]);
});

it('counts a long part whole in its progress', async () => {
  const { log, read } = database();
  log.message('s', 'a', EPOCH, [{ type: 'text', text: 'x'.repeat(100_000) }]);
  log.db.pragma('wal_checkpoint');
  const progress: number[] = [];
  await read({ onProgress: (bytesRead: number) => progress.push(bytesRead) });
  expect(progress.at(-1)).toBeGreaterThan(100_000);
});
