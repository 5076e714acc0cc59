import { observationOf, putSource, seededRandom, testDatabase } from '@jobcache/cache-kit';
import { columnsOf, decodeFields, insertRows, sql } from '@jobcache/database';
import { confirmationDigest, HOUR, parseObservation } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { enqueueTasks, expireLeases, leaseTasks } from '@jobcache/tasks';
import { INITIAL_TRUST } from '@jobcache/trust';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { submitObservation } from './index.js';

const DEVICES = ['dev_a', 'dev_b', 'dev_c', 'dev_d'];
const TABLES = [
  'ads',
  'ad_state',
  'role_payloads',
  'tasks',
  'disputes',
  'devices',
  'text_chunks',
  'search_chunks',
  'evidence_objects',
];
/** Two roles, each under several spellings, so that one batch holds several leases for one ad. */
const URLS = ['1', '2'].flatMap((id) =>
  ['', 'de/', 'fr/', 'en/'].map((prefix) => `https://jobs.example.com/${prefix}${id}`),
);

const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const action = fc.record({
  from: fc.constantFrom('lease', 'lease', 'lease', 'lease', 'import', 'repeat', 'thief', 'nonsense'),
  pick: fc.nat(1_000),
  language: fc.constantFrom('de', 'de', 'de', 'fr'),
  age: fc.constantFrom(0, 0, 2 * HOUR),
  chunk: sometimes(fc.constantFrom('one', 'two')),
  values: fc.record({
    title: sometimes(fc.constantFrom('A', 'A', 'B', 'C')),
    salary: sometimes(fc.constantFrom(null, { currency: 'CHF', min: 1 }, { currency: 'CHF', min: 2 })),
    listing_status: fc.constantFrom('open', 'open', 'open', 'closed'),
  }),
});
const round = fc.record({
  wait: fc.constantFrom(1, 1, 1, 2 * HOUR),
  actions: fc.array(action, { minLength: 6, maxLength: 20 }),
});

/** One side of the comparison. Its ids are fixed, and its random numbers start anew with each round. */
async function openSide() {
  let random = seededRandom(0);
  const test = await testDatabase({ random: () => random() });
  const { database, clock } = test;
  await putSource(database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
  return {
    ...test,
    reseed(seed) {
      random = seededRandom(seed);
    },
    async reset() {
      for (const table of [...TABLES, 'cooldowns', 'sessions', 'queues', 'lease_grants'])
        await sql`delete from ${sql.table(table)}`.execute(database.kysely);
      await insertRows(
        database,
        'devices',
        DEVICES.map((device_id) => ({ device_id, name: device_id, created_at: 0, ...INITIAL_TRUST })),
      ).execute();
      const session = { adapters: '["job-page@1"]', last_seen_at: clock.now };
      await insertRows(
        database,
        'sessions',
        DEVICES.map((id) => ({ session_id: id, device_id: id, ...session })),
      ).execute();
    },
    /** Leases all that is due to the devices in turn, from a task order that no engine's whim decides. */
    async leaseAll(turn) {
      await expireLeases(database);
      await enqueueTasks(database, { urls: URLS });
      const tasks = await database.kysely
        .selectFrom('tasks')
        .select('task_id')
        .where('due_at', '<=', clock.now)
        .orderBy('task_id')
        .execute();
      for (const [index, { task_id }] of tasks.entries()) {
        await database.kysely.updateTable('tasks').set({ due_at: index }).where('task_id', '=', task_id).execute();
      }
      await database.kysely.updateTable('queues').set({ ready_at: 0 }).execute();
      const held = [];
      for (const offset of DEVICES.keys()) {
        const device_id = DEVICES[(turn + offset) % DEVICES.length];
        const holder = { device_id, session_id: device_id };
        for (const { lease_id, url } of await leaseTasks(database, { ...holder, max: 3 }))
          held.push({ ...holder, lease_id, url });
      }
      return held;
    },
    async dump() {
      const overslept = sql`select task_id from tasks left join queues on queues.queue_id = tasks.queue_id
        where due_at is not null and (ready_at is null or (ready_at > due_at and ready_at > ${clock.now}))`;
      expect((await overslept.execute(database.kysely)).rows).toEqual([]);
      const tables = TABLES.map(async (table) => {
        const rows = await database.kysely.selectFrom(table).select(columnsOf(table)).execute();
        // A role's row may be rewritten on the way and end as it began.
        const comparable = rows.map((row) =>
          table === 'ad_state'
            ? { ...row, provenance: [...decodeFields({ ...row, hashes: row.hashes.toString('hex') })] }
            : { ...row, ...(table === 'role_payloads' && { updated_at: 0 }) },
        );
        return [table, comparable.map((row) => JSON.stringify(row)).sort()];
      });
      return Object.fromEntries(await Promise.all(tables));
    },
  };
}

function submissionsOf(actions, leases, now, turn) {
  const free = [...leases];
  const made = [];
  for (const [index, { from, pick, language, age, chunk, values }] of actions.entries()) {
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
    const support = chunk && { search_chunks: [{ id: 's', text: chunk }], evidence_refs: [{ id: 'e', kind: chunk }] };
    const lease = from === 'lease' ? free.splice(pick % (free.length || 1), 1)[0] : leases[pick % leases.length];
    const observation = observationOf(lease?.url ?? URLS[0], given, { language, ...support });
    if (from === 'repeat' && made.length > 0) made.push(made[pick % made.length]);
    else if (from === 'import' || !lease) {
      made.push({
        provenance: {
          kind: 'command',
          queue: 'q',
          sequence: 1 + turn * 20 + ((index + pick) % 20),
          created_at: now - age,
        },
        observation,
      });
    } else {
      const provenance = { kind: 'lease', ...lease, ...(from === 'thief' && { device_id: DEVICES[pick % 4] }) };
      made.push({ provenance, observation: from === 'nonsense' ? { ...observation, perks: 1 } : observation });
    }
  }
  return made;
}

it('gives any batch exactly the result of its members applied one by one', async ({ onTestFinished }) => {
  const [together, apart] = [await openSide(), await openSide()];
  onTestFinished(() => Promise.all([together.close(), apart.close()]));
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 3, maxLength: 5 }), async (rounds) => {
      await Promise.all([together.reset(), apart.reset()]);
      for (const [turn, { wait, actions }] of rounds.entries()) {
        for (const side of [together, apart]) {
          side.clock.advance(wait);
          side.reseed(turn);
        }
        const leases = await together.leaseAll(turn);
        expect(await apart.leaseAll(turn)).toEqual(leases);
        const submissions = submissionsOf(actions, leases, together.clock.now, turn);
        const batched = await Promise.all(
          submissions.map((submission) => submitObservation(together.database, submission)),
        );
        const single = [];
        for (const submission of submissions) single.push(await submitObservation(apart.database, submission));
        // A site's cooldown starts after the commit that shows it to vary, and so later for a batch.
        if (await apart.database.kysely.selectFrom('cooldowns').select('site').executeTakeFirst()) return;
        expect(batched).toEqual(single);
        expect(await together.dump()).toEqual(await apart.dump());
        for (const result of batched) seen.add(result.outcome ?? result.error.code);
      }
    }),
    { seed: 20270103, numRuns: Number(process.env.JOBCACHE_TEST_RUNS ?? 25), endOnFailure: true },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'new',
      'confirmed',
      'changed',
      'conflict',
      'verified',
      'repeated',
      'command_superseded',
      'lease_closed',
    ]),
  );
});

