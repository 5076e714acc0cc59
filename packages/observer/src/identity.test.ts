import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { agentRow, writeOwner } from '@jobcache/observer-kit';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { DAY, refusal, setUp } from '../test/set-up.js';
import { acknowledge, collect, next, readRole, register, report, stop, storeRootOf } from './index.js';

it('puts the root under XDG_STATE_HOME, or ~/.local/state when that is unset or empty', () => {
  const roots = ['/s', '', undefined].map((XDG_STATE_HOME) => storeRootOf({ HOME: '/h', XDG_STATE_HOME }));
  expect(roots).toEqual(['/s/herdr-observer', '/h/.local/state/herdr-observer', '/h/.local/state/herdr-observer']);
  expect(() => storeRootOf({ XDG_STATE_HOME: 'here' })).toThrow(refusal('state_home_not_absolute'));
});

describe('registration', () => {
  it('requires the registered live observer for next, ack, report and collect', async () => {
    const { world, observerIn, dueJob } = await setUp();
    const { id } = await dueJob();
    const other = observerIn({ HERDR_PANE_ID: world.addAgent('other').pane_id });
    for (const call of [
      () => next(other),
      () => acknowledge(other, id),
      () => report(other, id, 'urgent', '/'),
      () => collect(other),
    ]) {
      await expect(call()).rejects.toEqual(refusal('not_the_observer'));
    }
    await expect(next(observerIn({ HERDR_ENV: '0' }))).rejects.toEqual(refusal('outside_herdr'));
    await expect(next(observerIn({ HERDR_PANE_ID: 'w9:p9' }))).rejects.toEqual(refusal('pane_unverified'));
  });

  it('merges selected owners and keeps the first start time', async () => {
    const { world, store, observer } = await setUp();
    const { started_at } = store.get('config') ?? {};
    world.advance(DAY);
    await register(observer, ['/z.json']);
    await register(observer, ['~/a.json', '/z.json']);
    expect(store.get('config')).toMatchObject({ started_at, states: [join(world.home, 'a.json'), '/z.json'] });
    await expect(register(observer, ['a.json'])).rejects.toEqual(refusal('state_path_not_absolute'));
  });

  it('takes a replacement only after a stop, and keeps its inherited job as uncertain', async () => {
    const { world, store, observer, observerIn, dueJob } = await setUp();
    const job = await dueJob();
    await register(observer, []);
    expect(store.pendingJob()).toEqual(job);
    const successor = observerIn({ HERDR_PANE_ID: world.addAgent('successor').pane_id });
    await expect(register(successor, [])).rejects.toEqual(refusal('another_observer_registered'));
    stop(observer);
    await register(successor, []);
    expect((await next(successor)).data.job).toEqual({ ...job, send_status: 'unknown' });
  });

  it('follows a pane that has moved while its variable keeps the old id', async () => {
    const { world, store, observer, sample, status } = await setUp();
    for (const pane_id of ['w2:p1', 'w3:p1']) {
      world.observer.pane_id = pane_id;
      await sample();
      expect([store.get('binding')?.identity.pane_id, status().reporter_present]).toEqual([pane_id, true]);
    }
    expect(await next(observer)).toMatchObject({ draft_path: null });
  });

  it('registers an agy session', async () => {
    const { world, observer, sample, status } = await setUp();
    stop(observer);
    Object.assign(world.observer, {
      agent: 'agy',
      agent_session: { source: 'herdr:antigravity_cli', agent: 'agy', kind: 'id', value: 'a' },
    });
    await register(observer, []);
    await sample();
    expect(status().reporter_present).toBe(true);
  });

  it('gives way to a worker contract, even with its foreman offline', async () => {
    const { world, observerIn } = await setUp();
    const path = join(world.home, 'context.json');
    writeOwner(path, { foreman: agentRow('offline', '/'), workers: [{ agent: world.observer, task: 't' }] });
    const env = { FOREMAN_CONTEXT_STATE: path };
    await expect(register(observerIn(env), [])).rejects.toEqual(refusal('pane_owned'));
    expect(await readRole({ ...world.env, ...env }, world.home)).toEqual({ role: null, reason: 'pane_owned' });
  });
});

describe('the role reader', () => {
  it('reads only binding and config, and changes no file', async () => {
    const { world } = await setUp();
    const path = join(world.root, 'observer.sqlite3');
    new Database(path).exec(`INSERT INTO meta VALUES ('current', 'broken')`).close();
    const files = () => [readdirSync(world.root), readFileSync(path, 'base64')];
    const before = files();
    expect(await readRole(world.env, world.home)).toEqual({ role: 'observer', reason: 'registered_native_observer' });
    expect(files()).toEqual(before);
  });

  it('gives no role for another name or directory, or for stopped, incompatible, untrusted or missing storage', async () => {
    const { world, observer } = await setUp();
    const reasons = [(await readRole(world.env, '/')).reason];
    for (const change of [
      () => Object.assign(world.observer, { name: 'renamed' }),
      () => stop(observer),
      () => new Database(join(world.root, 'observer.sqlite3')).exec('PRAGMA user_version = 2').close(),
      () => chmodSync(world.root, 0o750),
      () => rmSync(world.root, { recursive: true }),
    ]) {
      change();
      reasons.push((await readRole(world.env, world.home)).reason);
    }
    expect(reasons).toEqual([
      'not_the_observer',
      'not_the_observer',
      'observer_disabled',
      'store_version_unsupported',
      'storage_unsafe',
      'store_missing',
    ]);
    expect(existsSync(world.root)).toBe(false);
  });
});
