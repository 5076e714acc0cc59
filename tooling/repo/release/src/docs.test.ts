import { execFile, execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { afterAll, beforeAll, expect, it } from 'vitest';

const PACKAGES = readdirSync(repositoryPath('packages'));
const PAGES = [
  'README.md',
  ...readdirSync(repositoryPath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...PACKAGES.map((name) => `packages/${name}/README.md`),
];
/** These show a line or two out of a program that has a database or a broker already. */
const EXCERPTS = ['console', 'd1-commands', 'device-runtime', 'indexer', 'search', 'submit'];
/** The observer's own tests run these, beside a stand-in fleet. */
const OBSERVER = ['herdr-client', 'native-logs', 'observer', 'observer-store', 'owner-view'];

const read = (page) => readFileSync(repositoryPath(page), 'utf8');
const blockOf = (page, kind) => new RegExp(`\`\`\`(?:${kind})\n([\\s\\S]*?)\`\`\``).exec(read(page))[1];
const run = promisify(execFile);

let root;
beforeAll(() => {
  root = mkdtempSync(join(tmpdir(), 'examples-'));
  mkdirSync(join(root, 'node_modules/@jobcache'), { recursive: true });
  for (const name of PACKAGES)
    symlinkSync(repositoryPath('packages', name), join(root, 'node_modules/@jobcache', name));
});
afterAll(() => rmSync(root, { recursive: true }));

async function runScript(code) {
  const cwd = mkdtempSync(join(root, 'run-'));
  writeFileSync(join(cwd, 'example.mjs'), code);
  return (await run(process.execPath, ['example.mjs'], { cwd })).stdout;
}

it.each([
  'docs/observations.md',
  ...PACKAGES.filter((name) => ![...EXCERPTS, ...OBSERVER].includes(name)).map((name) => `packages/${name}/README.md`),
])('the example in %s runs, and prints what its comments say', async (page) => {
  const code = blockOf(page, 'ts|js');
  const promised = [...code.matchAll(/console\.log\(.*; \/\/ ([^:\n]+)/g)].map(([, text]) => text);
  expect((await runScript(code)).split('\n')).toEqual(expect.arrayContaining(promised));
});

it('the envelope in docs/observations.md is valid', async () => {
  const check = `import { parseObservation } from '@jobcache/observation-schema';
    console.log(parseObservation(${blockOf('docs/observations.md', 'json')}).ok);`;
  expect(await runScript(check)).toBe('true\n');
});

it('the commands in docs/broker.md run', async () => {
  const commands = /```sh\n(jobcache device add[\s\S]*?)```/.exec(read('docs/broker.md'))[1];
  const script = `jobcache() { node '${repositoryPath('apps/broker-api/bin.js')}' "$@"; }\n${commands}`;
  const { stdout } = await run('sh', ['-ec', script], { cwd: mkdtempSync(join(root, 'run-')) });
  expect(stdout).toMatch(/jc_device_[\s\S]*laptop[\s\S]*jc_read_[\s\S]*queued[\s\S]*retried +0/);
});

it.each(PAGES)('the links in %s lead somewhere', (page) => {
  const slugsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? repositoryPath(dirname(page), path) : repositoryPath(page);
    return !existsSync(file) || (anchor && !slugsOf(file).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

it('the table of requirements names only files and tests that exist', () => {
  const files = execFileSync('git', ['ls-files', '*.ts'], { cwd: repositoryPath(), encoding: 'utf8' }).split('\n');
  const tests = files
    .filter((file) => file.endsWith('.test.ts'))
    .map(read)
    .join();
  const page = read('docs/requirements.md');
  const titles = [...page.matchAll(/“(.+?)”/g)].map(([, title]) => title);
  const names = [...page.matchAll(/`(?:([\w-]+): )?([\w/.-]+\.ts)`/g)];
  expect(titles.length).toBeGreaterThan(80);
  expect(titles.filter((title) => !tests.includes(title))).toEqual([]);
  const exists = ([, name = '', path]) => files.some((file) => file.includes(`${name}/`) && file.endsWith(`/${path}`));
  expect(names.filter((name) => !exists(name)).map(([text]) => text)).toEqual([]);
});
