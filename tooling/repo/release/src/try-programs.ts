import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { run } from './run.js';

const AD = {
  schema_version: 1,
  url: 'https://jobs.example.com/1',
  language: 'de',
  fields: { title: { cell: { value: 'Koch in Zürich' } } },
};

/** Makes a local D1 file with one command in it, using only what was installed. */
const QUEUE_ONE_COMMAND = `
  import { readFileSync } from 'node:fs';
  import Sqlite from 'better-sqlite3';
  import { shareCapture } from '@jobcache/d1-commands';
  const file = new Sqlite(process.argv[1]);
  file.exec(readFileSync(new URL(import.meta.resolve('@jobcache/migrations/d1/0001_jobcache_commands.sql')), 'utf8'));
  const binding = { prepare: (sql) => ({ bind: (...values) => () => file.prepare(sql).run(values) }) };
  const share = shareCapture(binding, { url: 'https://jobs.example.com/2', captured_at: new Date().toISOString(), fields: { title: { cell: { value: 'Wirt' } } } });
  file.exec("create table jobs (title text); insert into jobs values ('Wirt')");
  share.statement();`;

function tryObserver(command: (...args: string[]) => string, home: string): void {
  const usage = { input_tokens: 3, output_tokens: 5, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  const line = {
    type: 'assistant',
    timestamp: '2026-09-14T09:00:00.000Z',
    requestId: 'r',
    message: { id: 'm', model: 'a-model', usage, content: [] },
  };
  mkdirSync(join(home, '.claude/projects/demo'), { recursive: true });
  writeFileSync(
    join(home, '.claude/projects/demo/6d987692-f2fc-4b83-a5ff-a2777758054c.jsonl'),
    `${JSON.stringify(line)}\n`,
  );
  assert.equal(JSON.parse(command('herdr-observer', 'usage', '--json')).totals.claude.output, 5);
  assert.equal(JSON.parse(command('herdr-observer', 'status')).running, false);
}

/** Gives each of the four programs installed in `folder` its main job. `libraries` is where their packages lie. */
export async function tryPrograms(folder: string, libraries: string = folder): Promise<void> {
  const home = mkdtempSync(join(folder, 'home-'));
  const env = {
    HOME: home,
    XDG_STATE_HOME: '',
    CLAUDE_CONFIG_DIR: '',
    CODEX_HOME: '',
    JOBCACHE_DATABASE_URL: '',
    JOBCACHE_DATA_DIR: '',
    JOBCACHE_ADMIN_TOKEN: 'admin',
  };
  const bin = (name: string): string => join(folder, 'node_modules/.bin', name);
  const command = (...[name = '', ...args]: string[]): string => run(home, [bin(name), ...args], env);

  const broker = spawn(bin('jobcache'), ['serve', '--port', '0'], {
    cwd: home,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(broker, 'exit');
  try {
    let url: string | undefined;
    for await (const line of createInterface({ input: broker.stdout })) {
      url = /listening at (http:[^"]+)/.exec(line)?.[1];
      if (url) break;
    }
    assert.ok(url, 'The broker did not start');
    writeFileSync(join(home, 'ads.jsonl'), JSON.stringify(AD));
    assert.match(command('jobcache-device', 'replay', 'ads.jsonl', '--broker', url), /^1 accepted/);
    writeFileSync(
      join(home, 'page.html'),
      '<script type="application/ld+json">{"@type": "JobPosting", "title": "Koch"}</script>',
    );
    assert.match(command('jobcache-device', 'read', 'page.html', '--url', AD.url), /Koch/);

    run(libraries, [process.execPath, '--input-type=module', '-e', QUEUE_ONE_COMMAND, join(home, 'd1.sqlite')]);
    command('jobcache-drainer', 'run', '--once', '--d1-file', 'd1.sqlite');
    assert.match(command('jobcache', 'search', 'zurich'), /Koch in Zürich/);
    assert.match(command('jobcache', 'search', 'wirt'), /Wirt/);
    assert.match(await (await fetch(`${url}/console`)).text(), /<form/);
    tryObserver(command, home);
  } finally {
    broker.kill();
    await exited;
  }
}
