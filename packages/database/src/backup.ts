import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { sql } from 'kysely';
import { randomId } from './batch.js';
import { connectDatabase, sqlitePathOf } from './open-database.js';

function sync(path: string): void {
  const descriptor = openSync(path, 'r');
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Copies a SQLite database as it is at one moment, while others write to it. The copy appears whole or not at all. */
export async function backUp(url: string, target: string): Promise<{ file: string; bytes: number }> {
  const [source, file] = [sqlitePathOf(url), resolve(target)];
  if (!source)
    throw new Error(
      'Only a SQLite database is backed up this way. For PostgreSQL use pg_dump, and for CockroachDB its BACKUP.',
    );
  // Connecting would create an empty one, and its copy would pass for a backup.
  if (!existsSync(source)) throw new Error(`There is no database at ${resolve(source)}`);
  if (existsSync(file)) throw new Error(`${file} exists already, and was left as it is`);

  const draft = randomId(`${file}.partial-`, 4);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = await connectDatabase(url);
  try {
    closeSync(openSync(draft, 'wx', 0o600));
    await sql`vacuum into ${draft}`.execute(database.kysely);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
    await database.close();
  }
  // Windows cannot open a folder.
  if (process.platform !== 'win32') for (const path of [file, dirname(file)]) sync(path);
  return { file, bytes: statSync(file).size };
}
