import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentRow } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { ownerWith, replaceIn } from '../test/owner.js';
import { ownershipOf, scanRegistry } from './index.js';

const receipt = (root: string, name: string, text: string) =>
  writeFileSync(join(root, 'supervision-bindings', name), text);

it("holds a foreman's pane and its active workers', found by receipt alone", async () => {
  const worker = agentRow('builder', '/work');
  const { root, foreman, supervision } = ownerWith({ workers: [{ agent: worker, task: 'a' }] });
  expect(
    await Promise.all([foreman.pane_id, worker.pane_id, 'w9:p9'].map((pane) => ownershipOf([pane], root, ['/absent']))),
  ).toEqual(['owned', 'owned', 'unowned']);
  replaceIn(supervision, '"active":true', '"active":false');
  expect(await ownershipOf([worker.pane_id], root, [])).toBe('unowned');
});

it('fails closed on a corrupt supervision file', async () => {
  const { root, supervision } = ownerWith();
  writeFileSync(supervision, '{"schema_version":1,"members":7}');
  expect(await ownershipOf(['w9:p9'], root, [])).toBe('unknown');
});

it('is not disabled by a remote or damaged receipt, unless that names the pane', async () => {
  const { root } = ownerWith();
  receipt(root, 'remote.json', '{"schema_version":2}');
  receipt(root, 'torn.json', '{"identity":{"pane_id":"w5:p5",');
  expect(await Promise.all(['w9:p9', 'w5:p5'].map((pane) => ownershipOf([pane], root, [])))).toEqual([
    'unowned',
    'unknown',
  ]);
});

it('bounds the directory and the receipts apart, and counts no lock sidecar as a receipt', () => {
  const { root } = ownerWith();
  for (const name of ['a', 'b', 'c']) receipt(root, `${name}.json.lock`, '');
  const gapsWith = (entries: number, receipts: number) => [...scanRegistry(root, { entries, receipts }).gaps];
  expect([gapsWith(4, 1), gapsWith(3, 1), gapsWith(4, 0)]).toEqual([
    [],
    ['factory_directory_scan_truncated'],
    ['factory_receipt_scan_truncated'],
  ]);
});
