import { Command, Option } from 'commander';
import { runFleet } from './runs/fleet.js';
import { runMixture } from './runs/mixture.js';
import { runVarying, VARIATIONS } from './runs/varying.js';
import type { Verdict } from './runs/verdict.js';
import { runYear } from './runs/year.js';
import { Chance } from './world/chance.js';

const SHOWN_FAILURES = 3;
const SEEDS_PER_REPORT = 10;
const SMALL_FLEETS = [4, 7];
const SHOWN_MONTHS = [3, 6, 9, 12];

const { run, seeds, firstSeed, explain } = new Command('pnpm simulate')
  .addOption(
    new Option('--run <kind>', 'what to simulate')
      .choices(['mixture', 'fleet', 'varying', 'year', 'turnover'])
      .default('mixture'),
  )
  .option('--seeds <count>', 'how many seeds of a mixture, a fleet or sites that vary', Number, 200)
  .option('--first-seed <seed>', 'where to start', Number, 1)
  .option('--explain [url]', 'print what happened to this URL, to "all", or to the first that ended wrong')
  .parse()
  .opts<{ run: string; seeds: number; firstSeed: number; explain?: string | true }>();

/** Ids decide the order of some rows, so a seed repeats only if they do. */
function seedIds(seed: number): void {
  const chance = new Chance(seed);
  Object.assign(crypto, { getRandomValues: (bytes: Uint8Array) => bytes.map(() => chance.below(256)) });
}

function fail(heading: string, failures: readonly string[]): void {
  if (failures.length === 0) return;
  process.exitCode = 1;
  console.log([heading, ...(explain ? failures : failures.slice(0, SHOWN_FAILURES))].join('\n  '));
}

function printTotals(verdicts: readonly Verdict[]): void {
  const sum = (of: (verdict: Verdict) => number | boolean): number =>
    verdicts.reduce((total, verdict) => total + Number(of(verdict)), 0);
  const percent = (share: number): string => `${(100 * share).toFixed(3)}%`;
  const [cells, work, liars] = [sum((one) => one.cells.all), sum((one) => one.work), sum((one) => one.persistentLiars)];
  const { user, system } = process.cpuUsage();
  console.table({
    'Seeds that converged': `${sum((one) => one.converged)} of ${verdicts.length}`,
    'Honest devices stopped': sum((one) => one.honestStopped),
    'Persistent liars stopped': `${sum((one) => one.liarsStopped)} of ${liars}`,
    'Cells free of lies': percent(1 - sum((one) => one.cells.lies) / cells),
    'Cells equal to their site': percent(1 - sum((one) => one.cells.wrong) / cells),
    'Checks, of all work': percent(sum((one) => one.checks) / work),
    'Leases a seed, while the faults last': Math.round(work / verdicts.length),
    'CPU seconds a seed': ((user + system) / 1e6 / verdicts.length).toFixed(1),
  });
}

async function runSeeds(runOne: typeof runMixture): Promise<void> {
  const verdicts: Verdict[] = [];
  for (let seed = firstSeed; verdicts.length < seeds; seed++) {
    seedIds(seed);
    const verdict = await runOne(seed, explain === true ? undefined : explain).catch((cause) => {
      throw new Error(`Seed ${seed} could not be run to its end`, { cause });
    });
    verdicts.push(verdict);
    if (explain) console.log(verdict.trace.join('\n'));
    if (verdicts.length % SEEDS_PER_REPORT === 0 && verdicts.length < seeds) printTotals(verdicts);
    fail(`Seed ${seed} breaks the promise (${verdict.faults.join('; ')})`, verdict.failures);
  }
  printTotals(verdicts);
}

async function runOneYear(): Promise<void> {
  seedIds(firstSeed);
  const { months, growing, differences, leases } = await runYear(firstSeed, run === 'turnover');
  const rowOf = (name: string): object =>
    Object.fromEntries(SHOWN_MONTHS.map((month) => [`Month ${month}`, months[month - 1]?.[name]?.count]));
  console.table(Object.fromEntries(Object.keys(months[0] ?? {}).map((name) => [name, rowOf(name)])));
  console.log(`${leases} leases were answered.`);
  fail('These grew:', growing.length > 0 ? [growing.join(', ')] : []);
  fail('The cache ended wrong:', differences);
}

/** Some stops cannot be avoided, so it gives their rate and does not fail. */
async function countStops(): Promise<void> {
  const table: Record<string, Record<string, string>> = {};
  for (const [name, variation] of Object.entries(VARIATIONS)) {
    for (const devices of SMALL_FLEETS) {
      let stops = 0;
      for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
        seedIds(seed);
        if ((await runVarying(seed, devices, variation)).length > 0) stops += 1;
      }
      table[name] = { ...table[name], [`${devices} devices`]: `${stops} of ${seeds}` };
    }
  }
  console.log('Seeds in which an honest device was stopped:');
  console.table(table);
}

if (run === 'varying') await countStops();
else if (run === 'mixture' || run === 'fleet') await runSeeds(run === 'fleet' ? runFleet : runMixture);
else await runOneYear();
