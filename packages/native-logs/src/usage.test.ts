import { cpSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { claudeResponse, codexCount, codexRow, EPOCH, grokTurn, iso, piResponse } from '@jobcache/observer-kit';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { claudeFile, codexFile, homeWith, usageOf } from '../test/logs.js';
import { boundOf, Catalog, logRootsOf, readUsage } from './index.js';

const response = (id: string, at = EPOCH) => [claudeResponse(at, { id, output: 1 })];

it.skipIf(!hasShared()).each(['native-logs', 'more-native-logs'])(
  'gives the exact totals, counts and quota of every sample case in %s',
  async (set) => {
    const cases = readdirSync(sharedPath('data', set)).filter((name) => name !== 'README.md');
    expect(cases.length).toBeGreaterThan(5);
    for (const name of cases) {
      const home = homeWith({});
      cpSync(sharedPath('data', set, name), home, { recursive: true });
      const { totals, counts, quota = {}, sessions } = JSON.parse(readFileSync(join(home, 'expected.json'), 'utf8'));
      const usage = await readUsage(logRootsOf({}, home), { by: 'session' });
      expect(usage, name).toMatchObject({ totals, counts, quota });
      if (sessions) expect(usage.groups.map(({ key }) => key)).toEqual(sessions);
    }
  },
);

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
  expect([listing.ids(), [...listing.gaps]]).toEqual([['a'], ['native_log_discovery_truncated']]);
  expect([...new Catalog(logRootsOf({}, home)).list('codex').gaps]).toEqual(['native_log_discovery_truncated']);
});

it('takes several roots for each runtime, each response once, and names a root that does not exist', async () => {
  const home = homeWith({
    'a/projects/p/s.jsonl': response('a'),
    'b/projects/p/s.jsonl': [...response('a'), ...response('b')],
    'a/sessions/p/one/updates.jsonl': [grokTurn(EPOCH, '1', 1)],
    'b/sessions/p/two/updates.jsonl': [grokTurn(EPOCH, '2', 1)],
    'with,comma/sessions/p/s.jsonl': [piResponse(EPOCH, 'a', 1)],
  });
  const env = {
    CLAUDE_CONFIG_DIR: `${home}/a, ~/b,`,
    GROK_HOME: `${home}/a,${home}/b`,
    PI_CODING_AGENT_DIR: `${home}/with,comma`,
    CODEX_HOME: `${home}/a,${home}/typo`,
  };
  const { totals, gaps } = await readUsage(logRootsOf(env, home));
  expect([totals.claude.output, totals.grok?.output, totals.pi?.output]).toEqual([2, 2, 1]);
  expect(gaps).toEqual({ 'native_log_root_missing:codex': 1 });
});

it('names the logs of a runtime that it cannot read as a gap', async () => {
  const { gaps } = await usageOf({
    '.gemini/tmp/p/chats/session-1.jsonl': [{}],
    '.local/share/opencode/storage/message/s/m.json': '{}',
    '.qwen/settings.json': '{}',
  });
  expect(gaps).toEqual({ 'native_log_unsupported:gemini': 1, 'native_log_unsupported:opencode': 1 });
});

const DAY = 86_400;
const noon = (day: string) => boundOf(day, 'start', 0) + DAY / 2;

it('groups by week from Monday, by month and by project, and dates each session', async () => {
  const rows = (cwd: string, ...days: string[]) => days.map((day) => ({ ...response(cwd + day, noon(day))[0], cwd }));
  const files = {
    [claudeFile('a')]: rows('/work/a-b', '2026-12-27', '2026-12-28', '2027-01-03'),
    [claudeFile('b')]: rows('/work/a/b', '2027-01-04'),
  };
  const counted = async (by: 'week' | 'month' | 'project') =>
    (await usageOf(files, by)).groups.map(({ key, counts }) => `${key} ${counts.responses}`);
  expect(await counted('week')).toEqual(['2026-12-21 1', '2026-12-28 2', '2027-01-04 1']);
  expect(await counted('month')).toEqual(['2026-12 2', '2027-01 2']);
  expect(await counted('project')).toEqual(['/work/a-b 3', '/work/a/b 1']);
  expect((await usageOf(files, 'session')).groups[0]).toMatchObject({
    project: '/work/a-b',
    first_at: iso(noon('2026-12-27')),
    last_at: iso(noon('2027-01-03')),
  });
});

it('reads a bound as a local day or a span, and nothing else', () => {
  const start = new Date(2026, 8, 14).getTime() / 1000;
  expect([boundOf('2026-09-14', 'start', 0), boundOf('20260913', 'end', 0)]).toEqual([start, start]);
  expect(['7d', ' 12H', '2w'].map((span) => EPOCH - boundOf(span, 'start', EPOCH))).toEqual([
    7 * DAY,
    DAY / 2,
    14 * DAY,
  ]);
  for (const text of ['2026-02-30', '2026-13-01', '7', '-7d', 'today', '']) expect(boundOf(text, 'start', 0)).toBeNaN();
});

it('skips old files, and gives what reading them all gives, though forks replay them under new times', async () => {
  const old = EPOCH - 30 * DAY;
  const meta = (at: number, id: string, forked_from_id?: string) =>
    codexRow(at, 'session_meta', { id, forked_from_id, timestamp: iso(at) });
  const count = (at: number, total: number, last: number) => codexCount(at, [0, 0, total], [0, 0, last]);
  const oldFiles = {
    [claudeFile('old')]: response('old', old),
    [codexFile('parent')]: [meta(old, 'parent'), count(old, 100, 100)],
    [codexFile('sibling')]: [meta(old, 'sibling', 'gone'), count(old, 500, 500)],
    '.grok/sessions/p/parent/updates.jsonl': [grokTurn(old, 'old', 100)],
  };
  const home = homeWith({
    ...oldFiles,
    [claudeFile('fork')]: [...response('old', old), ...response('new'), ...response('late', EPOCH + DAY)],
    [codexFile('fork')]: [meta(EPOCH, 'fork', 'parent'), count(EPOCH, 100, 100), count(EPOCH, 101, 1)],
    [codexFile('orphan')]: [meta(EPOCH, 'orphan', 'gone'), count(EPOCH, 500, 500), count(EPOCH, 502, 2)],
    '.grok/sessions/p/fork/updates.jsonl': [grokTurn(EPOCH, 'old', 100), grokTurn(EPOCH, 'new', 4)],
    '.grok/sessions/p/fork/summary.json': '{"parent_session_id":"parent"}',
  });
  const read = () => readUsage(logRootsOf({}, home), { since: EPOCH, until: EPOCH + DAY });
  for (const name of readdirSync(home, { recursive: true, encoding: 'utf8' }))
    utimesSync(join(home, name), EPOCH, EPOCH);
  const whole = await read();
  for (const path of Object.keys(oldFiles)) utimesSync(join(home, path), old, old);
  const { totals, groups, files_skipped } = await read();
  expect([totals.claude.output, totals.codex.output, totals.grok?.output]).toEqual([1, 3, 4]);
  expect([groups, whole.files_skipped, files_skipped]).toEqual([whole.groups, 0, 3]);
});
