import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  agentRow,
  claudeResponse,
  EPOCH,
  installView,
  writeFile,
  writeNewerOwner,
  writeOwner,
} from '@jobcache/observer-kit';
import type { EnabledConfig } from '@jobcache/observer-store';
import { describe, expect, it } from 'vitest';
import { HOUR, setUp } from '../../test/set-up.js';
import { register } from '../index.js';
import { Sampler } from './sampler.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);

async function withOwner() {
  const context = await setUp();
  const foreman = context.world.addAgent('foreman');
  const path = join(context.world.ownerRoot, 'state.json');
  const plan = (extra = {}) => writeOwner(path, { foreman, ...extra });
  plan();
  return { ...context, foreman, path, plan, coverage: () => context.status().coverage };
}

describe('the fleet', () => {
  it('gives an interval to its starting state and hour, and extrapolates over no gap', async () => {
    const { world, sample, evidence, status } = await setUp();
    const agent = world.addAgent('a');
    await sample(HOUR - 30);
    agent.agent_status = 'working';
    await sample(120);
    await sample(121);
    expect(evidence('a').by_hour).toEqual({
      [EPOCH]: { idle_seconds: 120, sample_seconds: 120, log_gap_samples: 1 },
      [EPOCH + HOUR]: { log_gap_samples: 2 },
    });
    expect(status().coverage).toContain('sample_gap_not_extrapolated');
  });

  it('names malformed, duplicate, unverified and excess agents, and samples the rest', async () => {
    const { world, herdr, store, sample } = await setUp();
    herdr.malformedRows = [{ pane_id: null }];
    const twins = ['x', 'y'].map((name) => world.addAgent(name, 'claude', 'same'));
    world.addAgent('bare', 'gemini').agent_session = undefined;
    for (const n of range(130)) world.addAgent(`n${n}`).name = null;
    await sample();
    expect(store.get('current')).toMatchObject({
      healthy: true,
      coverage: expect.arrayContaining([
        'malformed_agent_rows_excluded',
        'duplicate_native_sessions_excluded',
        'live_roster_truncated',
      ]),
      agents: expect.objectContaining({ length: 128, 1: expect.objectContaining({ name: herdr.agents[4]?.pane_id }) }),
      duplicates: [{ panes: twins.map(({ pane_id }) => pane_id) }],
      unverified_agents: [{ name: 'bare', provider: 'gemini', status: 'idle' }],
    });
  });

  it('names an absent Herdr as a gap, and goes on reading logs', async () => {
    const { world, store, observer, sample, output, status } = await setUp();
    const agent = world.addAgent('a');
    await sample();
    for (const id of ['one', 'two']) {
      world.log(agent, claudeResponse(world.now, { id, output: 4 }));
      await new Sampler(observer).sample(undefined, store.get('config') as EnabledConfig, Infinity);
    }
    expect([output(), status()]).toMatchObject([
      8,
      { coverage: ['herdr_snapshot_unavailable'], reporter_present: null },
    ]);
  });

  it('keeps extra fields in every record that a sample rewrites', async () => {
    const { store, sample } = await withOwner();
    await sample();
    for (const key of ['current', 'closures'] as const) store.merge(key, { later: 1 });
    for (const table of ['bins', 'sources'] as const)
      for (const row of [...store.rows(table)]) store.put(table, { ...row, value: { ...row.value, later: 1 } });
    await sample();
    const records = [
      store.get('current'),
      store.get('closures'),
      ...[...store.rows('bins'), ...store.rows('sources')].map(({ value }) => value),
    ];
    expect(records.map((record) => record?.later)).toEqual(Array(7).fill(1));
  });
});

