import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import S3rver from 's3rver';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { MAX_OBJECT_SIZE, objectKey, objectStoreFromEnvironment } from './index.js';

const scratch = mkdtempSync(join(tmpdir(), 'object-store-'));
const s3rver = new S3rver({
  address: '127.0.0.1',
  port: 0,
  silent: true,
  directory: scratch,
  configureBuckets: [{ name: 'jobcache-test' }],
});
/** A server that checks signatures and checksums, with a bucket `jobcache-test`. */
const strictEndpoint = process.env.JOBCACHE_TEST_S3_ENDPOINT;
let endpoint = strictEndpoint;

beforeAll(async () => {
  const { port } = await s3rver.run();
  endpoint ??= `http://127.0.0.1:${port}`;
});
afterAll(async () => {
  await s3rver.close();
  rmSync(scratch, { recursive: true });
});

const folderStore = (folder = join(scratch, randomUUID())) => objectStoreFromEnvironment({ JOBCACHE_DATA_DIR: folder });
const s3Store = (settings = {}) =>
  objectStoreFromEnvironment({
    JOBCACHE_OBJECT_STORE: `s3://jobcache-test/cold pages/${randomUUID()}`,
    JOBCACHE_S3_ENDPOINT: endpoint,
    JOBCACHE_S3_ACCESS_KEY_ID: process.env.JOBCACHE_TEST_S3_ACCESS_KEY_ID ?? 'S3RVER',
    JOBCACHE_S3_SECRET_ACCESS_KEY: process.env.JOBCACHE_TEST_S3_SECRET_ACCESS_KEY ?? 'S3RVER',
    ...settings,
  });

function object(text) {
  const bytes = Buffer.from(text);
  return { bytes, sha256: objectKey(bytes), size: bytes.length };
}
const page = object('<h1>Köchin</h1>');

describe.each([
  ['a folder', folderStore],
  ['S3', s3Store],
])('a store in %s', (_name, open) => {
  it.each([page, object('')])('keeps an object of $size bytes until it is deleted', async ({ bytes, ...claim }) => {
    const store = open();
    expect(await store.get(claim.sha256)).toBeUndefined();
    await store.put(claim, bytes);
    await store.put(claim, bytes);
    expect(await store.has(claim.sha256)).toBe(true);
    expect(await store.get(claim.sha256)).toEqual(bytes);
    await store.delete(claim.sha256);
    await store.delete(claim.sha256);
    expect(await store.has(claim.sha256)).toBe(false);
  });

  it.each([
    [{ sha256: '0'.repeat(64) }, 'hash_mismatch'],
    [{ size: 1 }, 'size_mismatch'],
    [{ size: MAX_OBJECT_SIZE + 1 }, 'invalid_size'],
    [{ sha256: '../page' }, 'invalid_key'],
  ])('stores nothing under the claim %j', async (wrong, code) => {
    const store = open();
    await expect(store.put({ ...page, ...wrong }, page.bytes)).rejects.toMatchObject({ code });
    expect(await store.list()).toEqual({ objects: [] });
  });

  it('takes bytes as gzip, and gives back a gzip file as it was put', async () => {
    const store = open();
    const [long, packed] = [object('page '.repeat(1_000)), object(gzipSync(page.bytes))];
    await store.putGzipped(long, gzipSync(long.bytes));
    await store.put(packed, packed.bytes);
    expect([await store.get(long.sha256), await store.get(packed.sha256)]).toEqual([long.bytes, packed.bytes]);
    await expect(store.putGzipped(page, gzipSync(long.bytes))).rejects.toMatchObject({ code: 'invalid_gzip' });
  });

  it.each(['get', 'has', 'delete'])('refuses to %s a path', async (method) => {
    await expect(open()[method]('../page')).rejects.toMatchObject({ code: 'invalid_key' });
  });

  it('lists each object once, with its age, while they are being deleted', async () => {
    const store = open();
    const objects = Array.from({ length: 11 }, (_, index) => object(`page ${index}`));
    for (const each of objects) await store.put(each, each.bytes);
    const seen = [];
    let after: string | undefined;
    do {
      const listed = await store.list({ after, limit: 4 });
      expect(listed.objects.length).toBeLessThanOrEqual(4);
      for (const { sha256 } of listed.objects) await store.delete(sha256);
      seen.push(...listed.objects);
      after = listed.next;
    } while (after);
    expect(seen.map(({ sha256, size }) => [sha256, size])).toEqual(
      objects.map(({ sha256, size }) => [sha256, size]).sort(),
    );
    for (const { storedAtMs } of seen) expect(Math.abs(Date.now() - storedAtMs)).toBeLessThan(600_000);
  });
});

