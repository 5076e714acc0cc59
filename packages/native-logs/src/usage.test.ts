import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { claudeResponse, EPOCH } from '@jobcache/observer-kit';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { claudeFile, homeWith, usageOf } from '../test/logs.js';
import { Catalog, logRootsOf, readUsage } from './index.js';

const response = (id: string, at = EPOCH) => [claudeResponse(at, { id, output: 1 })];

it.skipIf(!hasShared())('gives the exact totals, counts and quota of every sample case', async () => {
  const cases = readdirSync(sharedPath('data', 'native-logs')).filter((name) => name !== 'README.md');
  expect(cases.length).toBeGreaterThan(8);
  for (const name of cases) {
    const home = sharedPath('data', 'native-logs', name);
    const { totals, counts, quota = {} } = JSON.parse(readFileSync(join(home, 'expected.json'), 'utf8'));
    expect(await readUsage(logRootsOf({}, home)), name).toMatchObject({ totals, counts, quota });
  }
});

it('groups by day in order, with undated spend apart', async () => {
  const rows = [...response('b', EPOCH + 86_400), ...response('a'), { ...response('c')[0], timestamp: undefined }];
  const { groups } = await usageOf({ [claudeFile('s')]: rows });
  expect(groups.map(({ key }) => key)).toEqual([
    expect.stringMatching(/^2026-09-1[34]$/),
    expect.stringMatching(/^2026-09-1[45]$/),
    'unknown',
  ]);
});

it('follows the variables that move the logs, and opens nothing else', async () => {
  const home = homeWith({
    'elsewhere/projects/p/a.jsonl': response('a'),
    '.config/claude/projects/p/b.jsonl': response('b'),
    'elsewhere/history.jsonl': response('not a session'),
    [claudeFile('overridden')]: response('c'),
    'cx/archived_sessions/rollout-t.jsonl': [{}],
  });
  const usage = await readUsage(
    logRootsOf({ CLAUDE_CONFIG_DIR: join(home, 'elsewhere'), CODEX_HOME: join(home, 'cx') }, home),
  );
  expect([usage.counts.claude.responses, usage.files]).toEqual([2, 3]);
});

it('bounds discovery, in entries and in depth, and says so', () => {
  const home = homeWith({ [claudeFile('a')]: [], [claudeFile('b')]: [], '.codex/sessions/keep': '' });
  symlinkSync('.', join(home, '.codex/sessions/loop'));
  const listing = new Catalog(logRootsOf({}, home), 2).list('claude');
  expect([listing.sessionIds(), [...listing.gaps]]).toEqual([['a'], ['native_log_discovery_truncated']]);
  expect([...new Catalog(logRootsOf({}, home)).list('codex').gaps]).toEqual(['native_log_discovery_truncated']);
});
