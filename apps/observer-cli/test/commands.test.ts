import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  claudeResponse,
  claudeToolResult,
  codexRow,
  installView,
  jsonLines,
  outcomeOf,
  SECRET,
  until,
  writeFile,
  writeNewerOwner,
  writeOwner,
} from '@jobcache/observer-kit';
import { tryLock } from '@jobcache/observer-store';
import { hasShared, repositoryPath, sharedPath } from '@jobcache/test-kit/shared';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { collectorEnds, evidenceOf, filesUnder, HOUR, newWorld, registeredWorld, statusOf } from './world.js';

it('starts a detached collector that is up, wakes, takes a report and stops, leaking no text and touching no owner', async () => {
  const world = await newWorld();
  const [foreman, agent] = [world.addAgent('foreman', 'codex'), world.addAgent('builder')];
  const owner = join(world.ownerRoot, 'state.json');
  writeOwner(owner, { foreman, workers: [{ agent, task: 't' }], closures: [{ sequence: 1, at: world.now }] });
  world.log(
    agent,
    claudeResponse(world.now, { id: 'm', output: 5, call: 'c' }),
    claudeToolResult(world.now, 'c', true),
    SECRET,
  );
  world.log(
    foreman,
    codexRow(world.now, 'response_item', { type: 'function_call', call_id: 'd', name: SECRET, arguments: SECRET }),
  );
  const sources = () => [world.ownerRoot, join(world.home, '.claude'), join(world.home, '.codex')].map(filesUnder);
  const before = sources();

  expect(await world.json('start')).toMatchObject({
    ok: true,
    status: 'starting',
    pid: expect.any(Number),
    home: world.root,
  });
  expect(await statusOf(world)).toMatchObject({
    running: true,
    enabled: true,
    reporter_present: true,
    sample_age_seconds: 0,
    coverage: [],
  });
  expect(await world.json('start', '--state', owner)).toEqual({
    ok: true,
    already_running: true,
    home: world.root,
    states: [owner],
  });
  expect(await world.json('serve')).toEqual({ ok: true, already_running: true });

  world.advance(4 * HOUR);
  world.herdr.setStatus(agent, 'working');
  await until(() => world.herdr.prompts.length > 0);
  const { data, draft_path } = await world.json<{ data: { job: { id: string } }; draft_path: string }>('next');
  writeFileSync(draft_path, '# Fine\n');
  expect(await world.json('report', '--job', data.job.id, '--kind', 'urgent', '--file', draft_path)).toMatchObject({
    ok: true,
    id: data.job.id,
    notification: 'sent',
  });
  expect(await world.json('reports', data.job.id)).toMatchObject({ text: '# Fine\n' });
  expect((await world.run(['reports', '--text'])).stdout).toMatch(/^report +kind.*\n\w{24} +urgent/);
  expect(await world.json('role')).toMatchObject({ role: 'observer' });
  expect((await evidenceOf(world)).total_metrics).toMatchObject({ tool_calls: 2, tool_errors: 1, output_tokens: 5 });
  expect(await world.json('stop')).toMatchObject({ ok: true, enabled: false });
  await collectorEnds(world);

  const printed = await Promise.all(
    [
      ['evidence'],
      ['evidence', '--text'],
      ['status', '--text'],
      ['usage', '--by', 'model'],
      ['owner-view', '--state', owner],
    ].map((command) => world.run(command)),
  );
  expect(printed.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
  expect(
    JSON.stringify([printed, data, filesUnder(world.root), world.herdr.prompts, world.herdr.notifications]),
  ).not.toContain(SECRET);
  expect(sources()).toEqual(before);
  const entries = readdirSync(world.root, { recursive: true, encoding: 'utf8' }).sort();
  expect(entries.map((name) => `${name} ${(statSync(join(world.root, name)).mode & 0o777).toString(8)}`)).toEqual([
    'collector.stderr 600',
    'drafts 700',
    'launch.lock 600',
    'observer.sqlite3 600',
    'reports 700',
    `reports/${data.job.id}.md 600`,
    'service.lock 600',
  ]);
  expect(readdirSync(world.home).sort()).toEqual(['.claude', '.codex', '.local', 'clock', 'herdr.sock']);
});

it('shows a dead collector, and resumes from its cursors at the next start', async () => {
  const { world, agent } = await registeredWorld();
  world.log(agent, claudeResponse(world.now, { id: 'a', output: 1 }));
  process.kill((await world.json<{ pid: number }>('start')).pid, 'SIGKILL');
  await collectorEnds(world);
  expect((await world.run(['status', '--text'])).stdout).toMatch(/^collector +dead; it was killed/);
  expect((await world.run(['status', '--line'])).stdout).toMatch(/^observer dead, as of 0s ago/);
  world.log(agent, claudeResponse(world.now, { id: 'b', output: 10 }));
  await world.json('start');
  expect((await evidenceOf(world)).tokens?.output).toBe(11);
});

it('keeps one bounded diagnostic with no values when the collector crashes, and replaces it at the next start', async () => {
  const world = await newWorld();
  const fault = join(world.home, 'fault.cjs');
  writeFileSync(
    fault,
    `Error.stackTraceLimit = 1000;
     const descend = (depth) => { if (depth === 0) throw new TypeError('${SECRET}\\n    at ${SECRET} (a.js:1:1)'); descend(depth - 1); };
     if (process.argv.includes('serve')) require('node:net').connect = () => descend(500);`,
  );
  const { code, stdout } = await world.run(['start'], { NODE_OPTIONS: `--require=${fault}` });
  const diagnostic = () => readFileSync(join(world.root, 'collector.stderr'), 'utf8');
  expect([code, JSON.parse(stdout).code, diagnostic().length]).toEqual([2, 'collector_start_failed', 8192]);
  expect(diagnostic()).toMatch(/fatal TypeError\n.*fault\.cjs:2 in descend/);
  expect(diagnostic()).not.toContain(SECRET);
  expect((await statusOf(world)).collector_state).toBe('crashed');
  await world.json('start');
  expect(diagnostic()).toBe('');
});

it('refuses with JSON, a code, a line on stderr and exit 2; and bad usage with stderr alone', async () => {
  const { world } = await registeredWorld();
  const lock = tryLock(world.root, 'launch');
  const { code, stdout, stderr } = await world.run(['start']);
  lock?.release();
  const refusal = JSON.parse(stdout);
  expect([code, refusal, stderr]).toEqual([
    2,
    { ok: false, error: expect.any(String), code: 'launch_in_progress' },
    `herdr-observer: ${refusal.error}\n`,
  ]);
  for (const usage of [
    [],
    ['evidence', '--hours', '2'],
    ['ack'],
    ['status', 'extra'],
    ['usage', '--since', 'May'],
    ['usage', '--since', '1d', '--until', '2d'],
  ]) {
    expect(await world.run(usage)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(/./) });
  }
  const view = await world.run(['owner-view', '--state', join(world.home, 'none.json')]);
  expect([view.code, JSON.parse(view.stderr)]).toEqual([
    2,
    { error: 'owner_projection_source_unreadable', recovery: expect.any(String) },
  ]);
});

