import { addDevice, observationOf, putSource, testDatabase } from '@jobcache/cache-kit';
import { connectDatabase } from '@jobcache/database';
import { revokeDevice } from '@jobcache/devices';
import { DAY, HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { GRANTS_PER_SWEEP } from './expire-leases.js';
import {
  enqueueTasks,
  expireLeases,
  failLeases,
  leaseTasks,
  listTasks,
  releaseLeases,
  renewLeases,
  retryParkedTasks,
} from './index.js';

const URL = 'https://jobs.example.com/1';
const urlsOn = (host, count) => Array.from({ length: count }, (_, index) => `https://${host}/${index}`);

let test, database, clock, a, b;
beforeEach(async () => {
  test = await testDatabase();
  ({ database, clock } = test);
  [a, b] = [await addDevice(database, 'a'), await addDevice(database, 'b')];
});
afterEach(() => test.close());

const enqueue = (urls, rest = {}) => enqueueTasks(database, { urls, ...rest });
const inState = (state) => listTasks(database, { state, limit: 1_000 });
const secondsTo = (time) => (Date.parse(time) - clock.now) / SECOND;
const fail = (device, { lease_id }, error = {}) =>
  failLeases(database, { ...device, items: [{ lease_id, error: { code: 'http_500', message: 'Broken', ...error } }] });
const renew = async (device, { lease_id }, rest = {}) =>
  (await renewLeases(database, { ...device, lease_ids: [lease_id], ...rest }))[0];

describe('enqueue', () => {
  it('returns the existing row for a duplicate, queued or leased, without a write', async () => {
    const [task, twin] = await enqueue([URL, URL]);
    expect(twin).toEqual(task);
    clock.advance(SECOND);
    const writes = async (work) => (await test.statementsOf(work)).filter(({ changes }) => changes > 0);
    expect(await writes(async () => expect(await enqueue([URL])).toEqual([task]))).toEqual([]);
    const { lease_id } = await a.leaseOne();
    expect(
      await writes(async () => expect(await enqueue([URL])).toMatchObject([{ state: 'leased', lease_id }])),
    ).toEqual([]);
  });

  it('gives each translation its own task', async () => {
    const tasks = [...(await enqueue([URL], { language: 'de' })), ...(await enqueue([URL], { language: 'FR' }))];
    expect(new Set(tasks.map((task) => task.task_id)).size).toBe(2);
    expect((await a.lease(5)).map((lease) => lease.language).sort()).toEqual(['de', 'fr']);
  });

  it.each([
    'ftp://jobs.example.com/1',
    'jobs.example.com',
    'https://user:secret@jobs.example.com/1',
    'https://jobs.example.com/\0',
  ])('refuses %j by its place in the list, and queues nothing', async (url) => {
    await expect(enqueue([URL, url])).rejects.toMatchObject({ code: 'invalid_url', path: 'urls.1' });
    expect(await inState()).toEqual([]);
  });

  it("keeps to a source's hosts and adapters", async () => {
    const { source_id } = await putSource(database, {
      name: 's',
      hosts: ['WWW.jobs.example.com'],
      adapters: [{ name: 'job-page', versions: ['1'] }],
    });
    await expect(enqueue(['https://other.example.com/1'], { source_id })).rejects.toMatchObject({
      code: 'host_not_allowed',
    });
    await expect(enqueue([URL], { adapter: { name: 'job-page', version: '2' } })).rejects.toMatchObject({
      code: 'adapter_not_allowed',
    });
    expect(await enqueue([URL])).toMatchObject([{ source_id }]);
  });
});

describe('a lease', () => {
  it("goes only to a session with the task's adapter and version", async () => {
    await enqueue([URL], { adapter: { name: 'job-page', version: '2' } });
    expect(await a.lease()).toEqual([]);
    expect(await (await addDevice(database, 'c', [{ name: 'job-page', version: '2' }])).lease()).toHaveLength(1);
  });

  it('for a held task goes only to its device, needs no fetch, and is never due again', async () => {
    await enqueue(urlsOn('jobs.example.com', 3), { device_id: a.device_id });
    expect(await b.lease(5)).toEqual([]);
    const leases = await a.lease(5);
    expect(leases.map((lease) => [lease.needs_fetch, secondsTo(lease.not_before)])).toEqual(Array(3).fill([false, 0]));
    for (const lease of leases) await a.submit(lease, observationOf(lease.url, { title: 'Koch' }));
    clock.advance(30 * DAY);
    expect(await a.lease(5)).toEqual([]);
  });

  it('carries a snapshot of hashes, and no value', async () => {
    await a.observe(URL, { title: 'Koch', salary: null });
    await enqueue([URL]);
    const lease = await b.leaseOne();
    expect(lease.snapshot).toEqual({
      hashes: {
        title: hashCell('title', { value: 'Koch' }).slice(0, 8),
        salary: hashCell('salary', { cleared: true }).slice(0, 8),
      },
      clearable: ['title'],
    });
  });

  it('is refused to a revoked device and to an unknown session', async () => {
    await expect(leaseTasks(database, { ...a, session_id: b.session_id, max: 1 })).rejects.toMatchObject({
      code: 'unknown_session',
    });
    await revokeDevice(database, a.device_id);
    await expect(a.lease()).rejects.toMatchObject({ code: 'device_revoked' });
  });

  it('is withheld for a day below a score of 0.2, and then given one at a time', async () => {
    await enqueue(urlsOn('jobs.example.com', 5));
    for (let violation = 0; violation < 3; violation++) {
      await a.submit(await a.leaseOne(), observationOf('https://elsewhere.example.com/', { title: 'Koch' }));
      clock.advance(MINUTE);
    }
    expect(await a.lease(5)).toEqual([]);
    clock.advance(DAY);
    const leases = await a.lease(5);
    expect([leases.length, (await a.lease(5)).length]).toEqual([1, 0]);
    await a.submit(leases[0], observationOf(leases[0].url, { title: 'Koch' }));
    expect(await a.lease(5)).toHaveLength(1);
  });

  it('is never given twice by two brokers', async () => {
    await putSource(database, { name: 's', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
    await enqueue(urlsOn('jobs.example.com', 200));
    const other = await connectDatabase(test.url, { now: database.now });
    const calls = Array.from({ length: 20 }, (_, index) =>
      leaseTasks(index % 2 ? other : database, { ...(index % 3 ? a : b), max: 10 }),
    );
    const leases = (await Promise.all(calls).finally(other.close)).flat();
    expect([leases.length, new Set(leases.map((lease) => lease.url)).size]).toEqual([200, 200]);
  });
});

describe('politeness', () => {
  it('spaces the turns at a host across devices, and counts expiry from each turn', async () => {
    await enqueue(urlsOn('jobs.example.com', 4));
    const leases = [...(await a.lease(2)), ...(await b.lease(2))];
    expect(leases.map((lease) => [secondsTo(lease.not_before), secondsTo(lease.expires_at)])).toEqual(
      [0, 1, 2, 3].map((turn) => [turn, turn + 120]),
    );
  });

  it('lets no busy host hold up the others', async () => {
    await enqueue(urlsOn('busy.example.com', 1_500));
    expect(await a.lease(1_000)).toHaveLength(121);
    clock.advance(1);
    await enqueue(Array.from({ length: 50 }, (_, index) => `https://host-${index}.example.com/1`));
    expect(await a.lease(1_000)).toHaveLength(50);
    clock.advance(5 * SECOND);
    expect(await a.lease(1_000)).toHaveLength(5);
  });

  it('frees the turns of released leases, and lets no device keep a host to itself', async () => {
    await enqueue(urlsOn('busy.example.com', 1_500));
    const soon = () => leaseTasks(database, { ...b, max: 1_000, within_ms: 5 * SECOND });
    const hoard = await a.lease(1_000);
    expect(await soon()).toEqual([]);
    await releaseLeases(database, { ...a, lease_ids: hoard.map((lease) => lease.lease_id) });
    expect(await a.lease(1_000)).toHaveLength(2);
    expect(await soon()).toHaveLength(3);
  });

  it('pauses a host for Retry-After, and moves the turns that were given out', async () => {
    await enqueue(urlsOn('jobs.example.com', 3));
    const [first, second] = [await a.leaseOne(), await b.leaseOne()];
    await fail(a, first, { retry_after_seconds: 90 });
    expect(await a.lease(5)).toEqual([]);
    expect(secondsTo((await renew(b, second)).not_before)).toBe(90);
    clock.advance(90 * SECOND);
    expect((await a.lease(5)).map((lease) => secondsTo(lease.not_before))).toEqual([1, 2]);
  });
});

describe('the end of a lease', () => {
  it('can be put off for thirty minutes and no longer', async () => {
    await enqueue([URL]);
    const lease = await a.leaseOne();
    expect(await renew(b, lease)).toMatchObject({ error: { code: 'lease_not_yours' } });
    for (let minute = 1; minute < 30; minute++) {
      clock.advance(MINUTE);
      expect(await renew(a, lease)).toMatchObject({ status: 'accepted' });
      expect(await b.lease()).toEqual([]);
    }
    clock.advance(MINUTE);
    expect(await renew(a, lease)).toMatchObject({ error: { code: 'lease_expired' } });
    expect(await b.lease()).toMatchObject([{ url: URL }]);
  });

  it('comes in bounded batches, oldest first', async () => {
    await enqueue(urlsOn('jobs.example.com', GRANTS_PER_SWEEP + 2));
    const leases = [];
    while (leases.length < GRANTS_PER_SWEEP + 2) leases.push(await a.leaseOne());
    clock.advance(HOUR);
    expect(await expireLeases(database)).toBe(true);
    expect((await inState('leased')).map((task) => task.url).sort()).toEqual(
      leases
        .slice(-2)
        .map((lease) => lease.url)
        .sort(),
    );
    expect(await expireLeases(database)).toBe(false);
    expect(await inState('queued')).toHaveLength(leases.length);
  });

  it('costs the task nothing when it is handed back', async () => {
    await enqueue([URL]);
    await releaseLeases(database, { ...a, lease_ids: [(await a.leaseOne()).lease_id], drop: true });
    expect(await inState('queued')).toMatchObject([{ attempts: 0 }]);
    expect(await b.lease()).toHaveLength(1);
  });

  it('backs off after each failure, and parks the task with its cause, ready to retry', async () => {
    await enqueue([URL]);
    const waits = [];
    for (let attempt = 0; attempt < 8; attempt++) {
      await fail(a, await a.leaseOne());
      expect(await b.lease()).toEqual([]);
      const [{ due_at, state }] = await inState();
      if (state === 'parked') break;
      waits.push(secondsTo(due_at));
      clock.now = Date.parse(due_at);
    }
    expect(waits.map((wait) => Math.round(wait / 0.75025))).toEqual([30, 120, 480, 1_920, 7_680, 21_600, 21_600]);
    expect(await inState('parked')).toMatchObject([{ last_error: { code: 'http_500', message: 'Broken' } }]);
    expect(await a.trust()).toMatchObject({ trust_score: 0.5 });
    expect(await retryParkedTasks(database)).toBe(1);
    expect(await a.lease()).toHaveLength(1);
  });
});

describe('devices that ask at once', () => {
  const fleetOf = (size) => Promise.all(Array.from({ length: size }, (_, index) => addDevice(database, `d${index}`)));

  it('share a transaction, and never a task', async () => {
    await putSource(database, { name: 'fast', hosts: ['a.example', 'b.example'], fetch_interval_ms: 0 });
    await enqueue([...urlsOn('a.example', 30), ...urlsOn('b.example', 65)]);
    const fleet = await fleetOf(10);
    let leases;
    const statements = await test.statementsOf(async () => {
      leases = await Promise.all(fleet.map((device) => device.lease(10)));
    });
    expect(leases.map(({ length }) => length).sort()).toEqual([...Array(9).fill(10), 5]);
    expect(new Set(leases.flat().map(({ url }) => url)).size).toBe(95);
    expect(statements.filter(({ sql }) => sql.startsWith('insert into "lease_grants"')).length).toBeLessThan(10);
    for (const [index, device] of fleet.entries())
      expect((await renew(device, leases[index][0])).status).toBe('accepted');
    clock.advance(3 * MINUTE);
    await expireLeases(database);
    expect(await inState('leased')).toEqual([]);
  });

  it("keep their own busy hosts, held tasks and second looks, and a host's turns", async () => {
    await enqueue([...urlsOn('a.example', 4), ...urlsOn('b.example', 2)]);
    await enqueue(['https://c.example/held'], { device_id: b.device_id });
    const avoided = 'https://b.example/0';
    await database.kysely.updateTable('tasks').set({ avoid: a.device_id }).where('url', '=', avoided).execute();
    const [ofA, ofB] = await Promise.all([
      leaseTasks(database, { ...a, max: 3, busy_origins: ['https://a.example'] }),
      leaseTasks(database, { ...b, max: 10, busy_origins: [] }),
    ]);
    expect(ofA.map(({ url }) => url).filter((url) => url !== 'https://b.example/1')).toEqual([]);
    expect(ofB.map(({ url }) => url)).toEqual(expect.arrayContaining([avoided, 'https://c.example/held']));
    const turns = [...ofA, ...ofB].filter(({ url }) => url.includes('b.example'));
    expect([ofA.length + ofB.length, turns.map(({ not_before }) => secondsTo(not_before)).sort()]).toEqual([7, [0, 1]]);
  });
});
