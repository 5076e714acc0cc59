import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REPOSITORY: string = fileURLToPath(new URL('../../../..', import.meta.url));

/** A path inside this repository. */
export function repositoryPath(...parts: string[]): string {
  return join(REPOSITORY, ...parts);
}

/** A path in the `shared` folder beside the repository, which holds other people's data and is never committed. */
export function sharedPath(...parts: string[]): string {
  return repositoryPath('..', 'shared', ...parts);
}

/** For `describe.skipIf(!hasShared())`. */
export function hasShared(): boolean {
  if (existsSync(sharedPath('data'))) return true;
  console.warn(`Skipped: the sample data folder ${sharedPath('data')} is absent`);
  return false;
}
