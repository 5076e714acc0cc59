import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { chmodSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { OBSERVER_MAIN, outcomeOf, World } from '@jobcache/observer-kit';
import { hasShared } from '@jobcache/test-kit/shared';
import { alternate, type Bench, type Suite, secondsOf, spreadOf } from '../suite.js';
import { RunningCollector } from './observer-collector.js';
import { type Logs, makeLogs, responsesUnder, spreadOver } from './observer-logs.js';
import { OTHER_RUNTIMES } from './observer-runtimes.js';

const IDLE_AGENTS = 100;
const CYCLE_SECONDS = 60;
const STATUS_CHANGES = 10;

/** The least that any reader of every line must do. */
const PARSE_EVERY_LINE = `
const fs = require('node:fs');
for (const name of fs.readdirSync('.claude', { recursive: true })) {
  if (!name.endsWith('.jsonl')) continue;
  const log = fs.readFileSync('.claude/' + name);
  for (let start = 0, end; (end = log.indexOf(10, start)) >= 0; start = end + 1) JSON.parse(log.toString('utf8', start, end));
}`;

/** The Rust program itself, without the Node launcher that its npm package puts in front of it. */
function ccusageBinary(): string {
  const manifest = realpathSync(new URL('../../node_modules/ccusage/package.json', import.meta.url));
  const binary = createRequire(manifest).resolve(`@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`);
  chmodSync(binary, 0o755);
  return binary;
}

/** Times a program from launch to exit, and hands its output to `check`. */
async function timed(
  home: string,
  [program = '', ...parameters]: string[],
  check?: (stdout: string) => void,
): Promise<number> {
  const began = performance.now();
  const { code, stdout, stderr } = await outcomeOf(spawn(program, parameters, { cwd: home, env: { HOME: home } }));
  const seconds = (performance.now() - began) / 1000;
  strictEqual(code, 0, stderr);
  check?.(stdout);
  return seconds;
}

const ours = (...parameters: string[]): string[] => [process.execPath, OBSERVER_MAIN, ...parameters];
const peer = (runtime: string, ...parameters: string[]): string[] => [
  ccusageBinary(),
  runtime,
  'daily',
  '--offline',
  '--json',
  ...parameters,
];

function contendersOf(
  { home }: World,
  { tokens }: Logs,
): Record<'ccusage' | 'evidence' | 'usage', () => Promise<number>> {
  const check = (counted: object, cost_usd: number): void => {
    deepStrictEqual(counted, tokens);
    ok(cost_usd > 0);
  };
  return {
    ccusage: () =>
      timed(home, peer('claude'), (out) => strictEqual(JSON.parse(out).totals.cacheReadTokens, tokens.cache_read)),
    evidence: () =>
      timed(home, ours('evidence', '--hours', '336'), (out) => check(JSON.parse(out).tokens, JSON.parse(out).cost_usd)),
    usage: () =>
      timed(home, ours('usage', '--json'), (out) => {
        const { cost_usd, ...counted } = JSON.parse(out).totals.claude;
        check(counted, cost_usd);
      }),
  };
}

async function measureCatchUp(
  bench: Bench,
  world: World,
  logs: Logs,
  size: string,
  rounds: number,
): Promise<[number, number]> {
  const peaks: number[] = [];
  const { parse, ccusage, collector } = await alternate(rounds, {
    ccusage: contendersOf(world, logs).ccusage,
    parse: () => timed(world.home, [process.execPath, '-e', PARSE_EVERY_LINE]),
    async collector() {
      const running = await RunningCollector.register(world, logs.startedAt);
      const seconds = await secondsOf(() => running.catchUp(logs));
      peaks.push(running.peakMegabytes());
      await running.stop();
      await contendersOf(world, logs).evidence();
      return seconds;
    },
  });
  bench.figure(`${size}: read and JSON.parse every line`, parse, 's');
  bench.figure(`${size}: ccusage, in the same rounds`, ccusage, 's');
  bench.figure(`${size}: the collector catches up, launch included`, collector, 's');
  bench.figure(`${size}: its peak memory`, spreadOf(peaks), 'MB');
  return [collector.median / parse.median, collector.median / ccusage.median];
}

async function race(bench: Bench, world: World, logs: Logs, size: string, rounds: number): Promise<[number, number]> {
  const { ccusage, evidence, usage } = await alternate(rounds, contendersOf(world, logs));
  bench.figure(`${size}: ccusage claude daily --offline --json`, ccusage, 's');
  bench.figure(`${size}: herdr-observer evidence --hours 336`, evidence, 's');
  bench.figure(`${size}: herdr-observer usage --json`, usage, 's');
  return [ccusage.median / evidence.median, ccusage.median / usage.median];
}

/** The last week of a year of logs. */
async function raceOnWeek(bench: Bench, { home }: World, size: string, rounds: number): Promise<number> {
  spreadOver(home, 365);
  const responses = responsesUnder(home);
  const weekAgo = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 'YYYY-MM-DD'.length);
  const { ccusage, usage } = await alternate(rounds, {
    ccusage: () => timed(home, peer('claude', '--since', weekAgo.replaceAll('-', ''))),
    usage: () =>
      timed(home, ours('usage', '--since', '7d', '--json'), (out) => {
        const { since, totals, files, files_skipped } = JSON.parse(out);
        const recent = responses.filter(({ ms }) => ms >= Date.parse(since));
        strictEqual(
          totals.claude.output,
          recent.reduce((sum, { output }) => sum + output, 0),
        );
        ok(recent.length > 0 && files_skipped > files);
      }),
  });
  bench.figure(`${size} over a year: ccusage --since, a week ago`, ccusage, 's');
  bench.figure(`${size} over a year: herdr-observer usage --since 7d --json`, usage, 's');
  return ccusage.median / usage.median;
}

