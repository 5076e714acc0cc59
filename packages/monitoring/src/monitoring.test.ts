import { addDevice, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { sql } from '@jobcache/database';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { putSource } from '@jobcache/sources';
import { enqueueTasks } from '@jobcache/tasks';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { readActivity } from './activity.js';
import { Counters, pruneCounters, withCounters } from './counters.js';
import { COUNT_BOUND, readVitals, recordVitals, SAMPLE_SIZE } from './vitals.js';

const URL_DE = 'https://jobs.example.com/de/stellen/1';

let fleet;
let counters;
beforeEach(async () => {
  fleet = await testDatabase();
  counters = new Counters(fleet.database);
  await putSource(fleet.database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
  for (const name of ['a', 'b', 'c']) fleet[name] = await addDevice(fleet.database, name);
});
afterEach(() => fleet.close());

const urls = (length) => Array.from({ length }, (_, index) => `${URL_DE}0${index}`);
const importAll = (all, values, seenAt?) =>
  Promise.all(all.map((url) => importObservation(fleet.database, 1, observationOf(url, values), seenAt)));

describe('activity', () => {
  it('counts each outcome in the step in which it was committed, and a repeat not at all', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    fleet.clock.advance(MINUTE);
    await fleet.b.observe(URL_DE, { title: 'Koch' });
    await counters.flush();
    await fleet.b.observe(URL_DE, { title: 'Koch' });
    await fleet.c.observe(URL_DE, { title: 'Wirt' });
    await importAll([`${URL_DE}2`, `${URL_DE}2`], { title: 'Koch' });
    await importAll([URL_DE], { title: '' });

    await counters.flush();
    const [before, last] = (await readActivity(fleet.database, 'hour')).slice(-2);
    expect(before).toMatchObject({ new: 1, confirmed: 0 });
    expect(last).toMatchObject({ new: 1, confirmed: 2, conflict: 1, refused: 1 });
    expect((await readActivity(fleet.database, 'month')).at(-1)).toMatchObject({ new: 2, confirmed: 2 });
  });

  it('costs the write path no statement, and a flush one', async () => {
    const writing = await fleet.statementsOf(() => importAll(urls(100), { title: 'Koch' }));
    expect(writing.filter((statement) => statement.sql.includes('counters'))).toEqual([]);
    expect(await fleet.statementsOf(() => counters.flush())).toMatchObject([{ changes: 2 }]);
    expect(await fleet.statementsOf(() => counters.flush())).toEqual([]);
  });

  it('stores the counts of a piece of work even if that fails', async () => {
    const work = () => importAll(urls(3), { title: 'Koch' }).then(() => Promise.reject(new Error('Stopped')));
    await expect(withCounters(fleet.database, expect.unreachable, work)).rejects.toThrow('Stopped');
    const rows = await fleet.database.kysely.selectFrom('counters').select('amount').execute();
    expect(rows).toEqual([{ amount: 3 }, { amount: 3 }]);
  });

  it('keeps the counts of a flush that failed', async () => {
    await importAll(urls(3), { title: 'Koch' });
    await sql`alter table counters rename to away`.execute(fleet.database.kysely);
    await expect(counters.flush()).rejects.toThrow();
    await sql`alter table away rename to counters`.execute(fleet.database.kysely);
    await counters.flush();
    expect((await readActivity(fleet.database, 'day')).at(-1).new).toBe(3);
  });

  it('keeps the latest measurement of a step, and forgets old steps', async () => {
    for (const length of [2, 5]) {
      await enqueueTasks(fleet.database, { urls: urls(length) });
      await recordVitals(fleet.database);
    }
    fleet.clock.advance(DAY);
    await pruneCounters(fleet.database);
    expect((await readActivity(fleet.database, 'month')).at(-2).backlog).toBe(5);
    fleet.clock.advance(40 * DAY);
    await pruneCounters(fleet.database);
    expect(await fleet.database.kysely.selectFrom('counters').select('name').execute()).toEqual([]);
  });
});

describe('vitals', () => {
  it('are exact for a small cache, and leave closed ads out of freshness', async () => {
    await fleet.a.observe(URL_DE, { title: 'Koch' });
    await fleet.b.observe(URL_DE, { title: 'Wirt' });
    await importAll([`${URL_DE}1`], { title: 'Alt' }, fleet.clock.now - 13 * HOUR);
    await importAll([`${URL_DE}2`], { listing_status: 'closed' });
    expect(await readVitals(fleet.database)).toMatchObject({
      ads: { value: 3, precision: 'exact' },
      backlog: { value: 3 },
      open_disputes: { value: 1 },
      ages: [1, 0, 1, 0, 0],
      fresh_share: 0.5,
    });
  });

  it('are estimated within a tenth for a cache beyond their bounds', async () => {
    const ads = urls(2 * SAMPLE_SIZE);
    await importAll(ads.slice(0, ads.length / 4), { title: 'Alt' }, fleet.clock.now - DAY);
    await importAll(ads.slice(ads.length / 4), { title: 'Neu' });
    await enqueueTasks(fleet.database, { urls: urls(1.5 * COUNT_BOUND) });
    const vitals = await readVitals(fleet.database);
    expect([vitals.ads.precision, vitals.backlog.precision]).toEqual(['estimate', 'estimate']);
    for (const ratio of [
      vitals.ads.value / ads.length,
      vitals.backlog.value / COUNT_BOUND / 1.5,
      vitals.fresh_share / 0.75,
    ])
      expect(Math.abs(ratio - 1)).toBeLessThan(0.1);
  });
});