it('reaches the same state by a digest as by the values', async ({ onTestFinished }) => {
  const [byValues, byDigest] = [await openSide(), await openSide()];
  onTestFinished(() => Promise.all([byValues.close(), byDigest.close()]));
  let confirmations = 0;
  async function confirmFirst({ provenance, observation }) {
    const { ok, language, fields } = parseObservation(observation);
    if (ok && provenance.kind === 'lease') {
      const unread = PAYLOAD_KEYS.filter((key) => !observation.fields[key]);
      const confirmation = { language, unread, digest: confirmationDigest(provenance.lease_id, fields) };
      const result = await submitObservation(byDigest.database, { provenance, confirmation });
      confirmations += Number(result.status === 'accepted');
      if (result.error?.code !== 'values_needed') return result;
    }
    return submitObservation(byDigest.database, { provenance, observation });
  }
  // Mostly one title, or it would soon be disputed and never go by digest.
  const steady = (action) => ({
    ...action,
    chunk: undefined,
    values: { ...action.values, title: action.pick % 20 ? 'A' : action.values.title },
  });
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 3, maxLength: 5 }), async (rounds) => {
      await Promise.all([byValues.reset(), byDigest.reset()]);
      for (const [turn, { wait, actions }] of rounds.entries()) {
        for (const side of [byValues, byDigest]) {
          side.clock.advance(wait);
          side.reseed(turn);
        }
        const [leases] = [await byValues.leaseAll(turn), await byDigest.leaseAll(turn)];
        for (const submission of submissionsOf(actions.map(steady), leases, byValues.clock.now, turn))
          expect(await confirmFirst(submission)).toEqual(await submitObservation(byValues.database, submission));
        expect(await byDigest.dump()).toEqual(await byValues.dump());
      }
    }),
    { seed: 20270104, numRuns: Number(process.env.JOBCACHE_TEST_RUNS ?? 15), endOnFailure: true },
  );
  expect(confirmations).toBeGreaterThan(30);
});