it.each([
  ['PRAGMA user_version = 2', ['status', 'evidence', 'stop', 'next', 'start', 'serve']],
  [`INSERT INTO sources VALUES ('k', 1, '{"schema_version":1,"kind":"${SECRET}"}')`, ['start', 'collect', 'serve']],
])('leaves a store byte for byte unchanged after: %s', async (change, commands) => {
  const { world } = await registeredWorld();
  new Database(join(world.root, 'observer.sqlite3')).exec(change).close();
  const before = filesUnder(world.root)['observer.sqlite3'];
  for (const command of commands)
    expect(await world.run([command])).toMatchObject({ code: 2, stdout: expect.not.stringContaining(SECRET) });
  expect(filesUnder(world.root)['observer.sqlite3'] === before).toBe(true);
});

it('answers through observer.sh on a machine that has never had Herdr, and creates nothing', async () => {
  const world = await newWorld();
  const entry = async (...parameters: string[]) =>
    (
      await outcomeOf(
        spawn('bash', [repositoryPath('apps/observer-cli/observer.sh'), ...parameters], {
          env: { HOME: world.home, PATH: process.env.PATH },
        }),
      )
    ).stdout;
  expect(JSON.parse(await entry('status'))).toMatchObject({
    running: false,
    coverage: [],
    heartbeat: {},
    retention: {},
    sample_age_seconds: null,
    pending: { id: null },
    reports: [],
  });
  expect(JSON.parse(await entry('evidence'))).toMatchObject({ tokens: null, total_metrics: {} });
  expect(await entry('usage')).toContain('No spend found');
  expect(existsSync(join(world.home, '.local'))).toBe(false);
});

