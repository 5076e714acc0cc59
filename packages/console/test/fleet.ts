import { addDevice } from '@jobcache/cache-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { putSource } from '@jobcache/sources';
import { afterEach, beforeEach } from 'vitest';
import { type TestBroker, testBroker } from './broker.js';

export const URL_DE = 'https://jobs.example.com/de/stellen/1';
export const URL_FR = 'https://jobs.example.com/fr/stellen/1';
export const AD = adIdFromUrl(URL_DE, 'de');

type Device = Awaited<ReturnType<typeof addDevice>>;

/** Before each test, a new broker with three devices and a host that they may fetch from at once. */
export function useFleet(): TestBroker & { a: Device; b: Device; c: Device } {
  const fleet = {} as ReturnType<typeof useFleet>;
  beforeEach(async () => {
    Object.assign(fleet, await testBroker());
    await putSource(fleet.database, { name: 'example', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
    for (const name of ['a', 'b', 'c'] as const) fleet[name] = await addDevice(fleet.database, name);
  });
  afterEach(() => fleet.close());
  return fleet;
}
