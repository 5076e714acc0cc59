import { Command, Option } from 'commander';
import { fuzzUnderCaps } from './capped-fuzz.js';
import { cutCommits, fillDisk, killBroker, restartPostgres, type Survival } from './faults.js';
import { FLOODS } from './flood-bodies.js';
import { measureGrowth, SIZES } from './growth.js';
import { floodAll } from './mixed-flood.js';
import { flood, MEMORY_LIMIT_MB } from './overload.js';
import { floodReads, READ_FLOODS } from './read-flood.js';
import { mountSmallDisk } from './small-disk.js';
import { ENGINES, type Engine } from './stage.js';

const RESTARTS = 10;
const CUTS = 200;
const FILLS = 3;
const FLOOD_SECONDS = 5;
const FUZZ_SEEDS = 20_000;
/** Ten times the input may take this many times as long; a square would take a hundred. */
const MAX_GROWTH = 30;
/** Shorter times are mostly noise. */
const MIN_MEASURED_MS = 2;

const PARTS = { kills, restarts, cuts, disk, overload, reads, mixed, fuzz, growth };
type Part = keyof typeof PARTS;

const options = new Command('pnpm faults')
  .option('--kills <count>', 'how often to kill the broker on each engine', Number, 100)
  .addOption(new Option('--only <parts...>', 'run just these').choices(Object.keys(PARTS)).default(Object.keys(PARTS)))
  .addOption(new Option('--engines <engines...>', 'run just on these').choices(ENGINES).default(ENGINES))
  .parse()
  .opts<{ kills: number; only: Part[]; engines: Engine[] }>();

function miss(what: string): void {
  console.error(`MISSED: ${what}`);
  process.exitCode = 1;
}

function report(what: string, { acknowledged, resent, unavailable }: Survival): void {
  console.log(
    `${what}: ${acknowledged} acknowledged, all there once; ${resent} submits resent, ${unavailable} got 503`,
  );
}

async function kills(): Promise<void> {
  for (const engine of options.engines)
    report(`${engine}, ${options.kills} kills`, await killBroker(engine, options.kills));
}

async function restarts(): Promise<void> {
  if (options.engines.includes('postgres')) report(`postgres, ${RESTARTS} restarts`, await restartPostgres(RESTARTS));
}

async function cuts(): Promise<void> {
  if (options.engines.includes('postgres')) report(`postgres, ${CUTS} cut COMMITs`, await cutCommits(CUTS));
}

async function disk(): Promise<void> {
  for (const engine of options.engines) {
    const small = mountSmallDisk();
    if (typeof small === 'string') console.log(`${engine}, full disk: skipped, as ${small}`);
    else report(`${engine}, ${FILLS} full disks`, await fillDisk(engine, FILLS, small).finally(small.unmount));
  }
}

async function floods<Name extends string, Kind>(
  kinds: Record<Name, Kind>,
  run: (engine: Engine, name: Name, kind: Kind) => Promise<{ peakMb: number }>,
): Promise<void> {
  const table: Record<string, object> = {};
  for (const engine of options.engines) {
    for (const name of Object.keys(kinds) as Name[]) {
      const result = await run(engine, name, kinds[name]);
      table[`${engine}, ${name}`] = result;
      if (result.peakMb >= MEMORY_LIMIT_MB) miss(`${engine}, ${name}: ${result.peakMb} MB`);
    }
  }
  console.table(table);
}

function overload(): Promise<void> {
  return floods(FLOODS, (engine, name) => flood(engine, name, FLOOD_SECONDS));
}

function reads(): Promise<void> {
  return floods(READ_FLOODS, (engine, _name, read) => floodReads(engine, read));
}

function mixed(): Promise<void> {
  return floods({ 'reads and submits': null }, floodAll);
}

async function fuzz(): Promise<void> {
  for (const [target, verdicts] of Object.entries(await fuzzUnderCaps(FUZZ_SEEDS)))
    console.log(`${target}:`, JSON.stringify(verdicts));
}

function growth(): void {
  const table: Record<string, object> = {};
  for (const [shape, times] of Object.entries(measureGrowth())) {
    table[shape] = Object.fromEntries(times.map((ms, step) => [`ms at ${SIZES[step]} B`, Number(ms.toFixed(1))]));
    const steepest = Math.max(...times.slice(1).map((ms, step) => ms / Math.max(times[step] ?? 0, MIN_MEASURED_MS)));
    if (steepest > MAX_GROWTH) miss(`${shape}: ten times the input took ${Math.round(steepest)} times as long`);
  }
  console.table(table);
}

for (const part of options.only) await PARTS[part]();
