import { addDevice, testDatabase, withTransactions } from '@jobcache/cache-kit';
import { captureOf, enqueueCaptures, startCloudflare } from '@jobcache/d1-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest';
import { D1Error, drainCommands, queryBinding, queueStatus, retryCommands } from './drain.js';
import { CLAIM_MS, MAX_ATTEMPTS, MAX_BACKOFF_MS, PRUNE_BATCH_SIZE, RETENTION_MS } from './limits.js';
import { claimCommands, settleCommands } from './queue.js';
import { shareCapture } from './share-capture.js';

const { d1, rows, advance, close } = await startCloudflare();
const query = queryBinding(d1);
afterAll(close);

let scratch;
beforeEach(async () => {
  scratch = await testDatabase();
  scratch.clock.now = Date.now();
  await rows('DELETE FROM jobcache_commands');
});
afterEach(() => scratch.close());

const urlOf = (ad) => `https://jobs.example.com/${ad}`;
const enqueue = (...titled) =>
  enqueueCaptures(
    d1,
    titled.map(([ad, title]) => captureOf(urlOf(ad), { title })),
  );
const drain = (options = {}) => drainCommands({ query, database: scratch.database, ...options });
const outcomes = async () =>
  (await rows('SELECT state, outcome FROM jobcache_commands ORDER BY sequence')).map(
    (row) => `${row.state} ${row.outcome}`,
  );
