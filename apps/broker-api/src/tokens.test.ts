import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import {
  ADMIN_TOKEN,
  addDevice,
  brokerEnvironment,
  runApp,
  spawnBroker,
  TEST_SERVER,
  testDatabase,
} from '@jobcache/cache-kit';
import { createToken, revokeDevice, revokeToken } from '@jobcache/devices';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createBroker } from './broker.js';
import { ROUTES } from './routes/index.js';

const PASSWORD = 'database-password-4711';

/** Who may pass, by path alone. A new route that fits no line fails the test until somebody has decided. */
const ACCESS = [
  [/^\/(healthz|readyz)?$|^\/console\/(sign-in|sign-out|assets\/.*)$/, 'anyone'],
  [/^\/v1\/admin\//, ['configured', 'admin']],
  [/^\/v1\/(sessions|leases|observations|listings|turns|objects)(\/|$)/, ['device']],
  [/^\/v1\/(ads|roles|search|changes|export)(\/|$)|^\/(metrics|openapi\.json)$/, ['configured', 'admin', 'read']],
  // Its forms take a session, never a token.
  [/^\/console(\/|$)/, ['configured', 'admin'], []],
];

let test, tokens;
beforeAll(async () => {
  test = await testDatabase();
  const { database } = test;
  tokens = { configured: ADMIN_TOKEN, unknown: `jc_admin_${'5a'.repeat(32)}` };
  for (const revoked of ['', 'revoked ']) {
    const device = await addDevice(database, 'a device');
    tokens[`${revoked}device`] = device.token;
    if (revoked) await revokeDevice(database, device.device_id);
    for (const kind of ['admin', 'read']) {
      const { token, token_id } = await createToken(database, { kind, name: 'a token' });
      tokens[revoked + kind] = token;
      if (revoked) await revokeToken(database, token_id);
    }
  }
});
afterAll(() => test.close());

const secretsIn = (text) => [...Object.values(tokens), PASSWORD].filter((secret) => text.includes(secret));

/** A broker that logs everything, with each route that it serves, be it in `ROUTES` or not. */
async function loggingBroker(database) {
  const [log, routes] = [[], []];
  const watch = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) => routes.push(...[method].flat().map((one) => [one, url])));
  subscribe('fastify.initialization', watch);
  const logger = { level: 'trace', stream: { write: (line) => log.push(line) } };
  const app = await createBroker({ database, adminToken: ADMIN_TOKEN, logger });
  unsubscribe('fastify.initialization', watch);
  onTestFinished(() => app.close());
  await app.ready();
  const call = (method, path, token, rest = {}) =>
    app.inject({
      method,
      url: path.replace(/:\w+|\*/g, 'x'),
      headers: token && { authorization: `Bearer ${token}` },
      ...rest,
    });
  return { call, log, routes };
}

it('opens each route to the tokens that are meant for it, and to no other', async () => {
  const { call, log, routes } = await loggingBroker(test.database);
  expect(routes).toEqual(expect.arrayContaining(ROUTES.map(({ method, path }) => [method, path])));
  const callers = [...Object.keys(tokens), 'none'];
  for (const [method, path] of routes) {
    const [, readers, writers = readers] = ACCESS.find(([pattern]) => pattern.test(path)) ?? [];
    const meant = ['GET', 'HEAD'].includes(method) ? readers : writers;
    expect(meant, `nobody has said who may call ${path}`).toBeDefined();
    const passed = [];
    for (const caller of callers) {
      const reply = await call(method, path, tokens[caller]);
      if (![401, 403].includes(reply.statusCode)) passed.push(caller);
      expect(reply.statusCode, `${method} ${path}`).not.toBe(500);
      expect(secretsIn(reply.body + JSON.stringify(reply.headers)), `${method} ${path}`).toEqual([]);
    }
    expect(new Set(passed), `${method} ${path}`).toEqual(new Set(meant === 'anyone' ? callers : meant));
  }
  expect(log.length).toBeGreaterThan(routes.length);
  expect(secretsIn(log.join(''))).toEqual([]);
});

it.each([
  ['none', 401, 'unauthorized'],
  ['unknown', 401, 'unauthorized'],
  ['revoked admin', 401, 'token_revoked'],
  ['revoked device', 403, 'device_revoked'],
  ['read', 403, 'forbidden'],
])('tells the caller with token "%s" why it is refused', async (caller, status, code) => {
  const { call } = await loggingBroker(test.database);
  const reply = await call('GET', '/v1/admin/devices', tokens[caller]);
  expect([reply.statusCode, reply.json().error.code]).toEqual([status, code]);
});