describe('a folder', () => {
  it('opens an object that was stored uncompressed, and compresses what it is given', async () => {
    const folder = join(scratch, randomUUID());
    const [store, long] = [folderStore(folder), object('page '.repeat(1_000))];
    const shard = join(folder, 'objects', long.sha256.slice(0, 2));
    mkdirSync(shard, { recursive: true });
    writeFileSync(join(shard, long.sha256), long.bytes);
    expect(await store.get(long.sha256)).toEqual(long.bytes);
    await store.put(long, long.bytes);
    expect((await store.list()).objects[0].size).toBeLessThan(100);
    rmSync(folder, { recursive: true });
    await store.put(long, long.bytes);
    expect(await store.get(long.sha256)).toEqual(long.bytes);
  });

  it('takes racing writes, notices damage and is mended by the next write', async () => {
    const folder = join(scratch, randomUUID());
    const store = folderStore(folder);
    await Promise.all(Array.from({ length: 8 }, () => store.put(page, page.bytes)));
    writeFileSync(join(folder, 'objects', page.sha256.slice(0, 2), page.sha256), 'damaged');
    await expect(store.get(page.sha256)).rejects.toMatchObject({ code: 'corrupt_object' });
    await store.put(page, page.bytes);
    expect(await store.get(page.sha256)).toEqual(page.bytes);
    expect(store.presignUpload).toBeUndefined();
  });

  it('removes what a crashed write left, and spares a write in progress', async () => {
    const folder = join(scratch, randomUUID());
    const incoming = join(folder, 'objects', 'incoming');
    await folderStore(folder).put(page, page.bytes);
    for (const name of ['crashed', 'writing']) writeFileSync(join(incoming, name), 'half');
    utimesSync(join(incoming, 'crashed'), 0, 0);
    expect((await folderStore(folder).list()).objects).toHaveLength(1);
    expect(readdirSync(incoming)).toEqual(['writing']);
  });
});

describe('S3', () => {
  it('takes an upload whose checksum and length are signed headers', async () => {
    const store = s3Store();
    const { url, ...request } = await store.presignUpload(page);
    expect(new URL(url).searchParams.get('X-Amz-SignedHeaders')).toBe('content-length;host;x-amz-checksum-sha256');
    expect(new URL(url).searchParams.get('X-Amz-Expires')).toBe('600');
    expect((await fetch(url, { ...request, body: page.bytes })).status).toBe(200);
    expect(await store.get(page.sha256)).toEqual(page.bytes);
  });

  it('sends many packed objects a few at a time', async () => {
    const [store, send] = [s3Store(), fetch];
    let [sending, most] = [0, 0];
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementation((...request) => {
      most = Math.max(most, ++sending);
      return send(...request).finally(() => sending--);
    });
    const pages = Array.from({ length: 60 }, (_, index) => object(`<h1>${index}</h1>`));
    await Promise.all(pages.map(({ bytes, ...claim }) => store.putGzipped(claim, gzipSync(bytes))));
    spy.mockRestore();
    expect(most).toBeLessThanOrEqual(16);
    expect((await store.list()).objects).toHaveLength(60);
  });

  it('never gives out other bytes that were sent to a presigned URL', async () => {
    const store = s3Store();
    const { url, ...request } = await store.presignUpload(page);
    const { status } = await fetch(url, { ...request, body: Buffer.alloc(page.size) });
    expect(status).toBe(strictEndpoint ? 400 : 200);
    expect(await store.get(page.sha256).catch(({ code }) => code)).toBe(strictEndpoint ? undefined : 'corrupt_object');
  });

  it('does not take an absent bucket for an absent object', async () => {
    await expect(s3Store({ JOBCACHE_OBJECT_STORE: 's3://absent' }).get(page.sha256)).rejects.toThrow(
      '404 NoSuchBucket',
    );
  });

  it.each([
    [{ JOBCACHE_S3_ENDPOINT: 'https://account.r2.cloudflarestorage.com' }, /^https:\/\/account\.r2\..*%2Fauto%2Fs3/],
    [{ JOBCACHE_S3_ENDPOINT: '', JOBCACHE_S3_REGION: 'eu-central-2' }, /^https:\/\/s3\.eu-central-2\.amazonaws\.com\//],
  ])('signs for the host and region of %j', async (settings, url) => {
    expect((await s3Store(settings).presignUpload(page)).url).toMatch(url);
  });

  it.each([
    ['JOBCACHE_OBJECT_STORE', 'gs://bucket'],
    ['JOBCACHE_S3_ENDPOINT', 'localhost:9000'],
    ['JOBCACHE_S3_SECRET_ACCESS_KEY', ' '],
  ])('names %s when it is wrong', (name, value) => {
    expect(() => s3Store({ [name]: value })).toThrow(name);
  });
});
