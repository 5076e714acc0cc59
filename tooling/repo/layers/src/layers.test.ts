import { expect, it } from 'vitest';
import { checkLayers } from './layers.js';

const workspace = (name, uses = [], imports = [], text = '') => ({
  name,
  declared: uses.map((use) => `@jobcache/${use}`),
  files: { 'a.ts': { text, imports } },
});

it('accepts imports upwards and along a row', () => {
  expect(
    checkLayers([workspace('submit', ['tasks', 'identity'], ['@jobcache/tasks/x', 'node:fs', './b.js'], 'Date.now()')]),
  ).toEqual([]);
});

it.each([
  [/a layer below/, [workspace('trust', ['database'])]],
  [/no part of the observer/, [workspace('observer', ['identity'])]],
  [/cycle/, [workspace('submit', ['tasks']), workspace('tasks', ['submit'])]],
  [/does not declare/, [workspace('submit', [], ['kysely'])]],
  [/reaches into another package/, [workspace('submit', [], ['../../tasks/src/task.js'])]],
  [/pure package and uses Date.now/, [workspace('trust', [], [], 'const at = Date.now();')]],
  [/has no layer/, [workspace('stranger')]],
])('finds %s', (fault, workspaces) => expect(checkLayers(workspaces)[0]).toMatch(fault));

it.each([
  ["tx.kysely.updateTable('tasks').set(row)", /writes tasks, which belongs to tasks/],
  ["kysely\n  .deleteFrom('ads')", /writes ads, which belongs to submit/],
  ["upsertRows(\n  tx,\n  'devices', rows)", /writes devices, which belongs to devices/],
  ['sql`delete from hosts where true`', /writes hosts, which belongs to tasks/],
  ['sql`with gone as (update disputes set outcome = null) select 1`', /writes disputes/],
  ["insertRows(tx, 'novelties', rows)", /belongs to no package/],
  ['kysely.deleteFrom(table)', /a table that it does not name/],
])('finds the foreign write in %j', (text, fault) => {
  expect(checkLayers([workspace('console', [], [], text)])).toEqual([expect.stringMatching(fault)]);
});

it('lets a package write its own tables and read any', () => {
  const text = "kysely.deleteFrom('console_sessions'); kysely.selectFrom('tasks'); sql`select 1 from ads for update`";
  expect(checkLayers([workspace('console', [], [], text)])).toEqual([]);
});
