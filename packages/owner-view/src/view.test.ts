import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { agentRow, EPOCH, SECRET } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { ownerWith, replaceIn } from '../test/owner.js';
import { OwnerView, printPage } from './index.js';

const closures = (length: number, task = 't') =>
  Array.from({ length }, (_, index) => ({ sequence: index + 1, at: EPOCH, task }));

it('projects identity, assignments and quota, and no brief, report or hold evidence', () => {
  const worker = agentRow('builder', '/work');
  const { path, supervision } = ownerWith({ workers: [{ agent: worker, task: 'a' }], closures: closures(1) });
  replaceIn(supervision, '"refinements":[]', '"refinements":[{"pane_id":"w1:old"},{"pane_id":"w2:p1"}]');
  const view = new OwnerView(path);
  expect(view.page('current')).toMatchObject({
    schema_version: 2,
    kind: 'observer_projection',
    context_complete: true,
    authorizes_dispatch: false,
    authorizes_progression: false,
    rows: [
      { kind: 'binding', value: { state_path: path } },
      { kind: 'context', value: { holds: 1, active_assignments: 1 } },
      {
        kind: 'assignment',
        value: { role: 'developer', task: 'a', pane_id: 'w2:p1', native_session: worker.agent_session },
      },
      { kind: 'quota', value: { profile: 'main', headroom_pct: 60, windows: { weekly: { used_pct: 40 } } } },
    ],
  });
  expect(['binding', 'current', 'closures'].map((section) => printPage(view.page(section))).join()).not.toContain(
    SECRET,
  );
});

it('pages within its byte budget, newest first, from one version of the file', () => {
  const { path } = ownerWith({ closures: closures(100, 'é'.repeat(400)) });
  const view = new OwnerView(path);
  const sequences = [];
  for (let offset: number | null = 0; offset !== null; ) {
    const page = view.page('closures', offset);
    writeFileSync(path, 'changed meanwhile');
    expect(Buffer.byteLength(printPage(page))).toBeLessThanOrEqual(16_384);
    expect(page.pagination).toMatchObject({
      total: 100,
      offset,
      returned: page.rows.length,
      omitted: 100 - page.rows.length,
    });
    sequences.push(...page.rows.map((row) => row.kind === 'closure' && row.value.sequence));
    offset = page.pagination.next_offset;
  }
  expect(sequences).toEqual(
    closures(100)
      .map(({ sequence }) => sequence)
      .reverse(),
  );
});

it.each<[string, (path: string) => unknown]>([
  ['owner_schema_unsupported', (path) => replaceIn(path, '"schema_version":11', '"schema_version":12')],
  ['owner_projection_source_invalid', (path) => writeFileSync(path, '{')],
  ['owner_projection_source_unreadable', (path) => [renameSync(path, `${path}2`), symlinkSync(`${path}2`, path)]],
  ['owner_projection_row_exceeds_budget', (path) => replaceIn(path, '"task":"t"', `"task":"${'t'.repeat(17_000)}"`)],
])('refuses a section with %s, and still shows the binding', (code, spoil) => {
  const { path } = ownerWith({ closures: closures(1) });
  spoil(path);
  expect(() => new OwnerView(path).page('closures')).toThrow(code);
  expect(new OwnerView(path).page('binding').rows).toMatchObject([{ value: { generation: 1 } }]);
});

it.each([
  ['history', 0, 1],
  ['current', -1, 1],
  ['current', 0, 0],
  ['current', 0, 51],
  ['current', NaN, 1],
])('refuses the page %s, %d, %d', (section, offset, limit) => {
  expect(() => new OwnerView(ownerWith().path).page(section, offset, limit)).toThrow('owner_projection_invalid_page');
});

it('names an unsupported quota snapshot and a cut history as gaps', () => {
  const { path } = ownerWith({ closures: closures(10_001) });
  replaceIn(path, '"schema_version":6', '"schema_version":7');
  const view = new OwnerView(path);
  expect([view.page('current').gaps, view.page('closures').gaps]).toEqual([
    ['quota_snapshot_missing_or_unsupported'],
    ['closure_history_truncated'],
  ]);
});
