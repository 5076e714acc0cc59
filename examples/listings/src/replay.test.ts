import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokerEnvironment, runApp, spawnBroker, testDatabase } from '@jobcache/cache-kit';
import { AdminClient } from '@jobcache/device-runtime';
import { adIdFromUrl } from '@jobcache/identity';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { readListings } from './index.js';

it.skipIf(!hasShared())(
  'replays the real listings through a running broker, twice, and reads every ad back',
  async ({ onTestFinished }) => {
    const test = await testDatabase();
    const env = brokerEnvironment(test);
    const broker = await spawnBroker(env);
    onTestFinished(() => broker.stop().then(test.close));

    const observations = ['swiss', 'simplify'].flatMap((name) =>
      readListings(sharedPath('data/job-sources/listings', `${name}.jsonl`)),
    );
    const file = join(test.directory, 'listings.jsonl');
    writeFileSync(file, observations.map((observation) => JSON.stringify(observation)).join('\n'));

    const ads = new Map();
    const refusals = [];
    for (const [index, { url, language, fields }] of observations.entries()) {
      if (!/^\s*https?:/i.test(url)) refusals.push([index + 1, 'invalid_url']);
      else if (Object.keys(fields).length === 0) refusals.push([index + 1, 'invalid_observation']);
      else {
        const id = adIdFromUrl(url, language);
        const values = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.cell.value]));
        ads.set(id, { payload: { ...ads.get(id)?.payload, ...values }, repeated: ads.has(id) });
      }
    }

    async function replayAndCheck() {
      const { stdout, code } = await runApp('device-cli', ['replay', file, '--json', '--broker', broker.url], env);
      const lines = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      expect(lines.pop()).toMatchObject({ accepted: observations.length - refusals.length, refused: refusals.length });
      expect(lines.map(({ line, error }) => [line, error.code])).toEqual(refusals);
      expect(code).toBe(2);
      const rows = await test.database.kysely
        .selectFrom('ads')
        .select(['ad_id', 'updated_at'])
        .orderBy('ad_id')
        .execute();
      expect(rows).toHaveLength(ads.size);
      return rows.filter(({ ad_id }) => !ads.get(ad_id).repeated);
    }
    const unrepeated = await replayAndCheck();
    expect(unrepeated.length).toBeGreaterThan(9_000);
    expect(await replayAndCheck()).toEqual(unrepeated);

    const admin = new AdminClient({ url: broker.url, token: env.JOBCACHE_ADMIN_TOKEN });
    const unread = [...ads];
    const reader = async () => {
      for (let ad = unread.pop(); ad; ad = unread.pop()) {
        expect((await admin.call('GET', `/v1/ads/${ad[0]}`)).payload).toMatchObject(ad[1].payload);
      }
    };
    await Promise.all(Array.from({ length: 8 }, reader));
  },
  300_000,
);