it('prints usage as a table with a trend, from logs large enough to be shared between threads', async () => {
  const world = await newWorld();
  const padding = jsonLines([{ type: 'user', pad: 'x'.repeat(2 ** 20) }]).repeat(4);
  for (let n = 0; n < 10; n++) {
    const rows = [0, n].map((id) =>
      claudeResponse(world.now + (id % 2) * 24 * HOUR, { id: `m${id}`, output: id % 2 ? 1000 : 1 }),
    );
    writeFile(join(world.home, `.claude/projects/p/s${n}.jsonl`), padding + jsonLines(rows));
  }
  expect((await world.run(['usage'])).stdout.split('\n')).toEqual([
    'day         runtime  input  output  cache read  cache write  responses  tool calls  tool errors    cost',
    '2026-09-14  claude      50       5       1,000          150          5           0            0  <$0.01',
    '2026-09-15  claude      50   5,000       1,000          150          5           0            0   $0.08',
    'total       claude     100   5,005       2,000          300         10           0            0   $0.08',
    '',
    'tokens a day  ▂█',
    '',
    expect.stringContaining('list prices in US dollars as of 2026-10-15'),
    '',
  ]);
});

it.skipIf(!hasShared())('gives every sample case its exact totals and counts through usage --json', async () => {
  const world = await newWorld();
  for (const set of ['native-logs', 'more-native-logs']) {
    for (const name of readdirSync(sharedPath('data', set)).filter((entry) => entry !== 'README.md')) {
      const HOME = join(world.home, name);
      cpSync(sharedPath('data', set, name), HOME, { recursive: true });
      const { totals, counts } = JSON.parse(readFileSync(join(HOME, 'expected.json'), 'utf8'));
      expect(JSON.parse((await world.run(['usage', '--json'], { HOME })).stdout), name).toMatchObject({
        totals,
        counts,
      });
    }
  }
});

it('collects a backlog large enough to be shared between threads, as usage counts it', async () => {
  const { world } = await registeredWorld();
  for (let n = 0; n < 10; n++) {
    const calls = ['first', `own-${n}`].map((call) => claudeResponse(world.now, { id: call, output: n + 1, call }));
    world.log(world.addAgent(`a${n}`), ...Array(8).fill({ type: 'user', pad: 'x'.repeat(2 ** 20) }), ...calls);
  }
  await world.json('collect');
  const { tokens, cost_usd, total_metrics } = await evidenceOf(world);
  expect(await world.json('usage', '--json')).toMatchObject({ totals: { claude: { ...tokens, cost_usd } } });
  expect(total_metrics).toMatchObject({ output_tokens: 65, tool_calls: 11, repeated_tool_fingerprints: 1 });
});

