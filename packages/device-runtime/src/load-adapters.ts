import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve as resolvePath } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Adapter } from '@jobcache/adapters';
import { adapterIdSchema } from '@jobcache/observation-schema';
import { resolve } from 'import-meta-resolve';
import * as v from 'valibot';

const adapterSchema = v.object({ ...adapterIdSchema.entries, read: v.function(), list: v.optional(v.function()) });

const inside = (folder: string): string => pathToFileURL(join(folder, '/')).href;

/** Packages are looked for from the working directory, as a device's own installation does not hold them. */
async function locate(specifier: string): Promise<string> {
  const path = resolvePath(specifier);
  if (!existsSync(path)) return resolve(specifier, inside(process.cwd()));
  if (!statSync(path).isDirectory()) return pathToFileURL(path).href;
  const { name, exports, main = 'index.js' } = JSON.parse(await readFile(join(path, 'package.json'), 'utf8'));
  return resolve(exports ? name : `./${main}`, inside(path));
}

async function load(specifier: string): Promise<Adapter[]> {
  const module = await locate(specifier)
    .then((url) => import(url))
    .catch((cause: Error) => {
      throw new Error(`The adapter package ${specifier} cannot be loaded: ${cause.message}`, { cause });
    });
  const adapters = [module.default].flat();
  if (adapters.every((adapter) => v.is(adapterSchema, adapter))) return adapters as Adapter[];
  throw new Error(
    `${specifier} must export by default an adapter, or a list of them, each with name, version and read`,
  );
}

/** The adapters that these packages, package folders or files export by default. */
export async function loadAdapters(specifiers: readonly string[]): Promise<Adapter[]> {
  return (await Promise.all(specifiers.map(load))).flat();
}