it('repeats no token that was sent in the wrong place', async () => {
  const { call, log } = await loggingBroker(test.database);
  for (const { method, path, access } of ROUTES) {
    const token = tokens[access] ?? tokens.read;
    const json = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const replies = [
      await call(method, `${path}?access_token=${token}`),
      await call(method, path, undefined, { headers: { authorization: `Basic ${token}`, cookie: `token=${token}` } }),
      await call(method, `${path}/${token}/%zz`, token),
      await call(method, `/${token}`, token),
      await call(method, path, token, { headers: json, payload: `{"token": ${token}}` }),
      await call(method, path, token, { headers: { ...json, 'content-type': token }, payload: '{}' }),
    ];
    if (access !== 'public') expect(replies.slice(0, 2).map((reply) => reply.statusCode)).toEqual([401, 401]);
    expect(secretsIn(replies.map((reply) => reply.body).join()), `${method} ${path}`).toEqual([]);
  }
  await call('POST', '/console/sign-in', undefined, {
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    payload: `token=${tokens.read}`,
  });
  expect(secretsIn(log.join(''))).toEqual([]);
});

it('logs the cause of a failure without a token, and tells the caller neither', async () => {
  const broken = await testDatabase();
  onTestFinished(broken.close);
  await broken.database.kysely.schema.dropTable('tokens').execute();
  const { call, log } = await loggingBroker(broken.database);
  const reply = await call('POST', '/v1/sessions', tokens.device);
  expect(reply.json()).toEqual({ error: { code: 'internal_error', message: expect.not.stringContaining('tokens') } });
  expect(log.join('')).toContain('tokens');
  expect(secretsIn(log.join(''))).toEqual([]);
});

describe('the program', () => {
  it('neither prints nor stores a token or the password, while serving and listing', async () => {
    const url = TEST_SERVER ? new URL(test.url) : undefined;
    if (url) url.password ||= PASSWORD;
    const env = { ...brokerEnvironment({ ...test, url: url?.href ?? test.url }), JOBCACHE_LOG_LEVEL: 'debug' };
    const broker = await spawnBroker(env);
    onTestFinished(() => broker.stop('SIGKILL'));
    for (const token of Object.values(tokens)) {
      await fetch(`${broker.url}/v1/admin/tokens?token=${token}`, { headers: { authorization: `Bearer ${token}` } });
    }
    await broker.stop();
    const { stdout } = await runApp('broker-api', ['token', 'list', '--json'], env);
    expect(JSON.parse(stdout)).toHaveLength(6);
    const files = readdirSync(test.directory, { withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ name }) => readFileSync(join(test.directory, name), 'latin1'));
    expect(secretsIn([...broker.log, stdout, ...stored].join('\n'))).toEqual([]);
  });

  async function closedAddress() {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    await once(server.close(), 'close');
    return `127.0.0.1:${port}`;
  }

  // However these URLs are read, the only address in them is the closed one.
  it.each([
    ['is unreachable', 'serve', `postgres://jobcache:${PASSWORD}@ADDRESS/jobcache`, /ECONNREFUSED/],
    ['is unreachable', 'migrate --json', `postgres://ADDRESS/jobcache?password=${PASSWORD}@`, /ECONNREFUSED/],
    ['is no SQLite file', 'backup copy', `postgres://jobcache:${PASSWORD}@ADDRESS/jobcache`, /pg_dump/],
    ['has a mistyped scheme', 'serve', `postgre://jobcache:${PASSWORD}@ADDRESS/jobcache`, /must be sqlite:PATH or/],
    [
      'has a bad port',
      'device list --json',
      `postgres://jobcache:${PASSWORD}@ADDRESSx/jobcache`,
      /invalid_database_url/,
    ],
    [
      'has a bare slash in its password',
      'migrate',
      `postgres://ADDRESS/${PASSWORD}@ADDRESS/jobcache`,
      /percent-encoded/,
    ],
    ['has a bare # in its password', 'serve', `postgres://ADDRESS#${PASSWORD}@ADDRESS/jobcache`, /ECONNREFUSED/],
  ])('names the cause and no secret if the database %s: %s', async (_fault, command, url, cause) => {
    const env = brokerEnvironment({ ...test, url: url.replaceAll('ADDRESS', await closedAddress()) });
    const { code, stdout, stderr } = await runApp('broker-api', command.split(' '), env);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(cause)]);
    expect(secretsIn(stdout + stderr)).toEqual([]);
  });
});
