import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { claudeResponse, OBSERVER_MAIN, outcomeOf, until, type World, writeOwner } from '@jobcache/observer-kit';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { evidenceOf, filesUnder, HOUR, newWorld, statusOf } from './world.js';

const read = (path: string) => readFileSync(repositoryPath(path), 'utf8');
const examplesIn = (path: string, language: string) =>
  Array.from(read(path).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), (match) => match[1] ?? '');
const PACKAGES = ['observer-store', 'native-logs', 'herdr-client', 'owner-view', 'observer'];

async function fleet() {
  const world = await newWorld();
  const builder = Object.assign(world.addAgent('builder'), { agent_status: 'working' });
  writeOwner(join(world.ownerRoot, 'state.json'), { foreman: world.addAgent('foreman') });
  world.log(builder, claudeResponse(world.now, { id: 'a', output: 1 }));
  mkdirSync(join(world.home, 'bin'));
  symlinkSync(OBSERVER_MAIN, join(world.home, 'bin', 'herdr-observer'));
  world.env.PATH = `${world.home}/bin:${world.env.PATH}`;
  return { world, builder };
}

async function shell(world: World, script: string, env = {}) {
  const outcome = await outcomeOf(spawn('bash', ['-ec', script], { env: { ...world.env, ...env } }));
  expect(outcome, script).toMatchObject({ code: 0, stderr: '' });
}

/** Lets the running collector find a job due, and gives the variables by which the manual names it. */
async function nextJob(world: World) {
  world.advance(4 * HOUR);
  world.addAgent(`late-${world.now}`);
  await until(async () => (await statusOf(world)).pending.id);
  const { data, draft_path } = await world.json<{ data: { job: { id: string } }; draft_path: string }>('next');
  return { JOB: data.job.id, DRAFT_PATH: draft_path };
}

it("runs the manual's examples, in order", async () => {
  const { world } = await fleet();
  for (const script of [...examplesIn('apps/observer-cli/README.md', 'sh'), ...examplesIn('docs/observer.md', 'sh')]) {
    await shell(world, script, script.includes('$JOB') ? await nextJob(world) : {});
  }
  expect(await statusOf(world)).toMatchObject({ running: false, pending: { id: null }, reports: [{ kind: 'urgent' }] });
});

it('backs up and restores as documented, charging later spend once', async () => {
  const { world, builder } = await fleet();
  const [backup = '', restore = ''] = examplesIn('docs/observer-reference.md', 'sh');
  await world.json('start');
  await shell(
    world,
    'echo kept > "$DRAFT_PATH"; herdr-observer report --job "$JOB" --kind urgent --file "$DRAFT_PATH"',
    await nextJob(world),
  );
  await shell(world, backup);
  world.advance(60);
  world.log(builder, claudeResponse(world.now, { id: 'b', output: 10 }));
  await nextJob(world);
  await shell(world, restore);
  expect(await statusOf(world)).toMatchObject({ running: true, reports: [{ kind: 'urgent' }], damaged_reports: [] });
  expect((await evidenceOf(world)).tokens?.output).toBe(11);
});

it.each(PACKAGES)('runs the example in the README of %s', async (name) => {
  const { world } = await fleet();
  const [script = ''] = examplesIn(`packages/${name}/README.md`, 'js');
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], {
    cwd: repositoryPath('packages', name),
    env: world.env,
  });
  expect(await outcomeOf(child)).toMatchObject({ code: 0, stderr: '', stdout: expect.stringMatching(/\w/) });
});

it('documents every refusal code', () => {
  const sources = PACKAGES.flatMap((name) => Object.values(filesUnder(repositoryPath('packages', name, 'src')))).join();
  const codes = Array.from(sources.matchAll(/new Refusal\(\s*'(\w+)'/g), (match) => `\`${match[1]}\``);
  expect(codes.length).toBeGreaterThan(20);
  expect(codes.filter((code) => !read('docs/observer-reference.md').includes(code))).toEqual([]);
});
