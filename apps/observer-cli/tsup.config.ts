import { defineConfig } from 'tsup';

// Start-up is most of a command's time. So each command is a bundle of just the code that it needs, in CommonJS,
// which Node loads sooner than modules.
export default defineConfig({
  entry: ['src/main.ts', 'src/scan-thread.ts', 'src/price-list.ts', 'src/commands/*.ts'],
  external: [/^\.\/commands\//],
  format: 'cjs',
  target: 'node20',
  shims: true,
  removeNodeProtocol: false,
  // The price list is most of a megabyte, and is loaded only when there is spend to price.
  esbuildPlugins: [
    {
      name: 'price-list',
      setup: (build) =>
        build.onResolve({ filter: /^@pydantic\/genai-prices$/ }, ({ importer }) =>
          importer.endsWith('price-list.ts') ? undefined : { path: '../price-list.js', external: true },
        ),
    },
  ],
  esbuildOptions(options) {
    options.conditions = ['@jobcache/source'];
    options.supported = { 'dynamic-import': false };
  },
});
