import {
  ADMIN_TOKEN,
  addDevice,
  brokerEnvironment,
  runApp,
  spawnBroker,
  TEST_SERVER,
  testDatabase,
} from '@jobcache/cache-kit';
import { captureOf, startCloudflare, startRestFront } from '@jobcache/d1-kit';
import { connectDatabase, sql } from '@jobcache/database';
import { afterAll, expect, test } from 'vitest';

const MARKER = 'm4rk3r';
const scratch = await testDatabase({ now: Date.now });
const broker = await spawnBroker({ ...brokerEnvironment(scratch), JOBCACHE_LOG_LEVEL: 'debug' });
const cloudflare = await startCloudflare({
  careerVector: { JOBCACHE_URL: broker.url, JOBCACHE_READ_TOKEN: ADMIN_TOKEN },
  drainer: TEST_SERVER && { bindings: { JOBCACHE_DATABASE_URL: scratch.url } },
});
const front = await startRestFront(cloudflare.d1);
afterAll(async () => {
  await Promise.all([front.close(), cloudflare.close(), broker.stop()]);
  await scratch.close();
});

const { careerVector } = cloudflare;
const drainer = (...args) => runApp('d1-drainer', args, { ...brokerEnvironment(scratch), ...front.env });
const backlog = async () => (await cloudflare.rows("SELECT 1 FROM jobcache_commands WHERE state = 'pending'")).length;
const create = (workspace, job_id, capture, rest) =>
  careerVector('POST', `/workspaces/${workspace}/jobs`, { job_id, user_id: 'user', capture, ...rest });

test("a job resolves over its capture, then over the shared ad, and its user's edits always win", async () => {
  const url = 'https://jobs.example.com/1';
  const edits = { title: { value: 'My title' }, department: { cleared: true } };
  const page = { title: 'Koch', company: 'Muster AG', department: 'Küche' };
  expect(await create('a', 'job', captureOf(url, page), { edits })).toEqual({ status: 201, body: { shared: true } });
  const read = async () => (await careerVector('GET', '/workspaces/a/jobs/job')).body;
  expect(await read()).toMatchObject({ ad_from: 'capture', payload: { title: 'My title', company: 'Muster AG' } });

  await create('b', 'job', captureOf(url, { ...page, company: 'Muster Gastro AG' }));
  await drainer('run', '--once');
  const job = await read();
  expect(job).toMatchObject({ ad_from: 'jobcache', levels: { title: 'workspaceJob', company: 'ad' } });
  expect(job.payload).toEqual({ title: 'My title', company: 'Muster Gastro AG' });
});

test('an edit alone, a job that exists already and a job that does not exist enqueue nothing', async () => {
  const capture = captureOf('https://jobs.example.com/2', { title: 'Koch' });
  await create('a', 'second', capture);
  const other = { ...capture, url: 'https://jobs.example.com/3' };
  expect((await create('a', 'second', other)).status).toBe(409);
  expect((await careerVector('PATCH', '/workspaces/a/jobs/none', { capture: other })).status).toBe(404);
  expect((await careerVector('PATCH', '/workspaces/a/jobs/second', { notes: 'Call back' })).status).toBe(200);
  expect(await backlog()).toBe(1);

  await careerVector('PATCH', '/workspaces/a/jobs/second', { capture: other });
  expect(await backlog()).toBe(2);
});

test('a job whose capture is not shared is saved all the same', async () => {
  const { body } = await create('a', 'internal', captureOf('https://hr.corp/jobs/1', { title: 'Koch' }));
  expect(body).toMatchObject({ shared: false, reason: { code: 'private_host' } });
  const job = await careerVector('GET', '/workspaces/a/jobs/internal');
  expect(job.body).toMatchObject({ ad_id: null, payload: { title: 'Koch' } });
});

async function everyRow(url) {
  const { kysely, seam, close } = await connectDatabase(url);
  const tables =
    seam.ddl.engine === 'sqlite'
      ? sql`select name from sqlite_schema where type = 'table'`
      : sql`select table_name as name from information_schema.tables where table_schema = current_schema()`;
  const dump = [];
  for (const { name } of (await tables.execute(kysely)).rows) {
    const rows = await kysely.selectFrom(name).selectAll().execute();
    dump.push(...rows.flatMap((row) => Object.values(row).map(String)));
  }
  await close();
  return dump;
}

test('nothing private reaches the queue, the JobCache database, its replies or its logs', async () => {
  const url = 'https://jobs.example.com/private';
  const workspace = `workspace-${MARKER}`;
  const secrets = {
    user_id: `user-${MARKER}`,
    status_id: `status-${MARKER}`,
    notes: `notes ${MARKER}`,
    edits: { title: { value: `edit ${MARKER}` } },
  };
  // The import will disagree with this device, so that a dispute, its task and its lease are searched too.
  await (await addDevice(scratch.database, 'first')).observe(url, { title: 'Lehrperson' });
  const page = { title: 'Public title' };
  const captures = [
    captureOf(`${url};jsessionid=${MARKER}?utm_source=${MARKER}&email=${MARKER}#${MARKER}`, page),
    captureOf(`${url}/2`, page, { ...secrets, workspace_id: workspace, job_id: MARKER }),
    captureOf(`https://${MARKER}:${MARKER}@jobs.example.com/3`, page),
    captureOf(`${url}/4?access_token=${MARKER}`, page),
    captureOf(`https://${MARKER}.internal/5`, page),
    captureOf(`${url}/6`, { ...page, notes: MARKER }),
    captureOf(`${url}/7`, page, { annotations: [{ id: 'a', kind: 'a', value: { user_id: MARKER } }] }),
  ];
  const shared = [];
  for (const [index, capture] of captures.entries()) {
    shared.push((await create(workspace, `${MARKER}-${index}`, capture, secrets)).body.shared);
  }
  expect(shared).toEqual([true, true, false, false, false, false, false]);
  const searched = [await cloudflare.rows('SELECT * FROM jobcache_commands')];
  searched.push(await drainer('run', '--once', '--log-level', 'debug'), await drainer('status'));

  const path = `/workspaces/${workspace}/jobs/${MARKER}-1`;
  await careerVector('PATCH', path, { ...secrets, capture: captureOf(`${url}/2`, { title: 'Second title' }) });
  searched.push(TEST_SERVER ? await cloudflare.cron() : await drainer('run', '--once'));
  const job = await careerVector('GET', path);
  expect(job.body).toMatchObject({ ad_from: 'jobcache', notes: secrets.notes, payload: { title: `edit ${MARKER}` } });

  const ads = await scratch.database.kysely.selectFrom('ads').select('ad_id').execute();
  const routes = [...ads.map(({ ad_id }) => `/v1/ads/${ad_id}`), '/v1/search?q=title', '/v1/admin/tasks', '/metrics'];
  for (const route of routes) {
    searched.push(
      await (await fetch(broker.url + route, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text(),
    );
  }
  searched.push(await (await addDevice(scratch.database, 'second')).lease(10));
  const rows = await everyRow(scratch.url);
  const text = JSON.stringify([searched, rows, broker.log, cloudflare.log]);

  expect(rows).toContain('"Second title"');
  expect(JSON.stringify(searched)).toContain('verify-observation');
  expect(text.toLowerCase()).not.toContain(MARKER);
});
