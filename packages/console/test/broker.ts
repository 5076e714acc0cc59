import { join } from 'node:path';
import { ADMIN_TOKEN, testDatabase } from '@jobcache/cache-kit';
import { createBroker } from '@jobcache/cache-kit/broker';
import { createFolderStore } from '@jobcache/object-store';

/** A broker with an empty database and object store, not yet listening. */
export async function testBroker(options: Partial<Parameters<typeof createBroker>[0]> = {}) {
  const test = await testDatabase();
  const objects = createFolderStore(join(test.directory, 'objects'));
  const app = await createBroker({ database: test.database, objects, adminToken: ADMIN_TOKEN, ...options });
  return { ...test, objects, app, close: () => app.close().then(test.close) };
}
export type TestBroker = Awaited<ReturnType<typeof testBroker>>;
