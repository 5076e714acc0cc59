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
