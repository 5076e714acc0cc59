import { ADMIN_TOKEN } from '@jobcache/cache-kit';
import { createToken, revokeToken } from '@jobcache/devices';
import { readAd } from '@jobcache/reads';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type TestBroker, testBroker } from '../test/broker.js';
import { pathsOf, playScene } from '../test/scene.js';
import { PAGES } from './pages/index.js';
import { SESSION_MS } from './sessions.js';

const log: string[] = [];
let broker: TestBroker;
let scene: Awaited<ReturnType<typeof playScene>>;

beforeAll(async () => {
  broker = await testBroker({ logger: { level: 'debug', stream: { write: (line) => void log.push(line) } } });
  scene = await playScene(broker, broker.objects);
});
afterAll(() => broker.close());

const get = (path, headers = {}) => broker.app.inject({ url: `/console${path}`, headers });
const post = (path, form, headers = {}) =>
  broker.app.inject({
    method: 'POST',
    url: `/console${path}`,
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
    payload: new URLSearchParams(form).toString(),
  });

async function signIn(token = ADMIN_TOKEN) {
  const [{ name, value }] = (await post('/sign-in', { token })).cookies;
  const session = { cookie: `${name}=${value}` };
  return { session, form_key: /name="form_key" value="(\w+)"/.exec((await get('', session)).body)[1] };
}

it('shows no page and takes no form without an admin token', async () => {
  const { token: readToken } = await createToken(broker.database, { kind: 'read', name: 'reader' });
  const strangers = [{}, { cookie: 'jobcache_console=made-up' }, { cookie: `jobcache_console=${ADMIN_TOKEN}` }];
  for (const token of [scene.first.token, readToken, 'wrong']) {
    expect((await post('/sign-in', { token })).statusCode).toBe(401);
    strangers.push({ authorization: `Bearer ${token}` });
  }
  for (const { method, path } of [...PAGES, { method: 'GET', path: '/nowhere' }]) {
    for (const headers of strangers) {
      const filled = path.replace(':id', scene.disputed);
      const { statusCode, body } = await (method === 'GET' ? get(filled, headers) : post(filled, {}, headers));
      expect([401, 403], `${method} ${path}`).toContain(statusCode);
      expect(body).toContain('Sign in to the console');
    }
  }
});

it('keeps the token out of cookies, pages, addresses and the log', async () => {
  const reply = await post('/sign-in', { token: ` ${ADMIN_TOKEN}\n` }, { origin: 'https://cache.example.com' });
  expect(reply.cookies).toMatchObject([{ httpOnly: true, sameSite: 'Strict', secure: true, path: '/console' }]);
  const refused = await post('/sign-in', { token: `${ADMIN_TOKEN}x` });
  expect(refused.body).toContain('That is not an admin token');
  expect(JSON.stringify([reply.headers, refused.body, log])).not.toContain(ADMIN_TOKEN);
  expect(log.join()).not.toContain(reply.cookies[0].value);
});

it.each([
  ['/console/search?q=koch', '/console/search?q=koch'],
  ['https://elsewhere.example/console', '/console'],
  ['//elsewhere.example', '/console'],
])('after signing in for %s, leads to %s', async (next, location) => {
  expect((await post('/sign-in', { token: ADMIN_TOKEN, next })).headers.location).toBe(location);
});

it("refuses a form without this session's key, or from another site", async () => {
  const [{ session, form_key }, other] = [await signIn(), await signIn()];
  const path = `/ads/${scene.marked}/take-down`;
  for (const [form, headers] of [
    [{}, session],
    [{ form_key: other.form_key }, session],
    [{ form_key }, { ...session, 'sec-fetch-site': 'same-site' }],
  ]) {
    expect((await post(path, { reason: 'None', ...form }, headers)).statusCode).toBe(403);
  }
  expect(await readAd(broker.database, scene.marked)).toBeDefined();
});

