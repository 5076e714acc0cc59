import { addDevice, importObservation, observationOf } from '@jobcache/cache-kit';
import { connectDatabase, type Database } from '@jobcache/database';
import { encodeCursor } from '@jobcache/indexer/internal';
import { SECOND } from '@jobcache/observation-schema';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { idOf, takeDown, urlOf, useCache } from '../test/cache.js';
import { catchUp, changesReplySchema, followChanges, readChanges } from './index.js';

const cache = useCache();

function feed(): () => Promise<string[]> {
  let cursor: string | undefined;
  return async () => {
    const reply = v.parse(changesReplySchema, await readChanges(cache.database, { cursor }));
    cursor = reply.next;
    return reply.changes.map(({ ad_id, removed }) => (removed ? `removed ${ad_id}` : ad_id));
  };
}

const backlog = async () =>
  (await cache.database.kysely.selectFrom('change_outbox').select('batch_id').execute()).length;

describe('the change feed', () => {
  it('reports changes and removals in order, and no confirmation', async () => {
    const next = feed();
    for (const name of [1, 2, 3]) {
      await cache.put(name, { title: 'Koch' });
      cache.clock.advance(1);
    }
    expect(await next()).toEqual([idOf(1), idOf(2), idOf(3)]);
    await cache.put(1, { title: 'Koch' });
    expect(await next()).toEqual([]);
    await cache.put(2, { title: 'Köchin' });
    cache.clock.advance(1);
    await takeDown(cache.database, idOf(1));
    expect(await next()).toEqual([idOf(2), `removed ${idOf(1)}`]);
  });

  it('reports a sibling when what it inherits moves, and not otherwise', async () => {
    const next = feed();
    await Promise.all([cache.put(1, { title: 'Koch' }), cache.put(1, { title: 'Cuisinier' }, { language: 'fr' })]);
    await next();
    await cache.put(1, { title: 'Köchin' });
    expect(await next()).toEqual([idOf(1)]);
    for (const values of [{ workplace: 'remote' }, { company: 'Acme' }, { workplace: null }] as const) {
      await cache.put(1, values);
      expect(await next()).toEqual([idOf(1), idOf(1, 'fr')]);
    }
    await takeDown(cache.database, idOf(1));
    expect(await next()).toEqual([`removed ${idOf(1)}`, idOf(1, 'fr')]);
  });

  it('starts at its end when asked, and refuses a cursor from its future', async () => {
    await cache.put(1, { title: 'Koch' });
    const { changes, next } = await readChanges(cache.database, { cursor: 'now' });
    expect(changes).toEqual([]);
    await cache.put(2, { title: 'Koch' });
    expect((await readChanges(cache.database, { cursor: next })).changes).toMatchObject([{ ad_id: idOf(2) }]);
    const ahead = readChanges(cache.database, { cursor: encodeCursor('changes', [3]) });
    await expect(ahead).rejects.toMatchObject({ code: 'invalid_cursor' });
  });

  it('misses nothing while several brokers write, follow and read', async () => {
    const connect = () => connectDatabase(cache.url, { now: cache.database.now });
    const brokers: Database[] = [await connect(), await connect(), await connect()];
    const written = new Map<string, string>();
    const mirror = new Map<string, string | undefined>();
    let cursor: string | undefined;
    const pull = async (database: Database) => {
      const reply = await readChanges(database, { cursor, limit: 7 });
      for (const { ad_id, ad } of reply.changes) mirror.set(ad_id, ad?.payload.title);
      cursor = reply.next;
      return reply.more;
    };
    let writing = true;
    const writers = Promise.all(
      brokers.map(async (database, broker) => {
        for (let round = 1; round <= 40; round++) {
          const [name, title] = [`${broker}-${round % 25}`, `Round ${round}`];
          await importObservation(database, round, observationOf(urlOf(name), { title }));
          written.set(idOf(name), title);
          if (round % 3 === broker) await catchUp(database);
        }
      }),
    ).finally(() => {
      writing = false;
    });
    for (let turn = 0; writing; turn++) {
      await pull(brokers[turn % brokers.length] ?? cache.database);
      await new Promise(setImmediate);
    }
    await writers;
    while (await pull(cache.database));
    for (const database of brokers) await database.close();
    expect(mirror).toEqual(written);
  });
});

describe('the follower', () => {
  it('does nothing inside a submit, and has nothing to do after a confirmation', async () => {
    const device = await addDevice(cache.database, 'a');
    const statements = await cache.statementsOf(() => device.observe(urlOf(1), { title: 'Koch', company: 'Acme' }));
    expect(statements.filter(({ sql }) => /ad_index|role_matches/.test(sql))).toEqual([]);
    await catchUp(cache.database);
    await device.observe(urlOf(1), { title: 'Koch', company: 'Acme' });
    expect(await cache.statementsOf(() => catchUp(cache.database))).toHaveLength(1);
  });

  it('sits out the start of each burst in the background, and then keeps up', async () => {
    const backlogs = [];
    for (const [second, writes] of [...'xxxxx x '].entries()) {
      if (writes === 'x') await cache.put(second, { title: 'Koch' });
      await followChanges(cache.database);
      backlogs.push(await backlog());
      cache.clock.advance(SECOND);
    }
    expect(backlogs).toEqual([1, 2, 0, 0, 0, 0, 1, 0]);
  });

  it('stops at its bound, says so, and goes on the next time', async () => {
    for (const name of [1, 2, 3]) await cache.put(name, { title: 'Koch' });
    expect(await catchUp(cache.database, 2)).toBe(true);
    expect(await backlog()).toBe(1);
    expect(await catchUp(cache.database, 2)).toBe(false);
  });
});
