import { gunzipSync, gzipSync } from 'node:zlib';
import type { ObjectStore } from '@jobcache/object-store';

const PAGE_LENGTH = 1_000;

/** A store whose objects age by simulated time. A folder's would go by the dates of their files. */
export function memoryStore(now: () => number): ObjectStore & { size(): { objects: number; bytes: number } } {
  const objects = new Map<string, { bytes: Uint8Array; storedAtMs: number }>();
  return {
    put: async ({ sha256 }, bytes) => void objects.set(sha256, { bytes: gzipSync(bytes), storedAtMs: now() }),
    putGzipped: async ({ sha256 }, bytes) => void objects.set(sha256, { bytes, storedAtMs: now() }),
    async get(sha256) {
      const bytes = objects.get(sha256)?.bytes;
      return bytes && gunzipSync(bytes);
    },
    has: async (sha256) => objects.has(sha256),
    delete: async (sha256) => void objects.delete(sha256),
    async list({ after = '', limit = PAGE_LENGTH } = {}) {
      const later = [...objects].filter(([key]) => key > after).sort(([a], [b]) => (a < b ? -1 : 1));
      const page = later
        .slice(0, limit)
        .map(([sha256, { bytes, storedAtMs }]) => ({ sha256, size: bytes.length, storedAtMs }));
      return { objects: page, next: later.length > limit ? page.at(-1)?.sha256 : undefined };
    },
    size: () => ({
      objects: objects.size,
      bytes: [...objects.values()].reduce((sum, { bytes }) => sum + bytes.length, 0),
    }),
  };
}
