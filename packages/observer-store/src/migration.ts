import type { Database } from 'better-sqlite3';
import { Refusal } from './refusal.js';

const VERSION = 1;
const TABLES = ['meta', 'sources', 'bins', 'reports'];

const MIGRATION_1 = `
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sources (key TEXT PRIMARY KEY, at REAL NOT NULL, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bins (key TEXT PRIMARY KEY, at REAL NOT NULL, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS reports (key TEXT PRIMARY KEY, at REAL NOT NULL, value TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS sources_at ON sources(at);
CREATE INDEX IF NOT EXISTS bins_at ON bins(at);
CREATE INDEX IF NOT EXISTS reports_at ON reports(at);
PRAGMA user_version = ${VERSION};`;

const versionOf = (db: Database): unknown => db.pragma('user_version', { simple: true });

/** Empty, or holding only empty tables of ours, as a creation that was cut short leaves it. */
function isBlank(db: Database): boolean {
  const tables = db.prepare<[], string>('SELECT DISTINCT tbl_name FROM sqlite_master').pluck().all();
  return tables.every((table) => TABLES.includes(table) && !db.prepare(`SELECT 1 FROM ${table} LIMIT 1`).get());
}

export function requireMigrated(db: Database): void {
  if (versionOf(db) === VERSION) return;
  throw new Refusal('store_version_unsupported', 'observer.sqlite3 is of an unknown version, and was left as it is.');
}

export function migrate(db: Database): void {
  const isNew = (): boolean => versionOf(db) === 0 && isBlank(db);
  if (isNew()) {
    db.pragma('auto_vacuum = INCREMENTAL');
    db.transaction(() => isNew() && db.exec(MIGRATION_1)).immediate();
  }
  requireMigrated(db);
}
