import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import {
  checkBytes,
  checkedKey,
  intact,
  isKey,
  type ObjectStore,
  pageSize,
  type StoredObject,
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

/** A new name survives a power cut only once its folder is synced. */
async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

async function makeFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  for (let made = folder; first && made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** Keeps each object at `ab/abcdef…` under a folder, which the first write creates. Processes may share it. */
export function createFolderStore(folder: string): ObjectStore {
  const root = resolve(folder);
  const incoming = join(root, INCOMING);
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
      const path = pathOf(claim.sha256);
      const temporary = join(incoming, randomUUID());
      await makeFolder(incoming);
      await makeFolder(dirname(path));
      try {
        await writeFile(temporary, bytes, { mode: 0o600, flush: true });
        await rename(temporary, path);
      } catch (error) {
        await rm(temporary, { force: true });
        throw error;
      }
      await syncFolder(dirname(path));
    },

    async get(sha256) {
      const bytes = await readFile(pathOf(sha256)).catch(absent);
      return bytes && intact(sha256, bytes);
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
