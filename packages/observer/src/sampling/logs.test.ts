import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Catalog, logRootsOf, RUNTIMES } from '@jobcache/native-logs';
import {
  claudeResponse,
  claudeToolResult,
  codexCount,
  codexRow,
  EPOCH,
  grokTurn,
  jsonLines,
  OpenCodeLog,
  openCodeStep,
  openCodeTool,
  piResponse,
  writeOwner,
} from '@jobcache/observer-kit';
import type { Cursor, EnabledConfig } from '@jobcache/observer-store';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, setUp } from '../../test/set-up.js';
import { collect } from '../index.js';
import { ChargedKeys } from './charged-keys.js';
import { Sampler } from './sampler.js';

const response = (at: number, id: string, output: number) => claudeResponse(at, { id, output });

describe.skipIf(!hasShared())('the sample cases', () => {
  const cases = (hasShared() ? ['native-logs', 'more-native-logs'] : [])
    .flatMap((set) => readdirSync(sharedPath('data', set)).map((name) => `${set}/${name}`))
    .filter((name) => !name.endsWith('README.md'));

  it.each(cases)('collects the exact totals and counts of %s at every step, across restarts', async (name) => {
    const { world, sample, evidence } = await setUp();
    const at = (path: string) => join(world.home, path);
    cpSync(sharedPath('data', name), world.home, { recursive: true });
    const catalog = new Catalog(logRootsOf({}, world.home));
    for (const runtime of RUNTIMES) for (const id of catalog.list(runtime).ids()) world.addAgent(id, runtime, id);

    const expected = JSON.parse(readFileSync(at('expected.json'), 'utf8'));
    for (const { ops = [], totals, counts } of [expected, ...(expected.steps ?? [])]) {
      for (const { op, path, from, to } of ops) {
        if (op === 'move') mkdirSync(dirname(at(to)), { recursive: true });
        if (op === 'move') renameSync(at(path), at(to));
        else (op === 'append' ? appendFileSync : writeFileSync)(at(path), readFileSync(at(from)));
      }
      await sample(3 * HOUR);
      for (const runtime of Object.keys(totals)) {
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
    cost_usd: expect.closeTo(0.0003075, 9),
    priced_tokens: 247,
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
  world.addAgent('g', 'copilot');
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

it('takes the context size from the last request of a turn with an advisor', async () => {
  const { world, sample, seen } = await setUp();
  const request = (type: string, input_tokens: number) => ({ type, input_tokens, output_tokens: 1 });
  const iterations = [request('message', 1000), request('message', 1100), request('advisor_message', 5000)];
  const usage = { input_tokens: 2100, output_tokens: 2, iterations };
  world.log(world.addAgent('a'), { ...response(EPOCH, 'm', 0), message: { id: 'm', usage } });
  await sample();
  expect(seen('a')?.context_tokens).toBe(1100);
});

it("remembers an open script and a gateway's open stream from one sample to the next", async () => {
  const { world, sample, evidence } = await setUp();
  const [claude, codex] = [world.addAgent('a'), world.addAgent('b', 'codex')];
  const streamed = (usage: object) => ({
    ...response(EPOCH, 'm', 0),
    requestId: undefined,
    message: { id: 'm', usage },
  });
  world.log(claude, streamed({ input_tokens: 900 }));
  world.log(codex, codexRow(EPOCH, 'response_item', { type: 'custom_tool_call', call_id: 'c', name: 'exec' }));
  await sample();
  world.log(claude, streamed({ input_tokens: 5, cache_read_input_tokens: 900, output_tokens: 1 }));
  world.log(
    codex,
    codexRow(EPOCH, 'event_msg', { type: 'item_completed', item: { type: 'CommandExecution', exit_code: 1 } }),
  );
  await sample();
  expect(evidence().total_metrics).toMatchObject({ responses: 1, input_tokens: 5, tool_errors: 1 });
});

it('reads a pi session at the path that Herdr gives, and charges nothing again when pi rewrites it with ids', async () => {
  const { world, sample, output } = await setUp();
  const value = join(world.home, 'elsewhere', 'notes.jsonl');
  world.addAgent('a', 'pi').agent_session = { source: 'herdr:pi', agent: 'pi', kind: 'path', value };
  world.log(value, piResponse(EPOCH, undefined, 1));
  await sample();
  writeFileSync(value, jsonLines([piResponse(EPOCH, 'aa', 1), piResponse(EPOCH + 1, 'bb', 10)]));
  await sample();
  expect(output('a')).toBe(11);
});

it("reads several roots, and takes relative ones from the observer's directory", async () => {
  const { world, observerIn, output } = await setUp();
  for (const [index, root] of ['a', 'b'].entries()) {
    world.addAgent(root, 'claude', root);
    world.log(join(world.home, root, 'projects', 'p', `${root}.jsonl`), response(EPOCH, root, 10 ** index));
  }
  await collect(observerIn({ CLAUDE_CONFIG_DIR: 'a, b' }));
  expect([output('a'), output('b')]).toEqual([1, 10]);
});

it("charges a Grok fork none of its parent's prompts, though the parent was never collected", async () => {
  const { world, sample, output } = await setUp();
  const folder = (id: string) => join(world.home, '.grok', 'sessions', 'p', id);
  world.addAgent('a', 'grok', 'fork');
  world.log(join(folder('parent'), 'updates.jsonl'), grokTurn(EPOCH - DAY, 'old', 100));
  world.log(join(folder('fork'), 'updates.jsonl'), grokTurn(EPOCH, 'old', 100), grokTurn(EPOCH, 'new', 1));
  world.log(join(folder('fork'), 'summary.json'), { parent_session_id: 'parent' });
  await sample();
  expect(output('a')).toBe(1);
});

it('follows OpenCode rows that change in place, in a session and in its child', async () => {
  const { world, sample, evidence, seen } = await setUp();
  const log = new OpenCodeLog(join(world.home, '.local/share/opencode/opencode.db'));
  world.addAgent('a', 'opencode', 'top');
  log.session('top', EPOCH);
  log.session('child', EPOCH, 'top');
  log.message('top', 'm', EPOCH, [openCodeStep(1), openCodeTool('c', 'running')], { time: { created: EPOCH * 1000 } });
  log.message('top', 'queued', EPOCH + 30, [], { role: 'user' });
  await sample();
  log.message('top', 'm', EPOCH, [openCodeStep(1), openCodeTool('c', 'error'), openCodeStep(10)]);
  log.message('child', 'n', EPOCH + 1, [openCodeStep(100)]);
  await sample();
  await sample();
  log.db.close();
  expect(evidence('a').total_metrics).toMatchObject({
    output_tokens: 111,
    responses: 3,
    tool_calls: 1,
    tool_errors: 1,
  });
  expect(seen('a')).toMatchObject({ model: 'gpt-5.4', context_tokens: 1100, log_coverage: [] });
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
  while ((await new Sampler(observer).sample(roster, config, 1)).behind) samples++;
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
  await expect(sampler.sample(roster, config, Infinity)).rejects.toThrow('disk');
  expect([store.count('sources'), output()]).toEqual([0, undefined]);
  Reflect.deleteProperty(store, 'merge');
  await sampler.sample(roster, config, Infinity);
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
