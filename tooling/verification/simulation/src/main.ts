import { Command, Option } from 'commander';
import { HOUR } from './chance.js';
import { figuresOf, type Run } from './figures.js';
import { SCENARIOS, type Scenario, type ScenarioName } from './scenarios.js';
import { simulate } from './simulate.js';

const NAMES = Object.keys(SCENARIOS) as ScenarioName[];

const options = new Command('pnpm simulate')
  .option('--seeds <count>', 'how many runs; the scenarios take turns', Number, 1_000)
  .option('--first-seed <seed>', 'where to start', Number, 1)
  .addOption(new Option('--only <scenarios...>', 'run just these').choices(NAMES).default(NAMES))
  .option('--lie-chance <share>', 'how often a liar takes a chance to lie', Number)
  .option('--refresh-hours <hours>', "the source's refresh interval", Number)
  .parse()
  .opts<{ seeds: number; firstSeed: number; only: ScenarioName[]; lieChance?: number; refreshHours?: number }>();

const runs = new Map<ScenarioName, Run[]>();
for (let index = 0; index < options.seeds; index++) {
  const [name, seed] = [options.only[index % options.only.length] as ScenarioName, options.firstSeed + index];
  const scenario: Scenario = { ...SCENARIOS[name] };
  scenario.lieChance = options.lieChance ?? scenario.lieChance;
  if (options.refreshHours) scenario.refreshMs = options.refreshHours * HOUR;
  if (process.stderr.isTTY) process.stderr.write(`${index} of ${options.seeds}\r`);
  try {
    runs.set(name, [...(runs.get(name) ?? []), await simulate(scenario, seed)]);
  } catch (error) {
    console.error(`Failed. To repeat: pnpm simulate --only ${name} --first-seed ${seed} --seeds 1\n`, error);
    process.exitCode = 1;
  }
}

const table: Record<string, Record<string, number | string>> = {};
for (const [name, ofScenario] of runs) {
  if (name === 'storm') console.log(`storm: ${ofScenario.length} seeds agreed with the model`);
  else
    for (const [label, value] of Object.entries(figuresOf(ofScenario)))
      table[label] = { ...table[label], [name]: value };
}
console.table(table);
