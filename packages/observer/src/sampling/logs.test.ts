import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  claudeResponse,
  claudeToolResult,
  codexCount,
  codexRow,
  EPOCH,
  jsonLines,
  writeOwner,
} from '@jobcache/observer-kit';
import type { Cursor, EnabledConfig } from '@jobcache/observer-store';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, setUp } from '../../test/set-up.js';
import { ChargedKeys } from './charged-keys.js';
import { Sampler } from './sampler.js';

const response = (at: number, id: string, output: number) => claudeResponse(at, { id, output });

describe.skipIf(!hasShared())('the sample cases', () => {
  const cases = hasShared()
    ? readdirSync(sharedPath('data', 'native-logs')).filter((name) => name !== 'README.md')
    : [];

  it.each(cases)('collects the exact totals and counts of %s at every step, across restarts', async (name) => {
    const { world, sample, evidence } = await setUp();
    const at = (path: string) => join(world.home, path);
    cpSync(sharedPath('data', 'native-logs', name), world.home, { recursive: true });
    const logs = readdirSync(world.home, { recursive: true, encoding: 'utf8' });
    const sessions = new Map(
      logs.map((path) => [/([\da-f-]{36})\.jsonl$/.exec(path)?.[1], path.includes('codex') ? 'codex' : 'claude']),
    );
    for (const [id, runtime] of sessions) if (id) world.addAgent(id, runtime, id);

    const expected = JSON.parse(readFileSync(at('expected.json'), 'utf8'));
    for (const { ops = [], totals, counts } of [expected, ...(expected.steps ?? [])]) {
      for (const { op, path, from, to } of ops) {
        if (op === 'move') mkdirSync(dirname(at(to)), { recursive: true });
        if (op === 'move') renameSync(at(path), at(to));
        else (op === 'append' ? appendFileSync : writeFileSync)(at(path), readFileSync(at(from)));
      }
      await sample(3 * HOUR);
      for (const runtime of ['claude', 'codex']) {
        const { tokens, metrics = {} } = evidence().by_provider.find(({ provider }) => provider === runtime) ?? {};
        expect(tokens ?? { input: 0, output: 0, cache_read: 0, cache_write: 0 }).toEqual(totals[runtime]);
        expect(
          Object.fromEntries(Object.keys(counts[runtime]).map((counter) => [counter, metrics[counter] ?? 0])),
        ).toEqual(counts[runtime]);
      }
    }
  });
});

it("keeps each runtime's own counter names, and adds disjoint tokens", async () => {
  const { world, sample, evidence, seen } = await setUp();
  const calls = ['t1', 't2'].map((call) => claudeResponse(EPOCH, { id: 'm', output: 7, call }));
  world.log(world.addAgent('one'), response(EPOCH, 'm', 1), ...calls, claudeToolResult(EPOCH, 't1'));
  world.log(
    world.addAgent('two', 'codex'),
    codexRow(EPOCH, 'turn_context', { model: 'x', effort: 'high' }),
    codexCount(EPOCH, [100, 60, 5], [100, 60, 5]),
    codexRow(EPOCH, 'response_item', { type: 'message', role: 'assistant', content: [{ text: 'é' }] }),
    codexCount(EPOCH, [50, 0, 1]),
  );
  await sample();
  expect(evidence('one').total_metrics).toEqual({
    responses: 1,
    input_tokens: 10,
    output_tokens: 7,
    cache_read_input_tokens: 200,
    cache_creation_input_tokens: 30,
    tool_calls: 2,
    repeated_tool_fingerprints: 1,
    tool_output_bytes: 16,
    assistant_bytes: 16,
  });
  expect(evidence('two').total_metrics).toEqual({
    responses: 2,
    turns: 1,
    input_tokens: 150,
    cached_input_tokens: 60,
    output_tokens: 6,
    token_counter_resets: 1,
    assistant_bytes: 16,
  });
  expect(evidence().tokens).toEqual({ input: 100, output: 13, cache_read: 260, cache_write: 30 });
  expect(seen('two')).toMatchObject({ model: 'x', effort: 'high', context_tokens: 50, log_coverage: [] });
});

it('charges nothing from before the start, and names what it cannot date', async () => {
  const { world, sample, output, seen } = await setUp();
  const undated = { ...response(0, 'd', 8), timestamp: '2026-09-14T08:00:30' };
  world.log(
    world.addAgent('a'),
    response(EPOCH - 1, 'a', 1),
    response(EPOCH, 'b', 2),
    response(EPOCH + DAY, 'c', 4),
    undated,
  );
  await sample();
  expect([output(), seen('a')?.log_coverage]).toEqual([
    2,
    ['malformed_native_log_record', 'native_log_timestamp_outside_collection_clock'],
  ]);
});

it('leaves work from before an assignment unattributed', async () => {
  const { world, sample, evidence } = await setUp();
  const agent = world.addAgent('a');
  writeOwner(join(world.ownerRoot, 'state.json'), {
    foreman: world.addAgent('f'),
    workers: [{ agent, task: 't', at: EPOCH + 10 }],
  });
  world.log(agent, response(EPOCH + 9, 'a', 1), response(EPOCH + 10, 'b', 2));
  await sample();
  expect(evidence().profiles.map(({ role, task, tokens }) => [role, task, tokens?.output])).toEqual([
    ['developer', 't', 2],
    ['unattributed', null, 1],
  ]);
});

