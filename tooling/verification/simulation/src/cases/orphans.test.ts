/*
 * The fixture was stored by the program at database version 4, after days of crawling. Each URL in its `stories` was
 * served wrongly then, and would have stayed so. `sites` is what the sites say.
 */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDatabase, TEST_SERVER } from '@jobcache/cache-kit';
import { connectDatabase, migrate, sql } from '@jobcache/database';
import { brokerMigrations } from '@jobcache/migrations';
import { expect, it, onTestFinished } from 'vitest';
import { DAY, scene } from '../../test/scene.js';
import { audit } from '../world/audit.js';
import { putRows } from '../world/broker.js';
import { NOT_FOUND } from '../world/site-formats.js';

const STORED_VERSION = 4;
const NOT_COPIED = /^(jobcache_migration|sqlite_|search_terms)/;

const fixture = (extension) => new URL(`../../fixtures/orphans-v4.${extension}`, import.meta.url);
const { stored_at, taken_down, stories, sites } = JSON.parse(readFileSync(fixture('json'), 'utf8'));

/** The fixture on the suite's engine. A server gets its rows at the stored version, and is then migrated. */
async function upgraded() {
  const file = await scratchDatabase(null);
  onTestFinished(file.remove);
  copyFileSync(fixture('sqlite3'), join(file.directory, 'jobcache.sqlite3'));
  if (!TEST_SERVER) return file.url;

  const server = await scratchDatabase();
  onTestFinished(server.remove);
  const [from, to] = [await connectDatabase(file.url), await connectDatabase(server.url)];
  await migrate(to, brokerMigrations.slice(0, STORED_VERSION));
  for (const { name } of await from.select(sql`select name from sqlite_schema where type = 'table'`))
    if (!NOT_COPIED.test(name)) await putRows(to, name, await from.select(sql`select * from ${sql.table(name)}`));
  await migrate(to);
  await Promise.all([from.close(), to.close()]);
  return server.url;
}

it('heals the ads that an earlier version had orphaned', async () => {
  const { world, reader, expectTruth } = await scene({ databaseUrl: await upgraded(), start: Date.parse(stored_at) });
  for (const { name, kind, jobs } of sites) {
    const site = world.addSite(name, kind);
    for (const job of jobs) site.post(job);
    if (name === 'lost') site.distort({ answer: () => NOT_FOUND });
  }
  const wrongStories = async () => {
    const differences = await audit(reader, world.sites, new Set(taken_down));
    return new Set(differences.map(({ url }) => stories[url.replace('/fr/', '/de/')] ?? url));
  };
  expect((await wrongStories()).size).toBeGreaterThan(10);

  await world.run(2 * DAY);
  // That version did not note since when a board has been gone, so its three days begin with the upgrade.
  expect([...(await wrongStories())].filter((story) => story !== 'Its board answers 404')).toEqual([]);
  await world.run(2 * DAY);
  await expectTruth(taken_down);
  expect([...world.stopped]).toEqual([]);
});
