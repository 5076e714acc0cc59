import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { addDevice, inventAds, pageOf, startCareersSite } from '@jobcache/cache-kit';
import { pruneObjects, pruneSupport } from '@jobcache/indexer';
import { createS3Store, objectKey } from '@jobcache/object-store';
import { parseObservation } from '@jobcache/observation-schema';
import { expireDisputes } from '@jobcache/submit';
import S3rver from 's3rver';
import { describe, expect, it, onTestFinished } from 'vitest';
import { crawl, HOUR, JOB_PAGE } from '../test/crawl.js';

const DAY = 24 * HOUR;
const TABLES = ['object_refs', 'evidence_objects', 'text_chunks', 'search_chunks', 'ad_annotations', 'embeddings'];

async function onePage(options = {}) {
  const kit = await crawl({ ads: inventAds(1, 20), ...options });
  const { site, rows, store, database } = kit;
  const [ad] = site.ads;
  await kit.addPages([site.pageUrl(ad)]);
  return {
    ...kit,
    ad,
    run: await kit.device(),
    pageKey: () => objectKey(Buffer.from(pageOf(ad).body)),
    kinds: async () => (await rows('object_refs', 'kind')).map(({ kind }) => kind).sort(),
    counts: async () =>
      Object.fromEntries(await Promise.all(TABLES.map(async (table) => [table, (await rows(table, 'ad_id')).length]))),
    async prune() {
      await pruneSupport(database);
      // The store's times are the machine's, not the test's.
      await pruneObjects({ ...database, now: () => Date.now() + 2 * DAY }, store);
      return (await store.list()).objects.map(({ sha256 }) => sha256);
    },
  };
}

it('keeps the page of a new ad and of a change, and sends nothing for a confirmation', async () => {
  const { run, ad, store, pageKey, counts, kinds, later, rows, statementsOf } = await onePage();
  const statements = await statementsOf(run);
  expect(JSON.stringify(statements)).not.toContain('<h1>');
  expect(await store.has(pageKey())).toBe(true);
  expect(await counts()).toMatchObject({ object_refs: 1, text_chunks: 0, search_chunks: 0, embeddings: 0 });
  expect(await rows('ad_annotations', 'kind', 'value')).toEqual([{ kind: 'salary_source', value: '"baseSalary"' }]);

  later(DAY);
  const confirming = await statementsOf(async () => expect((await run()).outcomes).toEqual({ confirmed: 1 }));
  expect(confirming.filter(({ sql }) => TABLES.some((table) => sql.includes(table)))).toEqual([]);
  expect((await store.list()).objects).toHaveLength(1);

  ad.salary = 99_000;
  later(3 * DAY);
  await run();
  expect(await kinds()).toEqual(['observation', 'raw_page', 'raw_page']);
  expect(await counts()).toMatchObject({ ad_annotations: 2 });
  const { sha256 } = (await rows('object_refs', 'kind', 'sha256')).find(({ kind }) => kind === 'observation');
  expect(parseObservation(JSON.parse(Buffer.from(await store.get(sha256))))).toMatchObject({
    observation: { fields: { salary: { cell: { value: { min: 99_000 } } } } },
  });
});

it('puts a large text into cold storage', async () => {
  const { run, ad, kinds } = await onePage();
  ad.text += `<p>${'The shaft is deep and the work is steady. '.repeat(400)}</p>`;
  await run();
  expect(await kinds()).toEqual(['extracted_text', 'raw_page']);
});

describe('an OpenAI-compatible endpoint', () => {
  async function endpoint(intercept) {
    const server = Object.assign(await startCareersSite([]), { intercept });
    onTestFinished(server.close);
    return { server, embeddings: { url: `${server.origin}/v1`, model: 'small', apiKey: 'key' } };
  }

  it('gives each chunk an embedding, and its text goes to cold storage', async () => {
    const { run, counts, rows, store } = await onePage();
    const { server, embeddings } = await endpoint(({ body }) => ({
      body: JSON.stringify({
        data: JSON.parse(body).input.map((text, index) => ({ index, embedding: [text.length, 0.1] })),
      }),
    }));
    await run({ embeddings });
    expect(server.log).toMatchObject([{ path: '/v1/embeddings', headers: { authorization: 'Bearer key' } }]);
    expect(await counts()).toMatchObject({ embeddings: 2, search_chunks: 0 });
    expect(await rows('text_chunks', 'text')).toEqual([{ text: null }, { text: null }]);
    const chunks = (await rows('object_refs', 'kind', 'sha256')).filter(({ kind }) => kind === 'chunk');
    expect(String(await Promise.all(chunks.map(({ sha256 }) => store.get(sha256))))).toContain('This is opening 0');
  });

  it('holds up no value when it fails', async () => {
    const { run, notices } = await onePage();
    const { embeddings } = await endpoint(() => ({ status: 401 }));
    expect((await run({ embeddings })).outcomes).toEqual({ new: 1 });
    expect(notices).toMatchObject([{ code: 'embedding_failed', message: expect.stringContaining('401') }]);
  });
});

