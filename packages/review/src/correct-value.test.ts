import { listDevices, revokeDevice } from '@jobcache/devices';
import { someLiveDevices } from '@jobcache/devices/internal';
import { adIdFromUrl } from '@jobcache/identity';
import { readAd, searchAds } from '@jobcache/reads';
import { onCommit } from '@jobcache/submit';
import { isOperator } from '@jobcache/trust';
import { beforeEach, expect, it } from 'vitest';
import { AD, URL_DE, URL_FR, useFleet } from '../test/fleet.js';
import { correctValue } from './index.js';

const fleet = useFleet();
const correct = (field, value, note?) => correctValue(fleet.database, AD, { field, cell: { value }, note });

beforeEach(() => fleet.a.observe(URL_DE, { title: 'Koch', company: 'Muster AG' }));

it('goes through submitObservation as the operator device, with its note as evidence', async () => {
  const committed = [];
  onCommit(fleet.database, (results) => committed.push(...results));
  await correct('title', '  Chefkoch ', 'The employer wrote in');
  expect(committed).toMatchObject([{ ad_id: AD, outcome: 'changed' }]);

  const { payload, cells } = await readAd(fleet.database, AD);
  expect(payload).toEqual({ title: 'Chefkoch', company: 'Muster AG' });
  expect(isOperator(cells.title.writer)).toBe(true);
  const evidence = await fleet.database.kysely.selectFrom('evidence_objects').select(['excerpt', 'cites']).execute();
  expect(evidence).toEqual([
    { excerpt: 'The employer wrote in', cites: JSON.stringify({ title: cells.title.value_hash.slice(0, 16) }) },
  ]);
  expect((await searchAds(fleet.database, { q: 'chefkoch' })).results).toHaveLength(1);
});

it('starts no dispute, leaves no work behind, and does not pass for a live device', async () => {
  await revokeDevice(fleet.database, fleet.c.device_id);
  await revokeDevice(fleet.database, fleet.b.device_id);
  await correct('title', 'Chefkoch');
  expect(await fleet.a.lease(10)).toEqual([]);
  expect(await someLiveDevices(fleet.database, fleet.clock.now)).toEqual([fleet.a.device_id]);
  expect(await fleet.a.observe(URL_DE, { title: 'Koch' })).toMatchObject({ outcome: 'changed' });
});

it('clears a value, and passes a language-neutral one to the role', async () => {
  await fleet.a.observe(URL_FR, { title: 'Cuisinier' }, { language: 'fr' });
  await correctValue(fleet.database, AD, { field: 'company', cell: { cleared: true } });
  await correct('workplace', 'onsite');
  expect((await readAd(fleet.database, AD)).payload.company).toBeUndefined();
  expect((await readAd(fleet.database, adIdFromUrl(URL_FR, 'fr'))).payload.workplace).toBe('onsite');
});

it('applies corrections that arrive together, as one device', async () => {
  await Promise.all([correct('title', 'Wirt'), correct('company', 'Beispiel AG'), correct('listing_status', 'closed')]);
  const { payload } = await readAd(fleet.database, AD);
  expect(payload).toEqual({ title: 'Wirt', company: 'Beispiel AG', listing_status: 'closed' });
  expect(await listDevices(fleet.database)).toHaveLength(4);
});

it('goes on working after the operator device was revoked', async () => {
  await correct('title', 'Wirt');
  await revokeDevice(fleet.database, (await readAd(fleet.database, AD)).cells.title.writer);
  expect(await correct('title', 'Chefkoch')).toMatchObject({ status: 'accepted' });
});

it('refuses a value that the vocabulary refuses, before it writes anything', async () => {
  const statements = await fleet.statementsOf(() =>
    expect(correct('workload', { min: 90, max: 10 })).rejects.toMatchObject({
      code: 'invalid_value',
      message: 'cell.value has min above max',
      path: 'cell.value',
    }),
  );
  expect(statements.filter(({ changes }) => changes > 0)).toEqual([]);
});

it.each([
  ['salary', { currency: 'CFH', min: 90_000 }, 'cell.value.currency'],
  ['salary', { currency: 'CHF', min: 1, max: 1e21 }, 'cell.value.max'],
  ['locations', [{ city: 'Bern' }, { country: 'HC' }], 'cell.value.1.country'],
])('refuses the slip %s %j, though such a value still opens once it is stored', async (field, value, path) => {
  await expect(correct(field, value)).rejects.toMatchObject({ code: 'invalid_value', path });
  await fleet.a.observe(URL_DE, { [field]: value });
  expect((await readAd(fleet.database, AD)).payload[field]).toEqual(value);
});
