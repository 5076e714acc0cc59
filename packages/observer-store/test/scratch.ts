import { mkdtempSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { type Bin, type Cursor, type Job, Store } from '../src/index.js';

export const NOW = 1_800_000_000;
export const idOf = (n: number) => n.toString(16).padStart(24, '0');
export const newRoot = () => join(mkdtempSync(join(homedir(), 'state-')), 'herdr-observer');
export const databaseOf = (root: string) => join(root, 'observer.sqlite3');
export const bytesOf = (root: string) => readFileSync(databaseOf(root)).toString('base64');
export const refusal = (code: string) => expect.objectContaining({ code });

export function openStore(root = newRoot()) {
  const store = Store.open(root);
  onTestFinished(() => store.close());
  return store;
}

/** Goes round the store's checks, as another program would. */
export function sql(root: string, source: string, ...values: unknown[]) {
  const db = new Database(databaseOf(root));
  const statement = db.prepare(source);
  const result = statement.reader ? statement.all(...values) : statement.run(...values);
  db.close();
  return result;
}

export const bin = (extra = {}): Bin => ({
  schema_version: 1,
  at: NOW,
  key: 'k',
  name: 'n',
  provider: 'claude',
  role: 'worker',
  metrics: { idle_seconds: 1 },
  profiles: {},
  locators: [],
  ...extra,
});
export const cursor = (key: string, extra = {}): Cursor => ({
  schema_version: 1,
  key,
  provider: 'claude',
  coverage: [],
  gap_history: [],
  ...extra,
});
export const job = (extra = {}): Job => ({
  schema_version: 1,
  id: idOf(1),
  anomaly: idOf(2),
  created_at: NOW,
  reasons: ['weekly_report_due'],
  send_status: 'new',
  data: { schema_version: 1, as_of: NOW, current: {}, total_metrics: {} },
  ...extra,
});
