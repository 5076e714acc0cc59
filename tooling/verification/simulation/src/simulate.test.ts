import { scratchDatabase, TEST_SERVER } from '@jobcache/cache-kit';
import { openDatabase, sql } from '@jobcache/database';
import { expect, it, onTestFinished } from 'vitest';
import { figuresOf } from './figures.js';
import { SCENARIOS } from './scenarios.js';
import { simulate } from './simulate.js';

const SHORT_STORM = { ...SCENARIOS.storm, days: 2, outage: false };

async function onSuiteEngine(scenario, seed) {
  if (!TEST_SERVER) return simulate(scenario, seed);
  const { url, remove } = await scratchDatabase();
  return simulate(scenario, seed, url).finally(remove);
}

it('agrees with the model through a storm that takes every rare path', async () => {
  const { paths } = await onSuiteEngine({ ...SCENARIOS.storm, days: 7 }, 1);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining([
      ...['new', 'confirmed', 'changed', 'conflict', 'verified', 'second round', 'cooldown', 'expired dispute'],
      ...['repeated', 'command_superseded', 'resent', 'lease_closed', 'lease_expired', 'lost lease reply'],
      ...['failed fetch', 'unknown_payload_key', 'submit beat expiry', 'expiry beat submit'],
    ]),
  );
});

it.each(['any-field', 'salary', 'invention'])('stops liars, and nobody honest: %s', async (name) => {
  const run = await onSuiteEngine({ ...SCENARIOS[name], days: 7, pages: 150 }, 2);
  expect(run.liars.map(({ stopped }) => stopped)).toContain(true);
  expect(run.honestStopped).toBe(0);
});

it('spends next to nothing on checking dates that roll with the calendar', async () => {
  const scenario = { ...SCENARIOS['rolling-dates'], days: 9, pages: 40, rollingShare: 1, lifeMs: 1e13, editMs: 1e13 };
  const { settled, honestStopped } = await onSuiteEngine({ ...scenario, importMs: 1e13 }, 3);
  expect(settled.leases).toBeGreaterThan(200);
  expect([settled.verifications, settled.spotChecks, honestStopped]).toEqual([0, 0, 0]);
});

it('repeats a seed exactly', async () => {
  const [first, second] = [await simulate(SHORT_STORM, 4), await simulate(SHORT_STORM, 4)];
  expect(second).toEqual(first);
  expect(figuresOf([first, second])).toMatchObject({
    Seeds: 2,
    'Leases a seed': first.start.leases + first.settled.leases,
  });
});

it.each([
  ['a counter that moves twice', 'devices', 'success_count', 'success_count + 1', 'device_id', /counter/],
  ['a write that is lost', 'ads', 'title', 'old.title', 'ad_id', /payload/],
])('notices %s', async (_fault, table, column, value, key, complaint) => {
  const { url, remove } = await scratchDatabase(null);
  onTestFinished(remove);
  const database = await openDatabase(url);
  const trigger = `create trigger fault after update on ${table} when new.${column} <> old.${column}
    begin update ${table} set ${column} = ${value} where ${key} = new.${key}; end`;
  await sql.raw(trigger).execute(database.kysely).finally(database.close);
  await expect(simulate(SHORT_STORM, 4, url)).rejects.toThrow(complaint);
});
