import { observationOf } from '@jobcache/cache-kit';
import { DAY } from '@jobcache/observation-schema';
import { readAd } from '@jobcache/reads';
import { expireDisputes } from '@jobcache/submit';
import { beforeEach, expect, it } from 'vitest';
import { AD, URL_DE, useFleet } from '../test/fleet.js';
import { correctValue, requestVerification } from './index.js';

const fleet = useFleet();
const VALUES = { title: 'Koch', company: 'Muster AG' };
const ask = (...fields) => requestVerification(fleet.database, AD, fields.length > 0 ? { fields } : {});
const answer = async (device, values) => device.submit(await device.leaseOne(), observationOf(URL_DE, values));

beforeEach(() => fleet.a.observe(URL_DE, VALUES));

it('leases one verification to any device but the writer, and settles when that agrees', async () => {
  await ask('title');
  expect(await fleet.a.lease()).toEqual([]);
  const lease = await fleet.b.leaseOne();
  const { cells } = await readAd(fleet.database, AD);
  expect(lease.verification.fields).toEqual([{ field: 'title', expected_hashes: [cells.title.value_hash] }]);
  expect(cells.title.disputed).toBe(true);

  expect(await fleet.b.submit(lease, observationOf(URL_DE, VALUES))).toMatchObject({ outcome: 'verified' });
  expect((await readAd(fleet.database, AD)).cells.title).toMatchObject({ disputed: false, corroborated: true });
});

it('moves the value if the verifier disagrees, and lets a second round score the writer', async () => {
  await ask('title');
  await answer(fleet.b, { title: 'Chefkoch' });
  expect((await readAd(fleet.database, AD)).payload.title).toBe('Chefkoch');
  await answer(fleet.c, { title: 'Chefkoch' });
  expect(await fleet.a.trust()).toMatchObject({ verification_loss_count: 1 });
  expect(await fleet.b.trust()).toMatchObject({ verification_win_count: 1 });
});

it('does not blame a writer whose value another device had confirmed', async () => {
  await fleet.b.observe(URL_DE, VALUES);
  await ask('title');
  await answer(fleet.b, { title: 'Chefkoch' });
  await answer(fleet.c, { title: 'Chefkoch' });
  expect(await fleet.a.trust()).toMatchObject({ verification_loss_count: 0, trust_score: 0.5 });
});

it('never scores a correction', async () => {
  await correctValue(fleet.database, AD, { field: 'title', cell: { value: 'Wirt' } });
  await ask('title');
  await answer(fleet.a, VALUES);
  await answer(fleet.b, VALUES);
  const scores = await fleet.database.kysely
    .selectFrom('devices')
    .select('trust_score')
    .where('name', '=', 'Operator')
    .execute();
  expect(scores).toEqual([{ trust_score: 0.5 }]);
});

it('keeps a field in one open task at most, also when asked twice at once', async () => {
  const both = await Promise.allSettled([ask('title'), ask('title')]);
  expect(both.map((result) => result.reason?.code).sort()).toEqual(['verification_open', undefined]);
  expect(await ask()).toMatchObject({ fields: ['company'] });
  await fleet.a.observe(URL_DE, { title: 'Chefkoch' });
  expect(await fleet.b.lease(10)).toHaveLength(2);
});

it('leaves conflicts as they were, however often an operator has asked', async () => {
  for (let round = 0; round < 3; round++) {
    await ask('title');
    await answer(fleet.b, VALUES);
  }
  expect(await fleet.c.observe(URL_DE, { title: 'Wirt' })).toMatchObject({ outcome: 'conflict' });
});

it('frees the field if nobody answers within a day', async () => {
  await ask('title');
  fleet.clock.advance(DAY);
  await expireDisputes(fleet.database);
  expect(await ask('title')).toMatchObject({ fields: ['title'] });
});

it('refuses a field without a value, and an unknown ad', async () => {
  await expect(ask('salary')).rejects.toMatchObject({ code: 'nothing_to_verify' });
  await expect(requestVerification(fleet.database, 'nope')).rejects.toMatchObject({ code: 'unknown_ad' });
});