it('answers a bad filter, cursor or id with a page that names it', async () => {
  const { session } = await signIn();
  for (const [path, status, named] of [
    ['?period=year', 400, 'period must be'],
    ['/disputes?state=odd', 400, 'state must be'],
    ['/disputes?after=1', 400, 'after is not a cursor'],
    ['/tasks?after=1.a&after=2.b', 400, 'after must be'],
    ['/devices?after=-1', 400, 'after is not a cursor'],
    ['/search?workplace=moon', 400, 'Workplace must be'],
    ['/search?cursor=%00', 400, 'cursor'],
    ['/search?q=%00%22', 200, 'No ads found'],
    ['/ads/%00', 400, 'id holds NUL'],
    ['/ads/nothing', 404, 'No ad has this id'],
    [`/ads/${scene.marked}/correct/status_id`, 400, 'field must be'],
    [`/ads/${scene.marked}/objects/none`, 404, 'no longer kept'],
    ['/disputes/nothing', 404, 'No dispute has this id'],
    ['/devices/nothing', 404, 'No device has this id'],
    ['/sources/nothing', 404, 'No source has this id'],
    ['/sources?state=odd', 400, 'state must be'],
    ['/tasks?code=%00', 400, 'code holds NUL'],
    [`/ads/${scene.marked}/history?cursor=x`, 400, 'cursor is not'],
    [`/devices/${scene.liar.device_id}/ads?after=%00`, 400, 'after is not a cursor'],
    ['/search?pay_min=5', 400, 'Pay from needs Currency'],
    ['/search?radius_km=5', 400, 'Within needs Near'],
    ['/search?workload_max=101', 400, 'Workload to must be at most 100'],
    ['/nowhere', 404, 'no such page'],
  ]) {
    const { statusCode, body } = await get(path, session);
    expect([statusCode, body.includes(named), body.includes('Sign out')], path).toEqual([status, true, true]);
  }
});

it('lets no page run a script, be framed or be kept', async () => {
  for (const path of await pathsOf(broker, scene)) {
    const { statusCode, headers } = await get(path, { authorization: `Bearer ${ADMIN_TOKEN}` });
    expect([statusCode, headers['cache-control']], path).toEqual([200, 'no-store']);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; (?!.*script).*frame-ancestors 'none'/);
  }
});

it('scans no table that grows with the cache', async ({ skip }) => {
  const { database } = broker;
  skip(database.seam.ddl.engine === 'cockroach', 'That dialect sets no planner options. The trap list checks it.');
  const { session } = await signIn();
  const paths = await pathsOf(broker, scene);
  const statements = await broker.statementsOf(() => Promise.all(paths.map((path) => get(path, session))));
  const reads = statements.filter(({ sql }) => /^\s*select/.test(sql));
  const explain = database.seam.ddl.engine === 'sqlite' ? 'explain query plan' : 'explain';
  const large =
    'ads|ad_state|ad_history|listed_ads|ad_index|tasks|disputes|takedowns|role_payloads|object_refs|evidence_objects|counters';
  expect(reads.length).toBeGreaterThan(paths.length);
  for (const { sql, parameters } of reads) {
    // In a transaction PostgreSQL scans only where it has no index, however small the table is.
    const { rows } = await database.transaction((tx) =>
      tx.kysely.executeQuery({ sql: `${explain} ${sql}`, parameters, query: { kind: 'RawNode' } }),
    );
    const plan = rows.map((row) => row.detail ?? row['QUERY PLAN']).join('\n');
    // A walk along an index is bounded if it needs no sorting and has a limit.
    const bounded = /\blimit\b/.test(sql) && !/B-TREE FOR ORDER BY/.test(plan);
    const scan = new RegExp(`(SCAN|Seq Scan on) (${large})\\b${bounded ? '(?! USING)' : ''}`);
    expect(plan, sql).not.toMatch(scan);
  }
});

it('ends a session at sign-out, with its token, and in time', async () => {
  const { token, token_id } = await createToken(broker.database, { kind: 'admin', name: 'deputy' });
  const [leaving, deputy, staying] = [await signIn(), await signIn(token), await signIn()];
  const statuses = () =>
    Promise.all([leaving, deputy, staying].map(async ({ session }) => (await get('', session)).statusCode));
  await post('/sign-out', { form_key: leaving.form_key }, leaving.session);
  await revokeToken(broker.database, token_id);
  expect(await statuses()).toEqual([401, 401, 200]);
  broker.clock.advance(SESSION_MS);
  expect(await statuses()).toEqual([401, 401, 401]);
});
