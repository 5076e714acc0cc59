import { addDevice, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { confirmationDigest, DAY } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import { enqueueTasks } from '@jobcache/tasks';
import { expect, it, onTestFinished } from 'vitest';
import { submitObservation } from './index.js';

const URL = 'https://jobs.example.com/de/1';
const VALUES = { title: 'Koch', description: 'Kochen im Team', workplace: 'onsite' };
const hashed = (values) => Object.entries(values).map(([key, value]) => ({ key, hash: hashCell(key, { value }) }));

/** An ad that one device wrote, and another's lease for it. */
async function leased(before = async () => {}) {
  const test = await testDatabase();
  onTestFinished(test.close);
  const { database, clock } = test;
  const [writer, reader] = [await addDevice(database, 'writer'), await addDevice(database, 'reader')];
  await writer.observe(URL, VALUES);
  await before({ database, writer, reader });
  clock.advance(DAY / 24);
  await enqueueTasks(database, { urls: [URL] });
  const lease = await reader.leaseOne();
  const provenance = {
    kind: 'lease',
    device_id: reader.device_id,
    session_id: reader.session_id,
    lease_id: lease.lease_id,
  };
  async function confirm(fields, rest) {
    const confirmation = { language: 'de', unread: [], digest: confirmationDigest(lease.lease_id, fields), ...rest };
    const result = await submitObservation(database, { provenance, confirmation });
    return result.outcome ?? result.error.code;
  }
  return { database, reader, lease, confirm };
}

it('earns trust once, however often it or its Observation is sent', async () => {
  const { confirm, reader, lease } = await leased();
  expect([await confirm(hashed(VALUES)), await confirm(hashed(VALUES))]).toEqual(['confirmed', 'confirmed']);
  expect(await reader.submit(lease, observationOf(URL, VALUES))).toMatchObject({ outcome: 'confirmed' });
  expect((await reader.trust()).success_count).toBe(1);
});

it('leaves a full Observation as valid as ever, but not one that only repeats the lease', async () => {
  const { reader, lease } = await leased();
  const echoed = Object.entries(lease.snapshot.hashes).map(([key, value_hash]) => [key, { cell: { value_hash } }]);
  const echo = { ...observationOf(URL, VALUES), fields: Object.fromEntries(echoed) };
  expect(await reader.submit(lease, echo)).toMatchObject({ status: 'refused' });
  expect((await reader.trust()).success_count).toBe(0);
  expect(await reader.submit(lease, observationOf(URL, VALUES))).toMatchObject({ outcome: 'confirmed' });
  expect((await reader.trust()).success_count).toBe(1);
});

it('earns nothing by what the lease says, by a guess, or for another lease, and leaves the lease open', async () => {
  const { confirm, reader, lease } = await leased();
  const before = await reader.trust();
  const attempts = [
    [Object.entries(lease.snapshot.hashes).map(([key, hash]) => ({ key, hash }))],
    [hashed({ workplace: 'onsite' }), { unread: ['title', 'description'] }],
    [hashed({ ...VALUES, title: 'Wirt' })],
    [hashed(VALUES), { language: 'fr' }],
    [[], { digest: confirmationDigest('another', hashed(VALUES)) }],
  ];
  for (const [fields, rest] of attempts) expect(await confirm(fields, rest)).toBe('values_needed');
  expect(await reader.trust()).toEqual(before);
  expect(await confirm(hashed(VALUES), { digest: 7 })).toBe('invalid_observation');
  expect(await confirm(hashed(VALUES))).toBe('confirmed');
});

it('needs the values if one moves earlier in its own batch', async () => {
  const { database, confirm } = await leased();
  const imported = importObservation(database, 1, observationOf(URL, { title: 'Wirt' }));
  expect(await confirm(hashed(VALUES))).toBe('values_needed');
  expect((await imported).status).toBe('accepted');
});

it('needs the values once a verifier has been told the hash of the text', async () => {
  const { confirm } = await leased(async ({ database, writer }) => {
    await importObservation(database, 1, observationOf(URL, { description: 'Etwas anderes' }));
    await (await addDevice(database, 'verifier')).observe(URL, VALUES);
    await writer.observe(URL, VALUES);
  });
  expect(await confirm(hashed(VALUES))).toBe('values_needed');
});
