import { addDevice, importObservation, observationOf, putSource, testDatabase } from '@jobcache/cache-kit';
import { connectDatabase, decodeAdState, selectAdState, sql, TABLES } from '@jobcache/database';
import { revokeDevice } from '@jobcache/devices';
import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import { enqueueTasks, releaseLeases } from '@jobcache/tasks';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { onCommit, submitObservation } from './index.js';

const URL = 'https://jobs.example.com/de/stellen/4711?utm_source=x';
const AD = adIdFromUrl(URL, 'de');
const pay = (min) => ({ currency: 'CHF', min });
const VALUES = { title: 'Koch', description: 'Sie kochen.', salary: pay(1), listing_status: 'open' };
const SUPPORT = {
  object_refs: [{ id: 'page', kind: 'raw_page', sha256: 'ab'.repeat(32), size_bytes: 9, content_type: 'text/html' }],
  evidence_refs: [{ id: 'e', kind: 'json-ld', object_ref_id: 'page', excerpt: 'Koch' }],
  chunk_refs: [{ id: 'c', text: 'Sie kochen.' }],
  annotations: [
    { id: 'n', kind: 'salary_source', field: 'salary', value: { from: 'baseSalary' }, evidence_ref_ids: ['e'] },
  ],
  search_chunks: [{ id: 's', chunk_ref_id: 'c' }],
  embeddings: [{ id: 'v', model: 'm', vector: [0.5, -1], chunk_ref_id: 'c' }],
};
const SUPPORT_TABLES = [
  'object_refs',
  'evidence_objects',
  'text_chunks',
  'ad_annotations',
  'search_chunks',
  'embeddings',
];

