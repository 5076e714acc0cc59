import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['@jobcache/source', 'node'] } },
  test: {
    include: ['{packages,apps,tooling}/*/{src,test}/**/*.test.ts', 'migrations/src/**/*.test.ts'],
    setupFiles: ['tooling/config/temporary-home.ts'],
    // Generous, because tests start real processes; nothing here measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
