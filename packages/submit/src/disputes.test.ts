import { addDevice, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import { enqueueTasks, failLeases } from '@jobcache/tasks';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { expireDisputes } from './index.js';

const URL = 'https://jobs.example.com/de/stellen/4711';
const pay = (min) => ({ currency: 'CHF', min });

let test, database, clock, a, b, c, d;
beforeEach(async () => {
  test = await testDatabase();
  ({ database, clock } = test);
  [a, b, c, d] = await Promise.all(['a', 'b', 'c', 'd'].map((name) => addDevice(database, name)));
});
afterEach(() => test.close());

const title = async () =>
  JSON.parse(
    (await database.kysely.selectFrom('ads').select('title').where('language', '=', 'de').executeTakeFirst()).title,
  );
const disputes = () =>
  database.kysely.selectFrom('disputes').select(['detail', 'outcome']).orderBy('opened_at').execute();
const score = async (device) => (await device.trust()).trust_score;
const verify = async (device, values, rest?) => {
  const lease = await device.leaseOne();
  expect(lease.kind).toBe('verify-observation');
  return device.submit(lease, observationOf(URL, values, rest));
};

describe('a fresh conflict', () => {
  beforeEach(async () => {
    await a.observe(URL, { title: 'Koch', salary: pay(1) });
    expect(await b.observe(URL, { title: 'Chef', salary: pay(2) })).toMatchObject({ outcome: 'conflict' });
  });

  it('writes, costs the later device a little, and queues one specific task for neither party', async () => {
    expect(await title()).toBe('Chef');
    expect(await b.trust()).toMatchObject({ trust_score: 0.475, conflict_count: 1 });
    expect(await score(a)).toBe(0.5);
    expect([...(await a.lease(5)), ...(await b.lease(5))]).toEqual([]);
    await enqueueTasks(database, { urls: ['https://other.example.com/1'] });
    const [first, second, third] = await c.lease(5);
    expect([first.kind, second.kind, third]).toEqual(['verify-observation', 'observe', undefined]);
    expect(first.verification).toMatchObject({
      url: URL,
      ad_id: first.ad_id,
      evidence_question: expect.stringContaining('title, salary'),
      fields: [
        { field: 'title', expected_hashes: ['Koch', 'Chef'].map((value) => hashCell('title', { value })) },
        { field: 'salary', expected_hashes: [1, 2].map((min) => hashCell('salary', { value: pay(min) })) },
      ],
    });
    expect(JSON.stringify(first)).not.toMatch(/Koch|Chef/);
  });

  it('keeps both values for the operator', async () => {
    const [{ detail }] = await disputes();
    expect(JSON.parse(detail).fields[0].claims.map((claim) => claim.cell)).toEqual(['"Koch"', '"Chef"']);
  });

  it('is lost by the later side, once for all fields, when the verifier returns the earlier value', async () => {
    expect(await verify(c, { title: 'Koch', salary: pay(1) })).toMatchObject({ outcome: 'verified' });
    expect(await title()).toBe('Koch');
    expect(await a.trust()).toMatchObject({ trust_score: 0.5, verification_win_count: 1 });
    expect(await b.trust()).toMatchObject({ trust_score: 0.475 * 0.7, verification_loss_count: 1 });
    expect(await c.trust()).toMatchObject({ trust_score: 0.5, conflict_count: 0 });
    expect(await d.lease()).toEqual([]);
  });

  it('is refunded to the later side when the verifier returns its value', async () => {
    await verify(c, { title: 'Chef', salary: pay(2) });
    expect(await b.trust()).toMatchObject({ trust_score: 0.5, verification_win_count: 1 });
    expect(await a.trust()).toMatchObject({ trust_score: 0.35, verification_loss_count: 1 });
  });

  it('puts a field in no second task while it is open', async () => {
    expect(await a.observe(URL, { title: 'Koch' })).toMatchObject({ outcome: 'changed' });
    expect(await disputes()).toHaveLength(1);
  });

  it('gets one more round after a third value, and then cools down', async () => {
    await verify(c, { title: 'Wirt', salary: pay(3) });
    expect(await title()).toBe('Wirt');
    expect(await c.lease()).toEqual([]);
    await verify(d, { title: 'Koch', salary: pay(1) });
    const losses = await Promise.all([a, b, c].map(async (device) => (await device.trust()).verification_loss_count));
    expect(losses).toEqual([0, 1, 1]);
    clock.advance(HOUR);
    expect(await b.observe(URL, { title: 'Chef' })).toMatchObject({ outcome: 'changed' });
    clock.advance(DAY);
    await b.observe(URL, { title: 'Chef' });
    expect(await a.observe(URL, { title: 'Koch' })).toMatchObject({ outcome: 'conflict' });
  });

  it('ends unscored after a fourth value', async () => {
    await verify(c, { title: 'Wirt' });
    await verify(d, { title: 'Gast' });
    expect(await Promise.all([a, b, c, d].map(score))).toEqual([0.5, 0.5, 0.5, 0.5]);
    expect((await disputes()).map(({ outcome }) => outcome)).toEqual(['third_value', 'third_value']);
  });

  it('scores nobody for a failed fetch or an answer in another language, and stays open', async () => {
    const { lease_id } = await c.leaseOne();
    await failLeases(database, { ...c, items: [{ lease_id, error: { code: 'timeout', message: 'No answer' } }] });
    clock.advance(MINUTE);
    await verify(c, { title: 'Cuisinier' }, { language: 'fr' });
    expect(await Promise.all([a, b, c].map(score))).toEqual([0.5, 0.475, 0.5]);
    clock.advance(5 * MINUTE);
    expect(await verify(d, { title: 'Koch' })).toMatchObject({ outcome: 'verified' });
  });

  it('closes unscored when the ad has gone', async () => {
    await verify(c, { listing_status: 'closed' }, { language: undefined });
    expect(await disputes()).toMatchObject([{ outcome: 'ad_closed' }]);
    expect(await score(b)).toBe(0.5);
  });

  it('closes after a day unverified, with its penalty refunded', async () => {
    clock.advance(DAY - 1);
    await expireDisputes(database);
    expect(await disputes()).toMatchObject([{ outcome: null }]);
    clock.advance(1);
    await expireDisputes(database);
    await expireDisputes(database);
    expect(await disputes()).toMatchObject([{ outcome: 'expired' }]);
    expect(await score(b)).toBe(0.5);
    expect((await c.lease(5)).map(({ kind }) => kind)).toEqual(['observe']);
  });

  it('cools the field down after three disputes in a day', async () => {
    await verify(c, { title: 'Koch' });
    for (const liar of [d, b]) {
      clock.advance(HOUR);
      expect(await liar.observe(URL, { title: 'Chef' })).toMatchObject({ outcome: 'conflict' });
      await verify(liar === d ? a : c, { title: 'Koch' });
    }
    expect(await d.observe(URL, { title: 'Chef' })).toMatchObject({ outcome: 'changed' });
  });
});

it('lets the verifier of an invented field say that the page lacks it', async () => {
  await a.observe(URL, { title: 'Koch', salary: pay(1) });
  await b.observe(URL, { title: 'Koch', salary: null });
  const lease = await c.leaseOne();
  expect(lease.snapshot.clearable).toEqual(['title', 'salary']);
  await c.submit(lease, observationOf(URL, { title: 'Koch', salary: null }));
  expect(await a.trust()).toMatchObject({ verification_loss_count: 1 });
});

describe('the earlier side', () => {
  it('does not lose when another device had confirmed its value', async () => {
    await a.observe(URL, { title: 'Koch' });
    await d.observe(URL, { title: 'Koch' });
    await b.observe(URL, { title: 'Chef' });
    await verify(c, { title: 'Chef' });
    expect(await a.trust()).toMatchObject({ trust_score: 0.5, verification_loss_count: 0 });
  });

  it('does not lose when it was contradicted after more than an hour', async () => {
    await a.observe(URL, { title: 'Koch' });
    clock.advance(HOUR + 1);
    await b.observe(URL, { title: 'Chef' });
    await verify(c, { title: 'Chef' });
    expect(await score(a)).toBe(0.5);
  });
});

describe('a difference is churn', () => {
  it.each([
    ['title', 'Koch', 'Chef', 12 * HOUR],
    ['salary', pay(1), pay(2), HOUR],
  ])('once the %s is no longer fresh', async (key, before, after, window) => {
    await a.observe(URL, { [key]: before });
    clock.advance(window + 1);
    expect(await b.observe(URL, { [key]: after })).toMatchObject({ outcome: 'changed' });
    clock.advance(window);
    expect(await a.observe(URL, { [key]: before })).toMatchObject({ outcome: 'conflict' });
  });

  it('when a device changes a value that only it has seen', async () => {
    await a.observe(URL, { title: 'Koch' });
    expect(await a.observe(URL, { title: 'Chef' })).toMatchObject({ outcome: 'changed' });
    await b.observe(URL, { title: 'Chef' });
    expect(await a.observe(URL, { title: 'Wirt' })).toMatchObject({ outcome: 'conflict' });
  });

  it('between two versions of an adapter', async () => {
    await a.observe(URL, { title: 'Koch' });
    const newer = await addDevice(database, 'newer', [{ name: 'job-page', version: '2' }]);
    expect(await newer.observe(URL, { title: 'Chef' })).toMatchObject({ outcome: 'changed' });
  });

  it('for a replay, which is never scored, verified or refreshed', async () => {
    await a.observe(URL, { title: 'Koch' });
    await enqueueTasks(database, { urls: [URL], device_id: b.device_id });
    expect(await b.submit(await b.leaseOne(), observationOf(URL, { title: 'Chef' }))).toMatchObject({
      outcome: 'changed',
    });
    expect(await b.trust()).toMatchObject({ trust_score: 0.5, conflict_count: 0 });
    clock.advance(30 * DAY);
    await c.lease(5);
    expect(await disputes()).toEqual([]);
  });
});

it("a fresh import that disagrees writes, queues one verification, and moves nobody's trust until that is settled", async () => {
  await a.observe(URL, { title: 'Koch' });
  const before = await a.trust();
  expect(await importObservation(database, 1, observationOf(URL, { title: 'Chef' }))).toMatchObject({
    outcome: 'conflict',
  });
  expect(await title()).toBe('Chef');
  expect(await a.trust()).toEqual(before);
  expect(await a.lease()).toEqual([]);
  await verify(b, { title: 'Koch' });
  expect(await a.trust()).toMatchObject({ verification_win_count: 1 });
});
