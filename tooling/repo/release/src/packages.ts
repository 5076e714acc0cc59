import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { run } from './run.js';

export interface Packed {
  name: string;
  tarball: string;
  /** The specifiers that it can be imported by. */
  entries: string[];
  dependencies: string[];
}

/** Builds every published package into an empty dist, packs it into `destination`, and holds it to publint. */
export async function packAll(destination: string): Promise<Packed[]> {
  const root = repositoryPath();
  const listed: { path: string; private: boolean }[] = JSON.parse(
    run(root, ['pnpm', 'list', '--recursive', '--depth=-1', '--json']),
  );
  const folders = listed.filter((project) => !project.private).map((project) => project.path);
  for (const folder of [destination, ...folders.map((path) => join(path, 'dist'))])
    rmSync(folder, { recursive: true, force: true });
  run(root, ['pnpm', 'build']);

  const packed: Packed[] = [];
  for (const folder of folders) {
    const { name, exports = {}, dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    if (!existsSync(join(folder, 'README.md'))) throw new Error(`${name} has no README.md`);
    const { filename: tarball } = JSON.parse(
      run(folder, ['pnpm', 'pack', '--json', '--pack-destination', destination]),
    );
    const { messages, pkg } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
      level: 'warning',
    });
    if (messages.length > 0)
      throw new Error(`${name}:\n${messages.map((message) => formatMessage(message, pkg)).join('\n')}`);
    const entries = Object.keys(exports).filter((path) => typeof exports[path] === 'object');
    packed.push({
      name,
      tarball,
      entries: entries.map((path) => name + path.slice(1)),
      dependencies: Object.keys(dependencies),
    });
  }
  return packed;
}
