import { spawn } from 'node:child_process';
import { copyFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  claudeResponse,
  codexCount,
  EPOCH,
  OBSERVER_MAIN,
  outcomeOf,
  type World,
  writeFile,
} from '@jobcache/observer-kit';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { dueReport, evidenceOf, HOUR, newWorld, registeredWorld, statusOf, withStore } from './world.js';

/** The kernel refuses any write beyond this many KiB of a file, as a full disk would. */
function runWithFileLimit(world: World, kib: number, parameters: string[]) {
  return outcomeOf(
    spawn('bash', ['-c', `ulimit -f ${kib}; exec "$@"`, 'limited', process.execPath, OBSERVER_MAIN, ...parameters], {
      env: world.env,
    }),
  );
}

it('loses no job, receipt or spend when writes fail, and goes on when they work again', async () => {
  const { world, agent } = await registeredWorld();
  const first = await dueReport(world);
  writeFileSync(first.draft, '# First\n');
  await world.json(...first.parameters);
  const { id, draft, parameters } = await dueReport(world);
  writeFileSync(draft, 'x'.repeat(6000));
  world.log(agent, ...Array.from({ length: 5000 }, (_, n) => claudeResponse(world.now, { id: `m${n}`, output: 1 })));

  const size = statSync(join(world.root, 'observer.sqlite3')).size / 1024;
  // In turn: the report's file, the journal, the database's pages and its growth cannot be written.
  for (const [kib, command] of [
    [4, parameters],
    [8, parameters],
    [20, parameters],
    [0, ['ack', '--job', id]],
    [size, ['collect']],
  ] as const) {
    const { code, stdout } = await runWithFileLimit(world, kib, [...command]);
    expect([code, JSON.parse(stdout).code]).toEqual([2, expect.stringMatching(/^storage_/)]);
    expect(await statusOf(world)).toMatchObject({ pending: { id }, reports: [{ id: first.id }], damaged_reports: [] });
  }
  await world.json('collect');
  expect([(await evidenceOf(world)).tokens?.output, await world.json(...parameters)]).toMatchObject([
    5000,
    { ok: true, id },
  ]);
});

it('opens whole a store written by the first version, and recognises the history in it', async () => {
  const world = await newWorld();
  const path = join(world.root, 'observer.sqlite3');
  mkdirSync(world.root, { recursive: true });
  copyFileSync(new URL('../fixtures/observer-v1.sqlite3', import.meta.url), path);
  const db = new Database(path);
  for (const table of ['meta', 'sources', 'bins', 'reports'])
    db.prepare(`UPDATE ${table} SET value = replace(value, '/home/user', ?)`).run(world.home);
  expect(db.prepare('SELECT count(*) FROM meta').pluck().get()).toBe(9);
  db.close();
  await withStore(world, (store) => {
    store.verify();
    for (const { value } of store.rows('reports')) writeFile(value.path, '# Findings\n');
    const { pane_id, ...agent_session } = store.get('binding')?.identity ?? {};
    Object.assign(world.observer, { pane_id, agent_session });
    world.env.HERDR_PANE_ID = pane_id;
  });
  world.advance(13 * HOUR);
  expect(await statusOf(world)).toMatchObject({
    pending: { send_status: 'sent' },
    reports: [{ kind: 'urgent' }],
    damaged_reports: [],
  });
  expect((await evidenceOf(world)).tokens).toEqual({ input: 50, output: 47, cache_read: 260, cache_write: 30 });

  // The same rows in new files, and one response that has grown: only the stored keys can tell them apart.
  world.log(world.addAgent('fork'), claudeResponse(EPOCH + 1, { id: 'm', output: 45, call: 'c' }));
  world.log(world.addAgent('foreman', 'codex', 'f'), codexCount(EPOCH + 1, [100, 60, 7], [100, 60, 7]));
  await world.json('collect');
  expect((await evidenceOf(world)).total_metrics).toMatchObject({ output_tokens: 52, responses: 2, tool_calls: 1 });
});
