import { D1Error, d1ErrorOf, type Query } from '@jobcache/d1-commands/drain';
import Sqlite from 'better-sqlite3';

/** Opens the SQLite file of a local D1, such as wrangler keeps. It never creates one. */
export function openD1File(path: string): { query: Query; close(): void } {
  let file: Sqlite.Database;
  try {
    file = new Sqlite(path, { fileMustExist: true });
    file.pragma('synchronous = FULL');
  } catch (error) {
    throw new D1Error('d1_refused', `${path} is not the SQLite file of a D1 database: ${(error as Error).message}`);
  }
  return {
    async query(sql, parameters) {
      try {
        const statement = file.prepare(sql);
        if (statement.reader) return statement.all(parameters);
        statement.run(parameters);
        return [];
      } catch (error) {
        throw d1ErrorOf((error as Error).message);
      }
    },
    close: () => void file.close(),
  };
}
