import { once } from 'node:events';
import { createServer } from 'node:net';
import { brokerEnvironment, runApp, spawnApp, testDatabase } from '@jobcache/cache-kit';
import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';

let kit, silent, port;
beforeEach(async () => {
  kit = await testDatabase();
  silent = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  port = String(silent.address().port);
});
afterEach(() => Promise.all([kit.close(), once(silent.close(), 'close')]));

it('says in one line, or as JSON, that its port is taken', async () => {
  const serve = (...flags) =>
    runApp('broker-api', ['serve', '--port', port, '--log-level', 'silent', ...flags], brokerEnvironment(kit));
  const [plain, json] = [await serve(), await serve('--json')];
  expect(plain).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^jobcache: .*already in use.*\n$/) });
  expect([json.code, JSON.parse(json.stdout).error.code]).toEqual([1, 'EADDRINUSE']);
});

it('ends at a signal while it still waits for its database', async () => {
  const env = brokerEnvironment({ ...kit, url: `postgres://jobcache@127.0.0.1:${port}/jobcache` });
  const child = spawnApp('broker-api', ['serve', '--port', '0'], env);
  onTestFinished(() => child.kill('SIGKILL'));
  const complaints = [];
  child.stderr.on('data', (chunk) => complaints.push(String(chunk)));
  await once(silent, 'connection');
  child.kill('SIGINT');
  expect([await once(child, 'close'), complaints]).toEqual([[1, null], []]);
});
