import { defineConfig } from 'tsup';

/** Shared by every package, which names its own entry points in its build script. */
export default defineConfig({
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  external: [/^#/],
});
