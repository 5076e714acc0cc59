import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The kits depend on the packages whose tests use them. Declared in their manifests, they would make a cycle.
  resolve: {
    alias: {
      '@jobcache/cache-kit': fileURLToPath(new URL('tooling/cache-kit/src/index.ts', import.meta.url)),
      '@jobcache/d1-kit': fileURLToPath(new URL('tooling/d1-kit/src/index.ts', import.meta.url)),
    },
  },
  ssr: { resolve: { conditions: ['@jobcache/source', 'node'] } },
  test: {
    include: ['{packages,apps,tooling}/*/{src,test}/**/*.test.ts', 'migrations/src/**/*.test.ts'],
    setupFiles: ['tooling/config/temporary-home.ts'],
    // Generous, because tests start real processes; nothing here measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
