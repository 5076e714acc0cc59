import { chmodSync, existsSync, linkSync, mkdirSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { bin, bytesOf, cursor, databaseOf, idOf, job, NOW, newRoot, openStore, refusal, sql } from '../test/scratch.js';
import { refusalOf, Store } from './index.js';

const openWhole = (root: string) => openStore(root).verify();
const modeOf = (path: string) => statSync(path).mode & 0o777;

describe('migration 1', () => {
  it('creates the four tables under user_version 1, with a rollback journal', () => {
    const { root } = openStore();
    const names = sql(root, "SELECT name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name") as {
      name: string;
    }[];
    expect(names.map(({ name }) => name).join()).toBe('bins,bins_at,meta,reports,reports_at,sources,sources_at');
    expect(['user_version', 'auto_vacuum', 'journal_mode'].flatMap((pragma) => sql(root, `PRAGMA ${pragma}`))).toEqual([
      { user_version: 1 },
      { auto_vacuum: 2 },
      { journal_mode: 'delete' },
    ]);
  });

  it('refuses an unknown migration without rewriting, even one made while the store is open', () => {
    const store = openStore();
    sql(store.root, 'PRAGMA user_version = 2');
    const before = bytesOf(store.root);
    expect(() => Store.open(store.root)).toThrow(refusal('store_version_unsupported'));
    expect(() => store.write(() => store.set('pending', job()))).toThrow(refusal('store_version_unsupported'));
    expect(bytesOf(store.root)).toBe(before);
  });

  it('finishes a creation that was cut short, but takes over no foreign database', () => {
    const [ours, foreign] = [newRoot(), newRoot()];
    for (const root of [ours, foreign]) mkdirSync(root);
    sql(ours, 'CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)');
    sql(foreign, 'CREATE TABLE recipes (name)');
    expect(openStore(ours).count('bins')).toBe(0);
    expect(() => Store.open(foreign)).toThrow(refusal('store_version_unsupported'));
  });

  it('names a file that is no database, without quoting it', () => {
    const root = newRoot();
    mkdirSync(root);
    writeFileSync(databaseOf(root), 'not a database '.repeat(100));
    expect(() => Store.open(root)).toThrow(expect.toSatisfy((error) => refusalOf(error)?.code === 'store_corrupt'));
  });

  it('holds the database under its ceiling', () => {
    const store = openStore();
    const value = bin({ padding: 'x'.repeat(33 * 2 ** 20) });
    expect(() => store.put('bins', { key: 'a', at: NOW, value })).toThrow(refusal('SQLITE_FULL'));
  });
});

describe('records', () => {
  const receipt = {
    schema_version: 1,
    id: idOf(1),
    kind: 'weekly',
    at: NOW,
    sha256: 'a'.repeat(64),
    notification: 'sent',
  };
  const identity = { pane_id: 'p', source: 'herdr:codex', agent: 'claude', kind: 'id', value: 'v' };

  it.each([
    ['an unknown meta key', 'meta', 'plans', { schema_version: 1 }],
    ['a later record version', 'meta', 'config', { schema_version: 2, enabled: false }],
    ['an enabled config without its settings', 'meta', 'config', { schema_version: 1, enabled: true }],
    ['a source that is not its agent', 'meta', 'binding', { schema_version: 1, identity, name: 'n', cwd: '/', at: 1 }],
    ['half a job', 'meta', 'pending', { schema_version: 1, id: idOf(1) }],
    ['a partial send receipt', 'meta', 'pending', job({ recovery: { at: NOW } })],
    ['a heartbeat that says nothing', 'meta', 'heartbeat', { schema_version: 1, at: NOW }],
    ['a relative owner', 'meta', 'closures', { schema_version: 1, by_owner: { here: 1 } }],
    ['an unknown kind of source', 'sources', 'k', cursor('k', { kind: 'weather' })],
    ['a cursor under another key', 'sources', 'k', cursor('other')],
    ['a negative metric', 'bins', 'k', bin({ metrics: { turns: -1 } })],
    ['metrics that are a list', 'bins', 'k', bin({ metrics: [1] })],
    ['a backward locator', 'bins', 'k', bin({ locators: [{ path: '/a', start: 2, end: 1 }] })],
    ['a partial report receipt', 'reports', idOf(1), receipt],
    ['a report outside the root', 'reports', idOf(1), { ...receipt, path: '/etc/passwd' }],
  ] as const)('refuses %s on write and on read, leaving every byte', (_, table, key, value) => {
    const store = openStore();
    const write = () =>
      table === 'meta'
        ? store.set(key as never, value as never)
        : store.put(table, { key, at: NOW, value: value as never });
    expect(write).toThrow(refusal('store_record_invalid'));
    sql(store.root, `INSERT INTO ${table} VALUES (?, ${table === 'meta' ? '' : '1,'} ?)`, key, JSON.stringify(value));
    const before = bytesOf(store.root);
    expect(() => openWhole(store.root)).toThrow(refusal('store_record_invalid'));
    expect(bytesOf(store.root)).toBe(before);
  });

  it('keeps compatible extra fields', () => {
    const store = openStore();
    store.set('config', { schema_version: 1, enabled: false, later: { kept: true } });
    store.merge('config', { binary: 'herdr' });
    expect(store.get('config')).toEqual({ schema_version: 1, enabled: false, later: { kept: true }, binary: 'herdr' });
  });

  it('gives a record back whole or refuses it cleanly, whatever is done to it', () => {
    const store = openStore();
    const samples = [
      ['meta', 'pending', job()],
      ['bins', 'k', bin()],
      ['sources', 'k', cursor('k', { log_files: [], messages: {} })],
    ] as const;
    const outcomes = new Set();
    const damage = fc.tuple(fc.constantFrom(...samples), fc.nat(), fc.jsonValue(), fc.option(fc.nat(200), { freq: 2 }));
    fc.assert(
      fc.property(damage, ([[table, key, sample], field, value, cutAt]) => {
        const fields = [...Object.keys(sample), 'extra'];
        const json = JSON.stringify({ ...sample, [fields[field % fields.length] as string]: value }).slice(
          0,
          cutAt ?? undefined,
        );
        sql(store.root, `REPLACE INTO ${table} VALUES (?, ${table === 'meta' ? '' : '1,'} ?)`, key, json);
        let read: unknown;
        try {
          read = table === 'meta' ? store.get(key) : store.row(table, key)?.value;
        } catch (error) {
          expect(error).toEqual(refusal('store_record_invalid'));
        }
        if (read) expect(read).toEqual(JSON.parse(json));
        outcomes.add(Boolean(read));
      }),
      { seed: 4, numRuns: 300 },
    );
    expect(outcomes.size).toBe(2);
  });
});

describe('files', () => {
  it('restricts permissions, where the read-only reader refuses them instead', () => {
    const { root } = openStore();
    chmodSync(root, 0o755);
    chmodSync(databaseOf(root), 0o644);
    expect(() => Store.openReadOnly(root)).toThrow(refusal('storage_unsafe'));
    openStore(root);
    expect([modeOf(root), modeOf(databaseOf(root))]).toEqual([0o700, 0o600]);
  });

  it.each<[string, (root: string) => void]>([
    ['a linked root', (root) => [renameSync(root, `${root}2`), symlinkSync(`${root}2`, root)]],
    [
      'a linked database',
      (root) => [renameSync(databaseOf(root), join(root, 'x')), symlinkSync('x', databaseOf(root))],
    ],
    ['a hard-linked database', (root) => linkSync(databaseOf(root), join(root, 'x'))],
    ['a linked journal', (root) => symlinkSync('x', `${databaseOf(root)}-journal`)],
  ])('refuses %s', (_, spoil) => {
    const { root } = openStore();
    spoil(root);
    expect(() => Store.open(root)).toThrow(refusal('storage_unsafe'));
  });

  it("refuses another user's directory", () => {
    const { root } = openStore();
    const stranger = vi.spyOn(process, 'getuid').mockReturnValue(statSync(root).uid + 1);
    expect(() => Store.open(root)).toThrow(refusal('storage_unsafe'));
    stranger.mockRestore();
  });

  it('reads an absent store as empty without creating it', () => {
    const root = newRoot();
    expect(Store.openOrEmpty(root).get('config')).toBeUndefined();
    expect(existsSync(root)).toBe(false);
  });
});