let test, database, clock, a, b, chance;
beforeEach(async () => {
  chance = 0.999;
  test = await testDatabase({ random: () => chance });
  ({ database, clock } = test);
  [a, b] = [await addDevice(database, 'a'), await addDevice(database, 'b')];
  await putSource(database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
});
afterEach(() => test.close());

const rows = (table) => database.kysely.selectFrom(table).select(Object.keys(TABLES[table])).execute();
const stateOf = async (adId = AD) => decodeAdState(await selectAdState(database, [adId]).executeTakeFirstOrThrow());
const tablesWritten = (statements) =>
  [
    ...new Set(
      statements
        .filter(({ changes }) => changes > 0)
        .map(({ sql }) => /^(?:insert into|update|delete from) "?(\w+)/.exec(sql)[1]),
    ),
  ].sort();
const leaseFor = async (device, url = URL, request = {}) => {
  await enqueueTasks(database, { urls: [url], ...request });
  return device.leaseOne();
};

describe('an accepted Observation', () => {
  it('derives both ids on the server, and writes the payload with its provenance', async () => {
    const spelled = observationOf('http://WWW.jobs.example.com/stellen/4711/', VALUES, { language: 'DE-ch' });
    expect(await a.submit(await leaseFor(a), spelled)).toEqual({
      status: 'accepted',
      ad_id: AD,
      role_id: roleIdFromUrl(URL),
      outcome: 'new',
    });
    expect(await rows('ads')).toMatchObject([
      { ad_id: AD, role_id: roleIdFromUrl(URL), url: URL, language: 'de', title: '"Koch"', company: null },
    ]);
    expect((await stateOf()).fields.get('title')).toMatchObject({
      hash: hashCell('title', { value: 'Koch' }),
      provenance: { writer: a.device_id, adapter: 'job-page@1', written_at: clock.now },
    });
  });

  it('makes each language an ad of its own under one role', async () => {
    for (const language of ['de', 'fr', undefined]) await a.observe(URL, VALUES, { language });
    const ads = await rows('ads');
    expect(ads.map((ad) => ad.language).sort()).toEqual(['de', 'fr', 'und']);
    expect(new Set(ads.map((ad) => ad.role_id)).size).toBe(1);
  });

  it('leaves an omitted field alone, and stores a cleared one', async () => {
    await a.observe(URL, VALUES);
    await a.observe(URL, { salary: null });
    expect(await rows('ads')).toMatchObject([{ title: '"Koch"', salary: '{"cleared":true}' }]);
  });

  it("gives a closure its lease's language", async () => {
    await a.observe(URL, VALUES);
    expect(await a.observe(URL, { listing_status: 'closed' }, { language: undefined })).toMatchObject({ ad_id: AD });
  });

  it("clamps a device's time to its lease and an import's to its command, and keeps a replay's", async () => {
    const writtenAt = async (key) => (await stateOf()).fields.get(key).provenance.written_at;
    const leased = clock.now;
    const lease = await leaseFor(a);
    clock.advance(MINUTE);
    const early = observationOf(URL, { title: 'Koch', company: 'Muster' }, { observed_at: '2020-01-01T00:00:00Z' });
    early.fields.company.observed_at = '2090-01-01T00:00:00Z';
    await a.submit(lease, early);
    await importObservation(
      database,
      1,
      observationOf(URL, { department: 'Küche' }, { observed_at: '2090-01-01T00:00:00Z' }),
      leased + 5,
    );
    await b.submit(
      await leaseFor(b, URL, { device_id: b.device_id }),
      observationOf(URL, { workplace: 'onsite' }, { observed_at: '2020-01-01T00:00:00Z' }),
    );
    expect(await Promise.all(['title', 'company', 'department', 'workplace'].map(writtenAt))).toEqual([
      leased,
      clock.now,
      leased + 5,
      Date.UTC(2020, 0),
    ]);
  });

  it('writes a value observed before the one it replaces, and makes the refresh due at once', async () => {
    await a.observe(URL, VALUES);
    expect(await a.lease()).toEqual([]);
    await importObservation(database, 1, observationOf(URL, { title: 'Wirt' }), clock.now - DAY);
    expect(await rows('ads')).toMatchObject([{ title: '"Wirt"' }]);
    expect(await a.lease(5)).toMatchObject([{ kind: 'observe', url: URL }]);
  });
});

describe('a confirmation', () => {
  it('reads no payload, and writes only its task, its state and its device', async () => {
    await a.observe(URL, VALUES);
    const lease = await leaseFor(b);
    const statements = await test.statementsOf(() => b.submit(lease, observationOf(URL, VALUES)));
    expect(tablesWritten(statements)).toEqual(['ad_state', 'devices', 'tasks']);
    expect(statements.map(({ sql }) => sql).join()).not.toMatch(
      new RegExp(`\\b(ads|role_payloads|${SUPPORT_TABLES.join('|')})\\b`),
    );
  });

  it('writes no support row that is there already', async () => {
    await a.observe(URL, VALUES, SUPPORT);
    const lease = await leaseFor(a);
    clock.advance(1);
    expect(tablesWritten(await test.statementsOf(() => a.submit(lease, observationOf(URL, VALUES, SUPPORT))))).toEqual([
      'ad_state',
      'devices',
      'tasks',
    ]);
  });

  it("raises trust once, and only for somebody else's value that nobody is changing", async () => {
    await a.observe(URL, VALUES);
    await a.observe(URL, VALUES);
    await b.observe(URL, { ...VALUES, company: 'Muster AG' });
    expect([await a.trust(), await b.trust()]).toMatchObject([{ trust_score: 0.5 }, { trust_score: 0.5 }]);
    await a.observe(URL, VALUES);
    await b.observe(URL, VALUES);
    await b.observe(URL, VALUES);
    expect(await b.trust()).toMatchObject({ trust_score: 0.51, success_count: 1 });
  });

  it('leaves the due time that its lease planned, while a change brings it nearer', async () => {
    const dueIn = async () => ((await rows('tasks'))[0].due_at - clock.now) / HOUR;
    await a.observe(URL, VALUES);
    expect(await dueIn()).toBe(12);
    const lease = await leaseFor(a);
    const planned = await dueIn();
    await a.submit(lease, observationOf(URL, VALUES));
    expect(await dueIn()).toBe(planned);
    await a.observe(URL, { title: 'Wirt' });
    expect(await dueIn()).toBeLessThan(planned);
    clock.advance((await dueIn()) * HOUR);
    expect(await a.lease()).toHaveLength(1);
  });
});

describe('a batch', () => {
  it('takes as many statements for 200 Observations as for 2', async () => {
    const countFor = async (size, round) => {
      await enqueueTasks(database, {
        urls: Array.from({ length: size }, (_, index) => `https://jobs.example.com/${size}/${index}`),
      });
      const device = round === 0 ? a : b;
      const leases = await device.lease(size);
      const submitAll = () =>
        Promise.all(
          leases.map((lease) =>
            device.submit(
              lease,
              observationOf(lease.url, { ...VALUES, salary: pay(1 + round * (lease.url.at(-1) % 2)) }, SUPPORT),
            ),
          ),
        );
      clock.advance(1);
      return (await test.statementsOf(submitAll)).length;
    };
    const first = [await countFor(2, 0), await countFor(200, 0)];
    expect(first[1]).toBe(first[0]);
    const second = [await countFor(2, 1), await countFor(200, 1)];
    // CockroachDB's dialect reads the history of 64 changed ads in a statement.
    expect(second[1]).toBe(second[0] + (database.seam.ddl.engine === 'cockroach' ? 1 : 0));
    expect(await rows('disputes')).toHaveLength(101);
  });

  it('spares the neighbours of an Observation that the database itself refuses', async () => {
    await sql`create unique index if not exists one_title on ads (title)`.execute(database.kysely);
    const results = await Promise.allSettled(
      ['A', 'B', 'A', 'C'].map((title, index) =>
        importObservation(database, 1, observationOf(`${URL}&id=${index}`, { title })),
      ),
    );
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
    expect(await rows('ad_state')).toHaveLength(3);
  });

  it('refuses calls beyond its bound instead of queueing them', async () => {
    const results = await Promise.all(Array.from({ length: 20_001 }, () => importObservation(database, 1, null)));
    expect(results.slice(-2).map(({ error }) => error.code)).toEqual(['invalid_observation', 'overloaded']);
  });

  it('loses nothing when two brokers create the same ads at once', async () => {
    const other = await connectDatabase(test.url, { now: database.now });
    const urls = Array.from({ length: 50 }, (_, index) => `${URL}&id=${index}`);
    const send = (handle, queue, values) =>
      urls.map((url) =>
        submitObservation(handle, {
          provenance: { kind: 'command', queue, sequence: 1, created_at: clock.now },
          observation: observationOf(url, values),
        }),
      );
    await Promise.all([
      ...send(database, 'one', { title: 'Koch' }),
      ...send(other, 'two', { company: 'Muster' }),
    ]).finally(other.close);
    for (const url of urls)
      expect([...(await stateOf(adIdFromUrl(url, 'de'))).fields.keys()]).toEqual(['title', 'company']);
  });
});

it('accepts what has committed, and tells the other listeners, when a listener throws', async () => {
  const [heard, logged] = [[], vi.spyOn(console, 'error').mockImplementation(() => {})];
  onCommit(database, () => {
    throw new Error('a faulty listener');
  });
  onCommit(database, (results) => heard.push(...results));
  const result = await a.observe(URL, VALUES);
  expect([result.status, heard, logged.mock.calls.length]).toEqual(['accepted', [result], 1]);
  logged.mockRestore();
});

describe('a repeat', () => {
  it('gets the first result and writes nothing, even once the task is leased again', async () => {
    const heard = [];
    onCommit(database, (results) => heard.push(...results));
    const lease = await leaseFor(a);
    const first = await a.submit(lease, observationOf(URL, VALUES));
    clock.advance(29 * MINUTE);
    await b.observe(URL, VALUES);
    await leaseFor(b);
    const statements = await test.statementsOf(async () =>
      expect(await a.submit(lease, observationOf(URL, VALUES))).toEqual(first),
    );
    expect(tablesWritten(statements)).toEqual([]);
    expect(heard).toHaveLength(2);
    expect(await a.submit(lease, observationOf(URL, { title: 'Wirt' }))).toMatchObject({
      error: { code: 'lease_closed' },
    });
  });

  it('of a command writes nothing, and an older command is superseded', async () => {
    await importObservation(database, 7, observationOf(URL, VALUES));
    const statements = await test.statementsOf(async () => {
      expect(await importObservation(database, 7, observationOf(URL, VALUES))).toMatchObject({ outcome: 'repeated' });
      expect(await importObservation(database, 6, observationOf(URL, { title: 'Wirt' }))).toMatchObject({
        error: { code: 'command_superseded' },
      });
    });
    expect(tablesWritten(statements)).toEqual([]);
  });
});

describe('a refusal has a code and a path, and changes no ad', () => {
  const good = () => observationOf(URL, VALUES);
  const withField = (key, field) => ({ ...good(), fields: { ...good().fields, [key]: field } });
  afterEach(async () => expect([...(await rows('ads')), ...(await rows('ad_state'))]).toEqual([]));

  it.each([
    ['unknown_payload_key', 'fields.perks', 0.475, withField('perks', { cell: { value: 'x' } })],
    ['unknown_payload_key', 'fields.constructor', 0.475, withField('constructor', { cell: { value: 'x' } })],
    ['metadata_in_payload', 'fields.status_id', 0.35, withField('status_id', { cell: { value: 'x' } })],
    ['metadata_in_payload', 'status_id', 0.35, { ...good(), status_id: 3 }],
    [
      'metadata_in_payload',
      'fields.locations.cell.value.0.statusId',
      0.35,
      withField('locations', { cell: { value: [{ city: 'Bern', statusId: 1 }] } }),
    ],
    [
      'metadata_in_payload',
      'fields.title.cell.value.a.lease_id',
      0.35,
      withField('title', { cell: { value: { a: { lease_id: 1 } } } }),
    ],
    [
      'metadata_in_payload',
      'annotations.0.value.0.workspace_id',
      0.35,
      { ...good(), annotations: [{ id: 'n', kind: 'k', value: [{ workspace_id: 1 }] }] },
    ],
    ['invalid_value', 'fields.title.cell.value', 0.475, withField('title', { cell: { value: '' } })],
    ['invalid_value', 'fields.title.cell.value', 0.475, withField('title', { cell: { value: null } })],
    ['invalid_observation', 'fields.title.cell', 0.475, withField('title', { cell: { value: 'Koch', cleared: true } })],
    [
      'hash_mismatch',
      'fields.title.cell.value_hash',
      0.35,
      withField('title', { cell: { value: 'Koch', value_hash: '0'.repeat(64) } }),
    ],
    [
      'dangling_reference',
      'fields.title.evidence_ref_ids.0',
      0.475,
      withField('title', { cell: { value: 'Koch' }, evidence_ref_ids: ['e'] }),
    ],
    ['dangling_reference', 'embeddings.0.chunk_ref_id', 0.475, { ...good(), embeddings: SUPPORT.embeddings }],
    [
      'duplicate_reference',
      'chunk_refs.1.id',
      0.475,
      { ...good(), chunk_refs: [...SUPPORT.chunk_refs, ...SUPPORT.chunk_refs] },
    ],
    ['unsupported_schema_version', 'schema_version', 0.475, { ...good(), schema_version: 2 }],
    ['lease_url_mismatch', 'url', 0.35, { ...good(), url: `${URL}&id=2` }],
    ['adapter_mismatch', 'adapter', 0.35, { ...good(), adapter: { name: 'lever', version: '1' } }],
    [
      'observation_too_large',
      'fields.description.cell.value',
      0.5,
      withField('description', { cell: { value: 'x'.repeat(200_001) } }),
    ],
  ])('%s at %s, which leaves a score of %d and the lease open', async (code, path, trust_score, observation) => {
    const lease = await leaseFor(a);
    const results = await Promise.all([a.submit(lease, observation), a.submit(lease, observation)]);
    expect(results).toMatchObject([{ status: 'refused', error: { code, path } }, { status: 'refused' }]);
    expect(await a.trust()).toMatchObject({ trust_score });
    expect(await rows('tasks')).toMatchObject([{ lease_device: a.device_id }]);
  });

  it.each([
    ['lease_expired', 'lease_id', async () => clock.advance(2 * MINUTE)],
    ['lease_closed', 'lease_id', ({ lease_id }) => releaseLeases(database, { ...a, lease_ids: [lease_id] })],
    ['device_revoked', 'device_id', () => revokeDevice(database, a.device_id)],
    [
      'adapter_not_allowed',
      'adapter',
      () => putSource(database, { name: 'example', hosts: [], adapters: [{ name: 'job-page', versions: ['2'] }] }),
    ],
    [
      'observation_too_large',
      'observation',
      () => putSource(database, { name: 'example', hosts: [], max_observation_bytes: 20 }),
    ],
  ])('%s at %s, which is no violation', async (code, path, spoil) => {
    const lease = await leaseFor(a);
    await spoil(lease);
    expect(await a.submit(lease, good())).toMatchObject({ error: { code, path } });
    expect(await a.trust()).toMatchObject({ trust_score: 0.5 });
  });

  it("for another device's lease, another session's, and one that never was", async () => {
    const lease = await leaseFor(a);
    const codeOf = async (holder, lease_id) =>
      (await submitObservation(database, { provenance: { ...holder, kind: 'lease', lease_id }, observation: good() }))
        .error.code;
    expect(await codeOf(b, lease.lease_id)).toBe('lease_not_yours');
    expect(await codeOf({ ...a, session_id: b.session_id }, lease.lease_id)).toBe('session_mismatch');
    expect(await codeOf(a, 'nonsense')).toBe('unknown_lease');
    expect(await b.trust()).toMatchObject({ trust_score: 0.35 });
  });
});

describe('support records', () => {
  it('go to their six tables, linked by stored keys and tied to the values that they explain', async () => {
    const observation = observationOf(URL, VALUES, SUPPORT);
    observation.fields.title.evidence_ref_ids = ['e'];
    await a.submit(await leaseFor(a), observation);
    const [[object], [evidence], [chunk], [annotation], [search], [embedding]] = await Promise.all(
      SUPPORT_TABLES.map(rows),
    );
    expect(evidence).toMatchObject({
      object_key: object.record_key,
      cites: JSON.stringify({ title: hashCell('title', { value: 'Koch' }).slice(0, 16) }),
    });
    expect(annotation).toMatchObject({
      evidence_keys: JSON.stringify([evidence.record_key]),
      value_hash: hashCell('salary', { value: pay(1) }),
    });
    expect(search).toMatchObject({ text: 'Sie kochen.', chunk_key: chunk.record_key, field: 'description' });
    expect([embedding.chunk_key, embedding.vector.readFloatLE(4)]).toEqual([chunk.record_key, -1]);
  });

  it("never replace another sender's, and share what the server can check", async () => {
    await a.observe(URL, VALUES, SUPPORT);
    await b.observe(URL, VALUES, SUPPORT);
    expect((await Promise.all(SUPPORT_TABLES.map(rows))).map(({ length }) => length)).toEqual([2, 2, 1, 2, 1, 2]);
  });
});

describe('ad_propagation', () => {
  const role = async () => (await rows('role_payloads')).find(({ origin }) => origin === 'ad_propagation');

  it('passes up language-neutral cells only', async () => {
    await a.observe(URL, { ...VALUES, workplace: 'remote' });
    expect(await role()).toMatchObject({
      salary: JSON.stringify(pay(1)),
      salary_ad_id: AD,
      workplace: '"remote"',
      title: null,
      description: null,
    });
  });

  it('clears only what the clearing ad passed up, and never touches the reducer', async () => {
    const reduced = {
      role_id: roleIdFromUrl(URL),
      origin: 'reducer',
      updated_at: 1,
      salary: JSON.stringify(pay(9)),
      salary_ad_id: AD,
    };
    await database.kysely.insertInto('role_payloads').values(reduced).execute();
    await a.observe(URL, VALUES);
    await a.observe(URL, { salary: null }, { language: 'fr' });
    expect(await role()).toMatchObject({ salary: JSON.stringify(pay(1)) });
    await a.observe(URL, { salary: null });
    expect(await role()).toMatchObject({ salary: null });
    expect(await rows('role_payloads')).toContainEqual(expect.objectContaining(reduced));
  });
});

describe('a spot check', () => {
  it("makes a write due for another device, by the writer's score", async () => {
    chance = 0.49;
    await a.observe(URL, VALUES);
    expect(await a.lease()).toEqual([]);
    expect(await b.lease()).toMatchObject([{ kind: 'observe', url: URL }]);
    chance = 0.51;
    await a.observe(`${URL}&id=2`, VALUES);
    expect(await b.lease()).toEqual([]);
  });

  it('is not queued without another live device', async () => {
    chance = 0;
    clock.advance(HOUR);
    await a.observe(URL, VALUES);
    expect(await b.lease()).toEqual([]);
  });
});
