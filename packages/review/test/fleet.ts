import { join } from 'node:path';
import { addDevice, putSource, type TestDatabase, type TestDevice, testDatabase } from '@jobcache/cache-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { createFolderStore, type ObjectStore } from '@jobcache/object-store';
import { afterEach, beforeEach } from 'vitest';

export const URL_DE = 'https://jobs.example.com/de/stellen/1';
export const URL_FR = 'https://jobs.example.com/fr/stellen/1';
export const AD = adIdFromUrl(URL_DE, 'de');

type Fleet = TestDatabase & Record<'a' | 'b' | 'c', TestDevice> & { objects: ObjectStore };

/** Before each test, an empty cache with three devices and a host that they may fetch from at once. */
export function useFleet(): Fleet {
  const fleet = {} as Fleet;
  beforeEach(async () => {
    const test = await testDatabase();
    Object.assign(fleet, test, { objects: createFolderStore(join(test.directory, 'objects')) });
    await putSource(test.database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
    for (const name of ['a', 'b', 'c'] as const) fleet[name] = await addDevice(test.database, name);
  });
  afterEach(() => fleet.close());
  return fleet;
}
