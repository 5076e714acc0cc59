import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { agentRow, installView, SECRET, writeNewerOwner } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { ownershipOf, pagesOf, readSection, valuesOf, viewerOf } from './index.js';

function newerOwner(faults = {}) {
  const home = mkdtempSync(join(homedir(), 'newer-'));
  const path = join(home, 'state.json');
  const workers = [{ agent: agentRow('w0', '/'), task: 't' }];
  writeNewerOwner(path, { foreman: agentRow('foreman', '/'), workers }, faults);
  installView(join(home, '.tessl/plugins/jbaruch/herdr-policy/skills'));
  const current = (budgetMs?: number, PATH = process.env.PATH) =>
    readSection(pagesOf(viewerOf({ PATH }, home, budgetMs), path), 'current');
  return { home, workers, current };
}

it("takes the pages from the foreman's own view, and keeps only the fields that it knows", async () => {
  const read = await newerOwner().current();
  expect([read.gaps, valuesOf(read, 'assignment')]).toMatchObject([[], [{ agent: 'w0', task: 't' }]]);
  expect(JSON.stringify(read)).not.toContain(SECRET);
});

it.each([
  ['refuse', 'owner_schema_unsupported'],
  ['crash', 'owner_projection_unavailable'],
  ['hang', 'owner_projection_unavailable'],
  ['flood', 'owner_projection_contract_unavailable'],
  ['version', 'owner_projection_contract_unavailable'],
  ['stuck', 'owner_projection_cursor_invalid'],
])('names the gap when the view is made to %s, and quotes nothing', async (fault, code) => {
  expect(await newerOwner({ current: fault }).current(fault === 'hang' ? 300 : undefined)).toEqual({
    gaps: ['owner_evidence_unavailable', code, `owner_projection:current:${code}`],
  });
});

it('names a missing python3', async () => {
  expect((await newerOwner().current(undefined, '/nowhere')).gaps).toContain(
    'owner_projection_installation_unavailable',
  );
});

it('asks the view who owns a pane when the supervision file is of a newer version', async () => {
  const { home, workers } = newerOwner();
  const viewer = viewerOf({ PATH: process.env.PATH }, home);
  const panes = [workers[0]?.agent.pane_id ?? '', 'w9:p9'];
  expect(await Promise.all(panes.map((pane) => ownershipOf([pane], home, [], viewer)))).toEqual(['owned', 'unowned']);
  expect(await ownershipOf(['w9:p9'], home, [])).toBe('unknown');
});