describe('owners', () => {
  it('counts an owner only while its foreman is live, and an assignment only on full identity', async () => {
    const { world, foreman, plan, sample, seen, coverage } = await withOwner();
    const [agent, replaced] = [world.addAgent('a'), world.addAgent('b')];
    plan({
      workers: [
        { agent, task: 't' },
        { agent: { ...agentRow('b', '/'), pane_id: replaced.pane_id }, task: 'u' },
      ],
    });
    await sample();
    expect(['foreman', 'a', 'b', 'observer'].map((name) => seen(name)?.role)).toEqual([
      'foreman',
      'developer',
      'unassigned',
      'observer',
    ]);
    expect(coverage()).toEqual([]);
    foreman.cwd = '/elsewhere';
    await sample();
    expect([seen('a')?.role, coverage()]).toEqual([
      'unassigned',
      ['no_current_factory_owner; roles_backlog_and_outcomes_unknown'],
    ]);
  });

  it('keeps the binding of an unsupported owner, leaves its counts unknown and says what to do', async () => {
    const { path, sample, seen, status, evidence } = await withOwner();
    writeFileSync(path, '{"schema_version":12}');
    await sample();
    expect(seen('foreman')?.role).toBe('foreman');
    expect(evidence().current.factories).toMatchObject([
      { holds: null, active_assignments: null, section_coverage: { current: false, closures: false } },
    ]);
    const diagnostics = ['closures', 'current'].map((section) => ({
      source: 'owner_projection',
      section,
      refusal: 'owner_schema_unsupported',
      recovery: expect.any(String),
    }));
    expect([status().coverage_diagnostics, evidence().coverage_diagnostics]).toEqual([diagnostics, diagnostics]);
    expect(readFileSync(path, 'utf8')).toBe('{"schema_version":12}');
  });

  it('reads a newer owner through its own view, only as far as it must, and keeps its binding when a section fails', async () => {
    const { world, store, observer, foreman, path, seen, evidence, coverage } = await withOwner();
    installView(join(world.home, '.claude', 'skills'));
    const closures = range(160).map((sequence) => ({ sequence, at: EPOCH + sequence - 100, outcome: 'merged' }));
    const plan = { foreman, workers: [{ agent: world.addAgent('a'), task: 't' }], closures };
    const sampler = new Sampler(observer);
    const sample = async () => sampler.sample(await observer.herdr.roster(), store.get('config') as EnabledConfig, 1);
    writeNewerOwner(path, plan);
    world.advance(60);
    await sample();
    await sample();
    expect([seen('a')?.task, evidence().total_metrics.merged_task_closures, coverage()]).toEqual(['t', 60, []]);
    expect(readFileSync(`${path}.calls`, 'utf8').trim().split('\n').sort()).toEqual([
      'binding 0',
      'closures 0',
      'closures 100',
      'closures 50',
      'current 0',
    ]);
    writeNewerOwner(path, plan, { current: 'crash' });
    await sample();
    expect([seen('foreman')?.role, evidence().coverage_diagnostics]).toMatchObject([
      'foreman',
      [{ section: 'current', refusal: 'owner_projection_unavailable' }],
    ]);
  });

  it('gives an agent without a session the assignment of its pane and name', async () => {
    const { world, plan, sample, seen } = await withOwner();
    const agent = Object.assign(world.addAgent('g', 'gemini'), { agent_session: undefined });
    plan({ workers: [{ agent, task: 't' }] });
    await sample();
    expect(seen('g')).toMatchObject({ role: 'developer', task: 't' });
  });

  it('tells an oversized row and its own page limit apart', async () => {
    const { plan, sample, coverage } = await withOwner();
    plan({
      closures: [{ sequence: 1, at: EPOCH, task: 'x'.repeat(17_000) }],
      workers: range(500).map((n) => ({ agent: agentRow(`w${n}`, '/'), task: 't' })),
    });
    await sample();
    expect(coverage()).toEqual([
      'owner_evidence_unavailable',
      'owner_projection:closures:owner_projection_row_exceeds_budget',
      'owner_projection_pages_omitted',
      'owner_projection_row_exceeds_budget',
    ]);
  });

  it('deduplicates owners before their limit, and puts selected ones first', async () => {
    const { world, observer, sample, evidence, status } = await setUp();
    const own = (name: string, directory = world.home) => {
      writeOwner(join(directory, `${name}.json`), { foreman: world.addAgent(name), ownerRoot: world.ownerRoot });
      return join(world.home, `${name}.json`);
    };
    symlinkSync(world.home, join(world.home, 'alias'));
    for (const n of range(32)) own(`f${n}`);
    own('f0', join(world.home, 'alias'));
    await sample();
    expect([evidence().current.factories?.length, status().coverage]).toEqual([32, []]);
    const selected = own('z');
    await register(observer, [selected]);
    writeFile(join(world.ownerRoot, 'supervision-bindings', 'torn.json'), '{');
    await sample();
    expect(evidence().current.factories?.[0]?.owner).toBe(selected);
    expect(status()).toMatchObject({
      coverage: ['factory_receipt:source_invalid', 'factory_receipt_unreadable', 'factory_sources_truncated'],
      coverage_diagnostics: [{ source: 'factory_receipt', section: 'discovery', refusal: 'source_invalid' }],
    });
  });

  it('appends a quota observation only when it differs', async () => {
    const { plan, sample, evidence } = await withOwner();
    for (const main of [60, 60, 140]) {
      plan({ quota: { main } });
      await sample();
    }
    expect(evidence().quota_history[0]?.observations.map(({ headroom_pct }) => headroom_pct)).toEqual([60, null]);
  });
});

describe('closures', () => {
  it('counts each once, by outcome, however many there are', async () => {
    const { plan, sample, evidence } = await withOwner();
    const outcomes = ['merged', 'abandoned', undefined];
    plan({
      closures: range(901).map((sequence) => ({
        sequence,
        at: EPOCH - 1 + Math.sign(sequence),
        outcome: outcomes[sequence % 3],
      })),
    });
    await sample();
    await sample();
    expect(evidence('recorded-task-closures').total_metrics).toEqual({
      recorded_task_closures: 900,
      merged_task_closures: 300,
      abandoned_task_closures: 300,
      closure_outcome_unknown: 300,
    });
  });

  it('counts one dated ahead when its time has come', async () => {
    const { plan, sample, evidence, coverage } = await withOwner();
    plan({
      closures: [
        { sequence: 1, at: EPOCH + 100 },
        { sequence: 2, at: EPOCH },
        { sequence: null, at: EPOCH },
      ],
    });
    await sample();
    expect(coverage()).toEqual(['closure_sequence_unknown', 'closure_timestamp_unavailable_or_ahead']);
    await sample();
    await sample();
    expect(evidence().total_metrics.recorded_task_closures).toBe(2);
  });

  it('refreshes current owners before evicting, and excludes the older history of one that returns', async () => {
    const { world, store, path, plan, sample, evidence, coverage } = await withOwner();
    const others = Object.fromEntries(range(32).map((n) => [`/gone/${n}`, 1]));
    store.set('closures', { schema_version: 1, by_owner: { [path]: 0, ...others } });
    await sample();
    expect(store.get('closures')?.evicted_through).toBe(world.now);
    expect(Object.keys(store.get('closures')?.by_owner ?? {})).toEqual([...Object.keys(others).slice(1), path]);
    store.merge('closures', { by_owner: {} });
    plan({
      closures: [
        { sequence: 1, at: world.now },
        { sequence: 2, at: world.now + 1 },
      ],
    });
    await sample();
    expect([evidence().total_metrics.recorded_task_closures, coverage()]).toEqual([
      1,
      ['closure_history_before_eviction_floor_excluded'],
    ]);
  });
});