it('shows a missing or unsupported log as a gap and as unknown, never as zero', async () => {
  const { world, sample, evidence, seen } = await setUp();
  world.addAgent('g', 'grok');
  await sample();
  expect([seen('g')?.log_coverage, seen('observer')?.log_coverage]).toEqual([
    ['native_log_unsupported'],
    ['native_log_not_found'],
  ]);
  expect(evidence()).toMatchObject({
    tokens: null,
    total_metrics: { log_gap_samples: 2 },
    by_agent: [{ tokens: null }, { tokens: null }],
  });
});

it("charges a Codex fork none of its parent's history, though the parent was never collected, and its subagent's work", async () => {
  const { world, sample, output } = await setUp();
  const fork = world.addAgent('fork', 'codex', 'f');
  const beside = (id: string) => world.logPathOf(fork).replace('-f.jsonl', `-${id}.jsonl`);
  const meta = (id: string, extra = {}) => codexRow(EPOCH, 'session_meta', { id, ...extra });
  const count = (total: number, last: number) => codexCount(EPOCH, [0, 0, total], [0, 0, last]);
  world.log(beside('p'), meta('p'), count(100, 100));
  world.log(fork, meta('f', { forked_from_id: 'p' }), count(100, 100), count(102, 2));
  world.log(
    beside('s'),
    meta('s', { source: { subagent: { thread_spawn: { parent_thread_id: 'f' } } } }),
    count(100, 100),
    count(105, 3),
  );
  await sample();
  expect(output('fork')).toBe(5);
});

it('finishes the log of an agent that has left', async () => {
  const { world, herdr, store, sample, output } = await setUp();
  const agent = world.addAgent('a');
  await sample();
  world.log(agent, response(world.now, 'last', 9));
  herdr.agents.pop();
  await sample();
  expect([output('a'), store.get('current')?.departed]).toEqual([9, undefined]);
});

it('never charges evicted history again, even when it takes many samples to read', async () => {
  const { world, herdr, store, observer, sample, output, evidence } = await setUp();
  const agent = world.addAgent('a');
  world.log(agent, ...Array.from({ length: 4000 }, (_, n) => response(EPOCH + n, `m${n}`, 1)));
  await sample(2 * HOUR);
  herdr.agents.pop();
  await sample();
  for (const source of [...store.rows('sources')]) store.put('sources', { ...source, at: world.now - 29 * DAY });
  await sample();
  herdr.agents.push(agent);
  world.log(agent, response(world.now + 1, 'new', 500));
  world.advance(MINUTE);
  const [roster, config] = [await observer.herdr.roster(), store.get('config') as EnabledConfig];
  let samples = 1;
  while (new Sampler(observer).sample(roster, config, 1).behind) samples++;
  expect([output(), samples > 3]).toEqual([4500, true]);
  expect(evidence().retention).toMatchObject({ sources_evicted: 2, telemetry_floor: world.now - MINUTE });
  expect(JSON.stringify(evidence().log_coverage)).toContain('native_log_prefix_not_collected');
});

it('raises the floor over keys that it trims, so that neither a fork nor a rewrite is charged again', async () => {
  const { world, store, sample, output } = await setUp();
  const history = Array.from({ length: 200 }, (_, n) => response(EPOCH + n, `m${n}`, 1));
  const agent = world.addAgent('a');
  world.log(agent, ...history);
  await sample(HOUR);
  const keys = new ChargedKeys(store, 1000);
  expect(keys.ledger).toBeDefined();
  store.write(() => keys.trim(world.now));
  expect(
    [...store.rows('sources')].map(({ value }) => (value as Cursor).charged_keys ?? '').join('').length,
  ).toBeLessThan(1000);
  writeFileSync(world.logPathOf(agent), jsonLines([response(world.now, 'x', 1000), ...history]));
  world.log(world.addAgent('fork'), ...history, response(world.now, 'y', 2000));
  await sample();
  expect(output()).toBe(3200);
});

it('loses and repeats nothing when a sample fails to commit', async () => {
  const { world, store, observer, output } = await setUp();
  world.log(world.addAgent('a'), response(EPOCH, 'a', 5));
  const [sampler, roster, config] = [
    new Sampler(observer),
    await observer.herdr.roster(),
    store.get('config') as EnabledConfig,
  ];
  store.merge = () => {
    throw new Error('disk');
  };
  expect(() => sampler.sample(roster, config, Infinity)).toThrow('disk');
  expect([store.count('sources'), output()]).toEqual([0, undefined]);
  Reflect.deleteProperty(store, 'merge');
  sampler.sample(roster, config, Infinity);
  expect(output()).toBe(5);
});

it('keeps totals whole when a bin has too many profiles, or a tool input is too deep to hash', async () => {
  const { world, store, sample, output } = await setUp();
  const agent = world.addAgent('a');
  world.log(
    agent,
    ...Array.from({ length: 40 }, (_, n) => claudeResponse(EPOCH, { id: `m${n}`, output: 1, model: `model-${n}` })),
  );
  const deep = '['.repeat(50_000) + ']'.repeat(50_000);
  appendFileSync(
    world.logPathOf(agent),
    jsonLines([claudeResponse(EPOCH, { id: 'd', output: 1, call: 't' })]).replace(/\{"command":.*?\}/, deep),
  );
  await sample();
  const profiles = [...store.rows('bins')].find(({ value }) => value.name === 'a')?.value.profiles ?? {};
  expect([output(), Object.keys(profiles).length, profiles.unattributed?.metrics.output_tokens]).toEqual([41, 16, 26]);
});