describe('an upload', () => {
  it('goes straight to an S3 bucket under a presigned URL', async () => {
    const directory = join(process.env.HOME, 's3');
    const s3 = new S3rver({
      address: '127.0.0.1',
      port: 0,
      silent: true,
      directory,
      configureBuckets: [{ name: 'cold' }],
    });
    const endpoint = `http://127.0.0.1:${(await s3.run()).port}`;
    onTestFinished(() => s3.close());
    const bucket = createS3Store({
      endpoint,
      region: 'auto',
      bucket: 'cold',
      accessKeyId: 'S3RVER',
      secretAccessKey: 'S3RVER',
    });
    const { run, pageKey, kinds } = await onePage({ objects: { ...bucket, put: undefined, putGzipped: undefined } });
    await run();
    expect([await bucket.has(pageKey()), await kinds()]).toEqual([true, ['raw_page']]);
  });

  it('that fails costs the evidence and not the value', async () => {
    const { run, kinds, notices } = await onePage({
      objects: { putGzipped: () => Promise.reject(new Error('The disk is full')) },
    });
    expect((await run()).outcomes).toEqual({ new: 1 });
    expect([await kinds(), notices[0].code]).toEqual([[], 'upload_failed']);
  });

  it('in a batch is judged on its own', async () => {
    const { run, store } = await onePage();
    const { client } = run;
    const { session_id } = await client.openSession([{ name: 'job-page', version: '1' }]);
    const [{ lease_id }] = await client.lease({ session_id, max: 1 });
    const bytes = Buffer.from('page '.repeat(100));
    const item = { lease_id, sha256: objectKey(bytes), size_bytes: 500, gzip: gzipSync(bytes).toString('base64') };
    const wrongs = [{ lease_id: 'none' }, { sha256: '0'.repeat(64) }, { size_bytes: 100 }, { gzip: '?' }, {}];
    const send = (items) => client.call('POST', '/v1/objects/batch', { session_id, items });
    const { results } = await send(wrongs.map((wrong) => ({ ...item, ...wrong })));
    expect(results.map(({ status, error }) => error?.code ?? status)).toEqual([
      'unknown_lease',
      'hash_mismatch',
      'invalid_gzip',
      'invalid_gzip',
      'accepted',
    ]);
    expect([(await store.list()).objects.length, await store.get(item.sha256)]).toEqual([1, bytes]);
    await expect(send(Array(17).fill({ ...item, size_bytes: 2 ** 20 }))).rejects.toMatchObject({ path: 'items' });
  });

  it('is taken only whole, under an active lease, and within its limit', async () => {
    const { run, later, store } = await onePage();
    const { client } = run;
    const { session_id } = await client.openSession([{ name: 'job-page', version: '1' }]);
    const [{ lease_id }] = await client.lease({ session_id, max: 1 });
    const bytes = Buffer.from('page');
    const claim = { session_id, lease_id, sha256: objectKey(bytes), size_bytes: 64 * 2 ** 20 };
    const codeOf = (call) =>
      call.then(
        () => 'taken',
        ({ code }) => code,
      );
    expect(await codeOf(client.putObject(claim, Buffer.from('other')))).toBe('hash_mismatch');
    expect(await codeOf(client.putObject({ ...claim, sha256: 'page' }, bytes))).toBe('invalid_request');
    const asks = ['a', 'a', 'b'].map((digit) => () => codeOf(client.askUpload({ ...claim, sha256: digit.repeat(64) })));
    expect([await asks[0](), await asks[1](), await asks[2]()]).toEqual(['taken', 'taken', 'upload_limit']);
    later();
    expect(await codeOf(client.putObject(claim, bytes))).toBe('lease_expired');
    expect((await store.list()).objects).toEqual([]);
  });
});

describe('retention', () => {
  it('drops, after thirty days, what no current value cites', async () => {
    const { run, ad, later, prune, pageKey, counts } = await onePage();
    const pages = [];
    for (const salary of [1_000, 2_000, 3_000]) {
      Object.assign(ad, { salary, text: `<p>We are looking for a mechanic, and the pay is now ${salary} francs.</p>` });
      pages.push(pageKey());
      await run();
      later(2 * DAY);
    }
    expect(await prune()).toHaveLength(5);
    later(30 * DAY);
    // The first page is still where the title was read.
    expect(await prune()).toEqual([pages[0], pages[2]].sort());
    expect(await counts()).toMatchObject({ object_refs: 2, ad_annotations: 1 });
  });

  it('spares everything about an ad while it is in dispute', async () => {
    const { run, ad, site, later, prune, database } = await onePage();
    await run();
    ad.salary = 1;
    later(DAY);
    await run();
    later(40 * DAY);
    await run();
    await (await addDevice(database, 'liar', [JOB_PAGE])).observe(
      site.pageUrl(ad),
      { salary: null },
      { language: 'en' },
    );
    expect(await prune()).toHaveLength(3);
    later(2 * DAY);
    await expireDisputes(database);
    expect(await prune()).toHaveLength(1);
  });

  it('spares an upload whose Observation may still come', async () => {
    const { store, database, prune } = await onePage();
    const bytes = Buffer.from('page');
    await store.put({ sha256: objectKey(bytes), size: 4 }, bytes);
    await pruneObjects({ ...database, now: Date.now }, store);
    expect((await store.list()).objects).toHaveLength(1);
    expect(await prune()).toEqual([]);
  });
});
