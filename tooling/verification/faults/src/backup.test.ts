import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresPrograms, runApp } from '@jobcache/cache-kit';
import { connectDatabase, sql } from '@jobcache/database';
import { objectKey, objectStoreFromEnvironment } from '@jobcache/object-store';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { suiteEngine } from '../test/engine.js';
import { Load } from './load.js';
import { Stage } from './stage.js';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'backup-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

/** The two scripts under a heading of the manual: backup, and restore. */
function scriptsOf(heading) {
  const [, section] = readFileSync(repositoryPath('docs/durability.md'), 'utf8').split(`### ${heading}\n`);
  return [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => script);
}

function shell(script, environment) {
  const program = `jobcache() { "${process.execPath}" "${repositoryPath('apps/broker-api/dist/main.js')}" "$@"; }`;
  const env = { ...process.env, ...environment, PATH: `${postgresPrograms() ?? folder}:${process.env.PATH}` };
  return promisify(execFile)('sh', ['-ec', `${program}\n${script}`], { cwd: folder, env });
}

it("restores the database and the objects by the manual's commands, and goes on serving", async ({ skip }) => {
  const engine = suiteEngine(skip);
  const [backup, restore] = scriptsOf(engine === 'sqlite' ? 'SQLite' : 'PostgreSQL');
  await Stage.with(engine, async (stage) => {
    const evidence = Buffer.from('<h1>Koch</h1>');
    const objects = objectStoreFromEnvironment(stage.environment);
    await objects.put({ sha256: objectKey(evidence), size: evidence.length }, evidence);
    await stage.startBroker();
    const { ledger } = await Load.during(stage.broker.url, async () => {});
    await shell(backup, stage.environment);

    await stage.broker.stop('SIGKILL');
    await objects.delete(objectKey(evidence));
    await stage.inspect(async ({ kysely }) => {
      const loss = engine === 'sqlite' ? 'delete from ads' : 'drop schema public cascade; create schema public';
      await sql.raw(loss).execute(kysely);
    });
    await shell(restore, stage.environment);
    rmSync(`${stage.directory}.old`, { recursive: true, force: true });

    await stage.inspect((database) => ledger.check(database));
    expect(await objects.get(objectKey(evidence))).toEqual(evidence);
    await stage.startBroker();
    expect((await Load.during(stage.broker.url, async () => {})).ledger.size).toBeGreaterThan(0);
  });
});

it('backs up a SQLite database under load, with all that was acknowledged before', () =>
  Stage.with('sqlite', async (stage) => {
    const file = join(folder, 'busy.sqlite3');
    await stage.startBroker();
    await Load.during(stage.broker.url, async ({ ledger }) => {
      const acknowledged = ledger.size;
      const { stdout } = await runApp('broker-api', ['backup', file, '--json'], stage.environment);
      expect(JSON.parse(stdout)).toEqual({ file, bytes: statSync(file).size });
      expect([statSync(file).mode & 0o777, readdirSync(folder)]).toEqual([0o600, ['busy.sqlite3']]);
      const copy = await connectDatabase(`sqlite:${file}`);
      const marks = await copy.kysely.selectFrom('ad_annotations').select('value').execute().finally(copy.close);
      expect(marks.length).toBeGreaterThanOrEqual(acknowledged);
    });
  }));

it('neither overwrites a file nor passes an empty database off as a backup', async () => {
  const [file, source] = [join(folder, 'copy'), join(folder, 'source')];
  const backUp = () => runApp('broker-api', ['backup', file], { JOBCACHE_DATABASE_URL: `sqlite:${source}` });
  expect(await backUp()).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no database') });
  expect([file, source].filter(existsSync)).toEqual([]);
  for (const path of [file, source]) writeFileSync(path, 'kept');
  expect(await backUp()).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });
  expect(readFileSync(file, 'utf8')).toBe('kept');
});
