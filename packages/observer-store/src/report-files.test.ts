import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { idOf, NOW, openStore, refusal } from '../test/scratch.js';
import { createDraft, evict, readDraft, readReport, type Store, saveReport, sweepReports } from './index.js';

const save = (store: Store, n: number) =>
  store.write(() => saveReport(store, { id: idOf(n), kind: 'urgent', at: n }, Buffer.from(`# ${n}`)));
const litter = (store: Store, count: number, name: (n: number) => string) => {
  for (let n = 0; n < count; n++) writeFileSync(join(store.root, 'reports', name(n)), 'x');
};

it('commits the expiry of a receipt before a separate sweep removes its file', () => {
  const store = openStore();
  const [oldest, kept] = Array.from({ length: 65 }, (_, n) => save(store, n));
  evict(store, NOW);
  expect([store.count('reports'), existsSync(oldest?.path ?? '')]).toEqual([64, true]);
  expect(sweepReports(store)).toBe(1);
  expect([existsSync(oldest?.path ?? ''), kept && readReport(kept)]).toEqual([false, '# 1']);
});

it('sweeps a bounded number of managed files, and neither counts nor touches others', () => {
  const store = openStore();
  save(store, 1);
  litter(store, 300, (n) => `notes-${n}.md`);
  save(store, 2);
  litter(store, 130, (n) => `${idOf(n + 100)}.${n % 2 ? 'md' : 'tmp'}`);
  expect([sweepReports(store), sweepReports(store), readdirSync(join(store.root, 'reports')).length]).toEqual([
    128, 2, 302,
  ]);
});

it('unlinks nothing while an orphan is unsafe', () => {
  const store = openStore();
  save(store, 1);
  litter(store, 1, () => `${idOf(2)}.md`);
  symlinkSync(store.reportPath(idOf(1)), store.reportPath(idOf(3)));
  expect(() => sweepReports(store)).toThrow(refusal('storage_unsafe'));
  expect(readdirSync(join(store.root, 'reports'))).toHaveLength(3);
});

it('notices a report that differs from its receipt', () => {
  const receipt = save(openStore(), 1);
  writeFileSync(receipt.path, '# 2');
  expect(readReport(receipt)).toBeUndefined();
});

it.each([
  ['draft_blank', '\ufeff \r\n'],
  ['draft_not_utf8', Buffer.from([0x23, 0xe9])],
  ['draft_not_utf8', Buffer.from('# Title', 'utf16le')],
  ['draft_too_large', 'x'.repeat(65_537)],
])('refuses a bad draft as %s', (code, content) => {
  const store = openStore();
  writeFileSync(createDraft(store, idOf(1)), content);
  expect(() => readDraft(store, idOf(1))).toThrow(refusal(code));
});

it('takes a draft of exactly the limit, and keeps it when asked to create it again', () => {
  const store = openStore();
  writeFileSync(createDraft(store, idOf(1)), 'é'.repeat(32_768));
  createDraft(store, idOf(1));
  expect(readDraft(store, idOf(1))).toHaveLength(65_536);
});