async function raceOnOtherRuntimes(bench: Bench): Promise<void> {
  for (const [runtime, make] of Object.entries(OTHER_RUNTIMES)) {
    const home = join(bench.scratch, runtime);
    const output = make(home, 300);
    const { ccusage, usage } = await alternate(7, {
      ccusage: () => timed(home, peer(runtime), (out) => strictEqual(JSON.parse(out).totals.outputTokens, output)),
      usage: () =>
        timed(home, ours('usage', '--json'), (out) => strictEqual(JSON.parse(out).totals[runtime].output, output)),
    });
    bench.figure(`300 MB of ${runtime}: ccusage`, ccusage, 's');
    bench.figure(`300 MB of ${runtime}: herdr-observer usage --json`, usage, 's');
    bench.ratio(`usage_vs_ccusage_${runtime}`, ccusage.median / usage.median);
  }
}

async function measureIdleFleet(bench: Bench, world: World, logs: Logs): Promise<void> {
  const running = await RunningCollector.register(world, logs.startedAt);
  const agents = await running.show(logs.sessions.slice(0, IDLE_AGENTS));
  const cpuOf = async (work: () => Promise<unknown>): Promise<number> => {
    const before = running.cpuSeconds();
    await work();
    return running.cpuSeconds() - before;
  };

  const delays: number[] = [];
  const changesCpu = await cpuOf(async () => {
    for (const agent of agents.slice(0, STATUS_CHANGES)) {
      world.advance(1);
      world.herdr.setStatus(agent, 'blocked');
      delays.push(
        await secondsOf(() =>
          running.sees((now) => now.agents.some((seen) => seen.pane_id === agent.pane_id && seen.status === 'blocked')),
        ),
      );
    }
  });
  bench.figure('a status change reaches the store, one straight after another', spreadOf(delays), 's');

  // The quick run is shorter than a cycle, so it adds the cost of one sample to that of waiting.
  const seconds = bench.quick ? 8 : CYCLE_SECONDS + 1;
  const share =
    (await cpuOf(() => setTimeout(seconds * 1000))) / seconds +
    (bench.quick ? changesCpu / STATUS_CHANGES / CYCLE_SECONDS : 0);
  bench.figure(`an idle fleet of ${IDLE_AGENTS} agents`, share * 100, '% of a core');
  await running.stop();
}

async function withLogs(megabytes: number, use: (world: World, logs: Logs) => Promise<void>): Promise<void> {
  const world = await World.create();
  try {
    await use(world, makeLogs(world.home, megabytes));
  } finally {
    await world.destroy();
  }
}

export const run: Suite = async (bench) => {
  await raceOnOtherRuntimes(bench);
  if (!hasShared()) return;
  await withLogs(300, async (world, logs) => {
    const [vsParse, vsCcusage] = await measureCatchUp(bench, world, logs, '300 MB', 5);
    bench.ratio('catch_up_vs_parse', vsParse, { atMost: 2 });
    bench.ratio('catch_up_vs_ccusage', vsCcusage, { atMost: 3.5 });
    const [evidence, usage] = await race(bench, world, logs, '300 MB', bench.quick ? 7 : 11);
    bench.ratio('evidence_vs_ccusage', evidence, { atLeast: 2 });
    bench.ratio('usage_vs_ccusage', usage, { atLeast: 0.8 });
    await measureIdleFleet(bench, world, logs);
    bench.ratio('usage_since_vs_ccusage', await raceOnWeek(bench, world, '300 MB', 7));
  });
  if (bench.quick) return;
  await withLogs(3000, async (world, logs) => {
    const [vsParse, vsCcusage] = await measureCatchUp(bench, world, logs, '3 GB', 1);
    bench.ratio('catch_up_vs_parse_3gb', vsParse, { atMost: 2 });
    bench.ratio('catch_up_vs_ccusage_3gb', vsCcusage, { atMost: 3.5 });
    const [evidence, usage] = await race(bench, world, logs, '3 GB', 3);
    bench.ratio('evidence_vs_ccusage_3gb', evidence, { atLeast: 10 });
    bench.ratio('usage_vs_ccusage_3gb', usage, { atLeast: 1 });
    bench.ratio('usage_since_vs_ccusage_3gb', await raceOnWeek(bench, world, '3 GB', 3), { atLeast: 2 });
  });
};