it('starts straight after a stop, and charges nothing for the time between', async () => {
  const { world, agent } = await registeredWorld();
  const spend = (output: number) => {
    world.advance(10);
    world.log(agent, claudeResponse(world.now, { id: `m${output}`, output }));
    world.advance(10);
  };
  await world.json('start');
  spend(1);
  await world.json('stop');
  spend(10);
  expect(await world.json('start')).toMatchObject({ status: 'starting' });
  expect(await evidenceOf(world)).toMatchObject({ tokens: { output: 1 }, pauses: [{ until: world.now }], outages: [] });
});

it('prints one line for a status bar, with the local day and the last hour', async () => {
  const { world, agent } = await registeredWorld();
  world.addAgent('stuck').agent_status = 'blocked';
  writeOwner(join(world.ownerRoot, 'state.json'), { foreman: world.addAgent('f'), quota: { main: 35, spare: 80 } });
  // Midnight in Kolkata is 18:30 UTC, ten and a half hours after the start.
  for (const hours of [10.4, 10.6, 12.5]) {
    world.log(agent, claudeResponse(world.now + hours * HOUR, { id: `m${hours}`, output: 1e5 }));
  }
  world.advance(13 * HOUR);
  await world.json('start');
  expect((await world.run(['status', '--line'], { TZ: 'Asia/Kolkata' })).stdout).toBe(
    '1 working, 1 blocked, 2 idle | $3.00 today | $1.50/h | quota 35% left (main)\n',
  );
});

it("runs from an installed or linked skill with nothing on PATH, and uses the foreman's view beside it", async () => {
  const { world, agent } = await registeredWorld();
  const skills = join(world.home, "my agent's skills");
  installView(skills);
  writeNewerOwner(join(world.ownerRoot, 'state.json'), {
    foreman: world.addAgent('f'),
    workers: [{ agent, task: 't' }],
  });
  const entry = (script: string, command: string, PATH = world.env.PATH) =>
    outcomeOf(spawn('/bin/bash', [script, command], { env: { ...world.env, PATH } }));

  await world.json('install-skill', join(skills, 'herdr-observer'));
  const installed = join(skills, 'herdr-observer', 'observer.sh');
  expect(await entry(installed, 'status', '/usr/bin:/bin')).toMatchObject({ code: 0 });
  expect(await entry(installed, 'collect')).toMatchObject({ code: 0 });
  expect((await evidenceOf(world)).current.agents).toContainEqual(expect.objectContaining({ name: 'busy', task: 't' }));

  symlinkSync(repositoryPath('apps/observer-cli/observer.sh'), join(skills, 'linked.sh'));
  expect(await entry(join(skills, 'linked.sh'), 'status')).toMatchObject({ code: 0 });
});

it("depends on none of JobCache's packages", () => {
  const { dependencies } = JSON.parse(readFileSync(repositoryPath('apps/observer-cli/package.json'), 'utf8'));
  const built = Object.values(filesUnder(repositoryPath('apps/observer-cli/dist'))).join();
  const required = new Set(Array.from(built.matchAll(/require\("(?!node:|\.)([^"]+)"\)/g), (match) => match[1]));
  expect([[...required].sort(), Object.keys(dependencies)]).toEqual(Array(2).fill(['better-sqlite3', 'fs-ext']));
});

it("opens no connection but Herdr's socket", async () => {
  const { world, agent } = await registeredWorld();
  world.log(agent, claudeResponse(world.now, { id: 'm', output: 1 }));
  const spy = join(world.home, 'spy.cjs');
  writeFileSync(
    spy,
    `const { prototype } = require('node:net').Socket;
     const { connect } = prototype;
     prototype.connect = function (to) { console.error(to[0].path); return connect.call(this, to); };`,
  );
  const { stderr } = await world.run(['collect'], { NODE_OPTIONS: `--require=${spy}` });
  expect(new Set(stderr.trim().split('\n'))).toEqual(new Set([world.herdr.socketPath]));
});
