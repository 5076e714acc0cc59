import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type OwnerPlan, writeOwner } from './owners.js';
import { claudeResponse, claudeToolResult, codexCount, codexRow } from './rows.js';
import { until, World } from './world.js';

// The built command and its real detached collector, against a stand-in for Herdr and a clock that skips ahead.

const STEP_SECONDS = 120;
const WORKING_STEPS = 12;
const STALLED_STEPS = 6;

interface Seen {
  running: boolean;
  sample_age_seconds: number;
}

const world = await World.create();
const { herdr } = world;
const say = (line: string): void => console.log(`\n# ${line}`);

async function show(...parameters: string[]): Promise<void> {
  const { stdout } = await world.run(parameters);
  console.log(`$ herdr-observer ${parameters.join(' ')}\n${stdout.trimEnd()}`.replaceAll(world.home, '~'));
}

try {
  world.advance(45 * 60);
  const foreman = world.addAgent('foreman', 'codex');
  const workers = ['builder', 'tester'].map((name) => world.addAgent(name));
  const owner = join(world.ownerRoot, 'state.json');
  const plan: OwnerPlan = { foreman, workers: workers.map((agent) => ({ agent, task: `${agent.name}-task` })) };
  writeOwner(owner, plan);
  world.log(foreman, codexRow(world.now, 'turn_context', { turn_id: 'turn-1', model: 'gpt-5.4', effort: 'high' }));
  world.log(world.observer, claudeResponse(world.now, { id: 'hello', output: 20 }));
  for (const agent of [foreman, ...workers]) agent.agent_status = 'working';

  let steps = 0;
  const pass = async (): Promise<void> => {
    steps++;
    world.log(foreman, codexCount(world.now, [steps * 900, steps * 700, steps * 50], [900, 700, 50]));
    for (const agent of workers.filter(({ agent_status }) => agent_status === 'working')) {
      const id = `${agent.name}-${steps}`;
      world.log(agent, claudeResponse(world.now, { id, output: 400, call: id }), claudeToolResult(world.now, id));
    }
    world.advance(STEP_SECONDS);
    // Stands for the collector's own minute, which runs on real time.
    herdr.setStatus(Object.assign(foreman, { state_change_seq: steps }), 'working');
    await until(async () => (await world.json<Seen>('status')).sample_age_seconds === 0);
  };

  say('A foreman and two workers are busy. The observer registers, and its collector starts.');
  await show('start');
  while (steps < WORKING_STEPS) await pass();

  say('One task is merged. Then both workers fall idle, and only the foreman works.');
  writeOwner(owner, { ...plan, closures: [{ sequence: 1, at: world.now, outcome: 'merged', task: 'builder-task' }] });
  for (const agent of workers) agent.agent_status = 'idle';
  await pass();
  while (steps <= WORKING_STEPS + STALLED_STEPS) await pass();
  await until(() => herdr.prompts.length > 0);

  say('Ten minutes into the stall, the collector wakes the idle observer.');
  console.log(`Herdr types into "${herdr.prompts[0]?.target}": ${herdr.prompts[0]?.text}`);
  await show('status', '--text');
  await show('status', '--line');
  say('The observer reads the evidence.');
  await show('evidence', '--hours', '24', '--text');

  say('It writes its draft and reports.');
  const { data, draft_path } = await world.json<{ data: { job: { id: string } }; draft_path: string }>('next');
  writeFileSync(draft_path, '# Stall\n\nBoth workers have been idle for ten minutes while the foreman works alone.\n');
  await show('report', '--job', data.job.id, '--kind', 'urgent', '--file', draft_path);
  console.log(`Herdr shows: ${herdr.notifications[0]?.body}`);
  await show('reports', data.job.id, '--text');

  say('Observation stops.');
  await show('stop');
  await until(async () => !(await world.json<Seen>('status')).running);
} finally {
  await world.destroy();
}
