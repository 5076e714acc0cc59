import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { DurableFiles } from './durable-files.js';
import {
  checkBytes,
  checkedKey,
  intact,
  isKey,
  MAX_OBJECT_SIZE,
  type ObjectStore,
  objectKey,
  pageSize,
  type StoredObject,
  unzipped,
} from './object-store.js';

const SHARD_LENGTH = 2;
const SHARD = /^[0-9a-f]{2}$/;
const INCOMING = 'incoming';
/** No write takes this long, so an older incoming file was left by a crash. */
const ABANDONED_AFTER_MS = 3_600_000;

function absent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

async function namesIn(folder: string): Promise<string[]> {
  return ((await readdir(folder).catch(absent)) ?? []).sort();
}

const shorter = (bytes: Uint8Array, gzipped: Uint8Array): Uint8Array =>
  gzipped.length < bytes.length ? gzipped : bytes;

/**
 * Keeps each object at `ab/abcdef…` under a folder, which the first write creates, as gzip if that is shorter.
 * Processes may share it.
 */
export function createFolderStore(folder: string): ObjectStore {
  const root = resolve(folder);
  const incoming = join(root, INCOMING);
  const files = new DurableFiles(incoming);
  const pathOf = (sha256: string): string => join(root, checkedKey(sha256).slice(0, SHARD_LENGTH), sha256);

  async function describe(sha256: string): Promise<StoredObject | undefined> {
    const stats = await stat(pathOf(sha256)).catch(absent);
    return stats && { sha256, size: stats.size, storedAtMs: Math.floor(stats.mtimeMs) };
  }

  async function removeAbandoned(): Promise<void> {
    for (const name of await namesIn(incoming)) {
      const stats = await stat(join(incoming, name)).catch(absent);
      if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(join(incoming, name), { force: true });
    }
  }

  return {
    async put(claim, bytes) {
      checkBytes(claim, bytes);
      await files.write(pathOf(claim.sha256), shorter(bytes, await promisify(gzip)(bytes)));
    },

    async putGzipped(claim, gzipped) {
      const bytes = unzipped(claim, gzipped);
      checkBytes(claim, bytes);
      // Not awaited here, so that the unpacked bytes are let go while the write waits.
      return files.write(pathOf(claim.sha256), shorter(bytes, gzipped));
    },

    async get(sha256) {
      const stored = await readFile(pathOf(sha256)).catch(absent);
      // The key tells the two forms apart, also for an object that is itself a gzip file.
      if (!stored || objectKey(stored) === sha256) return stored;
      return intact(sha256, await promisify(gunzip)(stored, { maxOutputLength: MAX_OBJECT_SIZE }).catch(() => stored));
    },

    has: async (sha256) => (await describe(sha256)) !== undefined,

    delete: async (sha256) => rm(pathOf(sha256), { force: true }),

    async list({ after = '', limit } = {}) {
      // Retention starts each pass here, which makes it the moment to tidy.
      if (!after) await removeAbandoned();
      const size = pageSize(limit);
      let keys: string[] = [];
      for (const shard of await namesIn(root)) {
        if (keys.length > size) break;
        if (!SHARD.test(shard) || shard < after.slice(0, SHARD_LENGTH)) continue;
        keys = keys.concat((await namesIn(join(root, shard))).filter((name) => isKey(name) && name > after));
      }
      const objects = (await Promise.all(keys.slice(0, size).map(describe))).filter((object) => object !== undefined);
      return keys.length > size ? { objects, next: keys[size - 1] } : { objects };
    },
  };
}
