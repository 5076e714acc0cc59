import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokerEnvironment, runApp, spawnApp, testDatabase } from '@jobcache/cache-kit';
import { captureOf, enqueueCaptures, startCloudflare, startRestFront } from '@jobcache/d1-kit';
import { afterAll, beforeEach, expect, test } from 'vitest';

const cloudflare = await startCloudflare();
const front = await startRestFront(cloudflare.d1);
const scratch = await testDatabase();
const rest = { ...brokerEnvironment(scratch), ...front.env };
const local = { ...rest, JOBCACHE_D1_DATABASE_ID: '' };
afterAll(() => Promise.all([front.close(), cloudflare.close(), scratch.close()]));
beforeEach(() => cloudflare.rows('DELETE FROM jobcache_commands'));

const enqueue = (title) => enqueueCaptures(cloudflare.d1, [captureOf('https://jobs.example.com/1', { title })]);

test.each([
  ['the REST API', rest],
  ['a local file', { ...local, JOBCACHE_D1_FILE: cloudflare.file() }],
])('status, run --once and retry work through %s', async (title, env) => {
  const json = async (...args) => JSON.parse((await runApp('d1-drainer', [...args, '--json'], env)).stdout);
  await enqueue(title);
  await cloudflare.rows("INSERT INTO jobcache_commands (command_id, observation) VALUES ('broken', '{')");
  await cloudflare.advance(3_600_000);

  const waiting = await json('status');
  expect(waiting).toMatchObject({ backlog: 2, parked: 0 });
  expect(waiting.oldest_age_seconds).toBeGreaterThanOrEqual(3_600);
  expect(await json('run', '--once')).toMatchObject({ applied: 1, parked: 1, ended: 'idle' });

  const { stdout } = await runApp('d1-drainer', ['status'], env);
  expect(stdout).toMatch(/backlog +0\n.*oldest_age_seconds +-\nparked +1\n.*invalid_json/s);
  expect(await json('retry', /(\d+) +1 +invalid_json/.exec(stdout)[1])).toEqual({ retried: 1 });
});

test('run picks up new commands, and on SIGTERM settles the batch in hand', async () => {
  const child = spawnApp('d1-drainer', ['run', '--poll', '1'], rest);
  front.intercept = async (sql, answer) => {
    const reply = await answer();
    if (sql.includes('DELETE')) await enqueue('Late');
    else if (reply.body.result[0].results.length > 0) child.kill('SIGTERM');
    return reply;
  };
  const [code] = await once(child, 'exit');
  front.intercept = undefined;
  expect(code).toBe(0);
  expect(await cloudflare.rows('SELECT outcome FROM jobcache_commands')).toEqual([{ outcome: 'applied' }]);
});

test('bad settings are named, the token is never printed, and no file is created', async () => {
  const [missing, text, empty] = ['missing', 'text', 'empty'].map((name) => join(scratch.directory, name));
  writeFileSync(text, 'This is no database, though it is long enough to be taken for the head of one. '.repeat(9));
  writeFileSync(empty, '');
  for (const [args, env, message] of [
    [['status'], local, 'Name the queue'],
    [['status', '--d1-file', empty], rest, 'not both'],
    [['status', '--d1-file', missing], local, 'is not the SQLite file'],
    [['status', '--d1-file', text], local, 'is not the SQLite file'],
    [['run', '--d1-file', empty], local, 'has no command queue'],
    [['run', '--batch-size', '0'], rest, 'whole number'],
    [['status'], { ...rest, CLOUDFLARE_API_TOKEN: 'two\nSECRET lines' }, 'Set CLOUDFLARE_API_TOKEN'],
    [['run'], { ...rest, CLOUDFLARE_API_TOKEN: 'SECRET' }, 'needs D1 Edit'],
  ]) {
    const { code, stderr } = await runApp('d1-drainer', args, env);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain('SECRET');
  }
  expect(existsSync(missing)).toBe(false);
});