const titleOf = async (ad) => {
  const ads = scratch.database.kysely.selectFrom('ads').select('title');
  return JSON.parse((await ads.where('ad_id', '=', adIdFromUrl(urlOf(ad), 'de')).executeTakeFirstOrThrow()).title);
};
const failingWith = (error) => withTransactions(scratch.database, () => Promise.reject(error));
const addFinished = (count, due_at) =>
  rows(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
     INSERT INTO jobcache_commands (command_id, state, due_at) SELECT hex(randomblob(16)), 'finished', ? FROM n`,
    count,
    due_at,
  );

test('applies commands in order, a batch in one transaction, and keeps no envelope', async () => {
  await enqueue([1, 'First'], [2, 'Other'], [1, 'Second']);
  const statements = await scratch.statementsOf(async () => {
    expect(await drain()).toMatchObject({ applied: 3, ended: 'idle' });
  });
  expect(statements.filter(({ sql }) => sql.startsWith('insert into "ad_state"'))).toHaveLength(1);
  expect([await titleOf(1), await titleOf(2)]).toEqual(['Second', 'Other']);
  expect(await outcomes()).toEqual(Array(3).fill('finished applied'));
  expect(await rows('SELECT 1 FROM jobcache_commands WHERE observation IS NOT NULL')).toEqual([]);
});

describe('claims', () => {
  test('hold a command until they expire, when a newer one may have superseded it', async () => {
    await enqueue([1, 'Older'], [2, 'Only'], [1, 'Newer']);
    await claimCommands(query, 2);
    expect(await drain()).toMatchObject({ applied: 1 });
    expect(await queueStatus(query)).toMatchObject({ backlog: 2, not_due: 2 });

    await advance(CLAIM_MS);
    expect(await drain()).toMatchObject({ applied: 1, superseded: 1 });
    expect(await titleOf(1)).toBe('Newer');
  });

  test('halve a batch each time that its drainer dies, until it gets through', async () => {
    await enqueue(...Array.from({ length: 20 }, (_, ad) => [ad, 'Koch']));
    const claimed = [];
    const frail = async (sql, parameters) => {
      const found = await query(sql, parameters);
      if (!found[0]?.observation) return found;
      if (claimed.push(found.length) && found.length > 5) throw new Error('killed');
      return found;
    };
    for (let run = 0; run < 6; run++) await drain({ query: frail }).catch(() => advance(CLAIM_MS));
    expect(claimed).toEqual([20, 10, 10, 5, 5, 5, 5]);
    expect(await outcomes()).toEqual(Array(20).fill('finished applied'));
  });

  test('keep their size through an outage of the database', async () => {
    await enqueue(...Array.from({ length: 8 }, (_, ad) => [ad, 'Koch']));
    for (let run = 0; run < 3; run++) {
      await drain({ database: failingWith(new Error('Connection terminated')) });
      await advance(MAX_BACKOFF_MS);
    }
    expect(await claimCommands(query, 500)).toHaveLength(8);
  });

  test('are bounded in bytes as well as in number', async () => {
    const description = '語'.repeat(200_000);
    await enqueueCaptures(
      d1,
      Array.from({ length: 9 }, (_, ad) => captureOf(urlOf(ad), { description })),
    );
    expect(await claimCommands(query, 500)).toHaveLength(7);
    expect(await claimCommands(query, 1)).toHaveLength(1);
  });

  test('once expired, may still finish a command but not release or park it', async () => {
    await enqueue([1, 'A'], [2, 'B']);
    const [first, second] = await claimCommands(query, 2);
    await advance(CLAIM_MS);
    for (const _half of [first, second]) await claimCommands(query, 2);
    await settleCommands(query, [
      [first, { state: 'finished', outcome: 'applied', dueInMs: RETENTION_MS }],
      [second, { state: 'parked', outcome: 'submit_failed', dueInMs: 0 }],
    ]);
    expect(await outcomes()).toEqual(['finished applied', 'pending null']);
  });
});

describe('faults', () => {
  test('a batch that committed but was not finished writes nothing the second time', async () => {
    await enqueue([1, 'A']);
    const cut = (sql, parameters) =>
      sql.includes('verdict') ? Promise.reject(new Error('cut')) : query(sql, parameters);
    await expect(drain({ query: cut })).rejects.toThrow('cut');
    await advance(CLAIM_MS);
    const statements = await scratch.statementsOf(drain);
    expect(statements.filter(({ changes }) => changes > 0)).toEqual([]);
    expect(await outcomes()).toEqual(['finished applied']);
  });

  test('a passing fault of D1 while finishing is tried again', async () => {
    await enqueue([1, 'A']);
    const faults = [new D1Error('d1_unavailable', 'Network connection lost.')];
    const flaky = (sql, parameters) =>
      sql.includes('verdict') && faults.length > 0 ? Promise.reject(faults.pop()) : query(sql, parameters);
    await drain({ query: flaky });
    expect([faults, await outcomes()]).toEqual([[], ['finished applied']]);
  });

  test('an unavailable database ends the pass, backs off ever longer, and parks nothing', async () => {
    await enqueue([1, 'A']);
    const database = failingWith(Object.assign(new Error('connection refused'), { code: 'ECONNREFUSED' }));
    for (let attempt = 1; attempt <= MAX_ATTEMPTS + 1; attempt++) {
      const before = Date.now();
      expect(await drain({ database })).toMatchObject({ deferred: 1, ended: 'stalled' });
      const [{ due_at }] = await rows('SELECT due_at FROM jobcache_commands');
      const wait = Math.min(1_000 * 2 ** (attempt - 1), MAX_BACKOFF_MS);
      expect(due_at - wait).toSatisfy((settledAt) => settledAt >= before - 5 && settledAt <= Date.now() + 5);
      await advance(wait);
    }
    expect(await outcomes()).toEqual(['pending database_unavailable']);
    expect(await drain()).toMatchObject({ applied: 1 });
  });

  test.each(['Network connection lost.', 'proxy request failed, cannot connect to the specified address'])(
    "a Worker's %j counts as an unavailable database",
    async (message) => {
      await enqueue([1, 'A']);
      await drain({ database: failingWith(new Error(message)) });
      expect(await outcomes()).toEqual(['pending database_unavailable']);
    },
  );

  test('a fault of unknown kind parks its command in the end, and retry brings it back', async () => {
    await enqueue([1, 'A']);
    await rows('UPDATE jobcache_commands SET attempts = ?', MAX_ATTEMPTS - 1);
    await drain({ database: failingWith(new Error('permission denied')) });
    const { parked_commands } = await queueStatus(query);
    expect(parked_commands).toMatchObject([{ code: 'submit_failed', message: 'permission denied' }]);
    expect(await retryCommands(query, [parked_commands[0].sequence + 1])).toBe(0);
    expect(await retryCommands(query, [parked_commands[0].sequence])).toBe(1);
    expect(await drain()).toMatchObject({ applied: 1 });
  });

  test('invalid commands are parked with their cause, and block nothing', async () => {
    const insert = 'INSERT INTO jobcache_commands (command_id, kind, observation) VALUES (hex(randomblob(8)), ?, ?)';
    const smuggled = { schema_version: 1, url: urlOf(1), fields: { notes: { cell: { value: 'private' } } } };
    for (const json of ['{"notes": private', null, JSON.stringify(smuggled)])
      await rows(insert, 'submit_observation', json);
    await rows(insert, 'delete_everything', '{}');
    await enqueue([1, 'A']);

    expect(await drain()).toMatchObject({ applied: 1, parked: 4 });
    const causes = ['invalid_json', 'invalid_observation', 'metadata_in_payload', 'unknown_command'];
    expect(await outcomes()).toEqual([...causes.map((code) => `parked ${code}`), 'finished applied']);
    expect(await retryCommands(query)).toBe(4);
    expect(await queueStatus(query)).toMatchObject({ backlog: 4, parked: 0 });
  });

  test('a command for an ad that was taken down is finished, not parked', async () => {
    await enqueue([1, 'A']);
    await drain();
    await scratch.database.kysely.updateTable('ad_state').set({ taken_down: 1 }).execute();
    await enqueue([1, 'B']);
    expect(await drain()).toMatchObject({ taken_down: 1, parked: 0 });
  });
});

test('the commands of another D1 database are not superseded by higher sequences in this one', async () => {
  const other = await startCloudflare();
  try {
    await enqueueCaptures(other.d1, [captureOf(urlOf(1), { title: 'Other queue' })]);
    await enqueue([1, 'This queue']);
    await drain();
    expect(await drain({ query: queryBinding(other.d1) })).toMatchObject({ applied: 1 });
    expect(await titleOf(1)).toBe('Other queue');

    for (const damage of ['DELETE FROM jobcache_queue', 'DROP TABLE jobcache_queue']) {
      await other.rows(damage);
      await enqueueCaptures(other.d1, [captureOf(urlOf(2), { title: damage })]);
      await expect(drain({ query: queryBinding(other.d1) })).rejects.toMatchObject({ code: 'd1_not_migrated' });
    }
  } finally {
    await other.close();
  }
});

describe('finished commands', () => {
  test('stay until their capture is too old to be sent again', async () => {
    const now = Date.now();
    const ahead = captureOf(urlOf(1), { title: 'A' }, { captured_at: new Date(now + 86_400_000).toISOString() });
    await enqueueCaptures(d1, [ahead]);
    await drain();
    await advance(RETENTION_MS - CLAIM_MS);
    expect(await drain()).toMatchObject({ pruned: 0 });
    await advance(CLAIM_MS);
    expect(await drain()).toMatchObject({ pruned: 1 });
    expect(shareCapture(d1, ahead, now + RETENTION_MS).reason.code).toBe('capture_too_old');
  });

  test('are pruned a bounded batch at a time', async () => {
    await addFinished(PRUNE_BATCH_SIZE + 1, 0);
    const deleted = [];
    const counting = async (sql, parameters) => {
      const result = await query(sql, parameters);
      if (sql.includes('DELETE')) deleted.push(result.length);
      return result;
    };
    await drain({ query: counting });
    expect(deleted).toEqual([PRUNE_BATCH_SIZE, 1]);
  });

  test('are not scanned by an idle poll, by status or by a drain, and neither is the rest of a backlog', async () => {
    const rowsRead = async (work) => {
      let read = 0;
      await work(async (sql, params) => {
        const [{ results, meta }] = await d1.batch([{ sql, params }]);
        read += meta.rows_read;
        return results;
      });
      return read;
    };
    const costs = async (backlog) => {
      const idle = await rowsRead((query) => drain({ query }).then(() => queueStatus(query)));
      await enqueue(...Array.from({ length: backlog }, (_, ad) => [ad, `One of ${backlog}`]));
      const stopping = new AbortController();
      const oneBatch = { batchSize: 10, signal: stopping.signal, onBatch: () => stopping.abort() };
      const busy = await rowsRead((query) => drain({ query, ...oneBatch }));
      await drain();
      return { idle, busy };
    };
    await addFinished(10, Date.now() + RETENTION_MS);
    const small = await costs(20);
    await addFinished(5_000, Date.now() + RETENTION_MS);
    expect(await costs(200)).toEqual(small);
    expect(small.idle).toBeLessThan(15);
  });
});

test("a fresh import that disagrees with a device writes, queues one verification, and moves nobody's trust until that is settled", async () => {
  const [first, second] = [await addDevice(scratch.database, 'first'), await addDevice(scratch.database, 'second')];
  await first.observe(urlOf(1), { title: 'Koch' });
  const trust = () => Promise.all([first.trust(), second.trust()]);
  const before = await trust();

  await enqueue([1, 'Köchin'], [1, 'Köchin EFZ']);
  scratch.clock.now = Date.now();
  await drain();
  expect(await titleOf(1)).toBe('Köchin EFZ');
  const tasks = scratch.database.kysely.selectFrom('tasks').select('task_id').where('kind', '=', 'verify-observation');
  expect(await tasks.execute()).toHaveLength(1);
  expect(await trust()).toEqual(before);

  const lease = await second.leaseOne();
  const observation = {
    schema_version: 1,
    url: urlOf(1),
    language: 'de',
    fields: { title: { cell: { value: 'Köchin' } } },
  };
  expect(await second.submit(lease, observation)).toMatchObject({ outcome: 'verified' });
  expect(await first.trust()).toMatchObject({ verification_loss_count: 1 });
  expect((await first.trust()).trust_score).toBeLessThan(before[0].trust_score);
});
