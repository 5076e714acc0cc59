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
