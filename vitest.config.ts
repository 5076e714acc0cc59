import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The kits depend on the packages whose tests use them. Declared in their manifests, they would make a cycle.
  resolve: {
    alias: {
      '@jobcache/cache-kit/broker': fileURLToPath(new URL('tooling/testing/cache/src/broker.ts', import.meta.url)),
      '@jobcache/cache-kit': fileURLToPath(new URL('tooling/testing/cache/src/index.ts', import.meta.url)),
      '@jobcache/d1-kit': fileURLToPath(new URL('tooling/testing/d1/src/index.ts', import.meta.url)),
    },
  },
  ssr: { resolve: { conditions: ['@jobcache/source', 'node'] } },
  test: {
    include: ['{packages,apps,examples,tooling}/**/*.test.ts', 'migrations/src/**/*.test.ts'],
    setupFiles: ['tooling/repo/config/temporary-home.ts'],
    // The default leaves one core free, which halves the pace on two.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Generous, because tests start real processes; nothing here measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
