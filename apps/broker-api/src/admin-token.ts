import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newToken } from '@jobcache/devices';

/** While the file is empty, gone or unreadable, it lets nobody in. */
function readToken(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}

/** The token kept in the data folder, made at the first start. It is read at each use, so a change holds at once. */
export function keptAdminToken(directory: string): { token: () => string | undefined; file: string } {
  const file = join(directory, 'admin-token');
  if (!existsSync(file)) {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    // Linked into place, so that a crash leaves no empty file and two first starts agree on one token.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, `${newToken('admin')}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  const token = (): string | undefined => readToken(file);
  if (!readFileSync(file, 'utf8').trim())
    throw new Error(`${file} is empty. Remove it, and the next start makes a new token.`);
  return { token, file };
}
