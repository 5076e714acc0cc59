// Runs the tests that touch JobCache's database on a temporary PostgreSQL, or on the server in
// JOBCACHE_TEST_DATABASE_URL: `pnpm test:postgres [vitest filters]`.
import { spawnSync } from 'node:child_process';
import { startPostgres } from './postgres-server.js';

const WITHOUT_DATABASE =
  'observer,observer-*,native-logs,herdr-client,owner-view,adapters,identity,object-store,payload-vocabulary';

const isolation = process.env.JOBCACHE_TEST_ISOLATION ?? 'serializable';
// The tests that crash a server start their own, with fsync on.
const postgres = process.env.JOBCACHE_TEST_DATABASE_URL
  ? undefined
  : await startPostgres({ default_transaction_isolation: isolation, max_connections: '200', fsync: 'off' });
try {
  const { status } = spawnSync(
    'vitest',
    ['run', '--exclude', `{*,tooling/testing}/{${WITHOUT_DATABASE}}/**`, ...process.argv.slice(2)],
    {
      stdio: 'inherit',
      env: { ...process.env, ...(postgres && { JOBCACHE_TEST_DATABASE_URL: postgres.url }) },
    },
  );
  process.exitCode = status ?? 1;
} finally {
  await postgres?.stop();
}
