// Installs the project in empty folders outside the checkout, in each of the ways that a user can, and uses it there.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { type Packed, packAll } from './packages.js';
import { run } from './run.js';
import { tryPrograms } from './try-programs.js';

const BROKER_DEPENDENCIES = ['fastify', 'kysely', 'pg', '@jobcache/database'];

const scratch = mkdtempSync(join(tmpdir(), 'installs-'));

function install(name: string, args: readonly string[]): string {
  console.log(`Installing ${name}`);
  const folder = join(scratch, name.replaceAll(' ', '-'));
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  run(folder, ['npm', 'install', ...args]);
  return folder;
}

function importEveryLibrary(folder: string, packed: readonly Packed[]): void {
  const entries = packed.flatMap((pack) => pack.entries);
  const lines = entries.map(
    (entry, index) => `import * as entry${index} from '${entry}';\nconsole.log(Object.keys(entry${index}).length);`,
  );
  writeFileSync(join(folder, 'consumer.ts'), lines.join('\n'));
  run(folder, ['npx', 'tsc', '--strict', '--module', 'nodenext', '--target', 'es2023', 'consumer.ts']);
  const counts = run(folder, [process.execPath, 'consumer.js']).trim().split('\n');
  assert.deepEqual(
    entries.filter((_, index) => !(Number(counts[index]) > 0)),
    [],
  );
}

function installAlone(name: string, packed: readonly Packed[], unwanted: readonly string[]): void {
  const needed = new Set(packed.filter((pack) => pack.name === `@jobcache/${name}`));
  for (const { dependencies } of needed)
    for (const pack of packed) if (dependencies.includes(pack.name)) needed.add(pack);
  const folder = install(`${name} alone`, ['--ignore-scripts', ...[...needed].map((pack) => pack.tarball)]);
  assert.deepEqual(
    unwanted.filter((dependency) => existsSync(join(folder, 'node_modules', dependency))),
    [],
  );
}

try {
  const packed = await packAll(join(scratch, 'packs'));
  for (const name of ['observer-cli', 'observer']) installAlone(name, packed, BROKER_DEPENDENCIES);
  for (const name of ['observation-schema', 'trust'])
    installAlone(name, packed, [...BROKER_DEPENDENCIES, 'better-sqlite3']);

  const fromTarballs = install('all tarballs', [
    ...packed.map((pack) => pack.tarball),
    'typescript@5.9',
    '@types/node@20',
  ]);
  importEveryLibrary(fromTarballs, packed);
  await tryPrograms(fromTarballs);

  const fromGit = install('the last commit by its git URL', [`git+${pathToFileURL(repositoryPath())}`]);
  await tryPrograms(fromGit, join(fromGit, 'node_modules/jobcache/dist'));
  console.log(`${packed.length} packages pass publint, and every install works.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
