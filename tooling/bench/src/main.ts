import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { Bench, Suite, Target } from './suite.js';

const SUITES: Record<string, () => Promise<{ run: Suite }>> = {
  observer: () => import('./suites/observer.js'),
  'write-path': () => import('./suites/write-path.js'),
  scale: () => import('./suites/scale.js'),
  cost: () => import('./suites/cost.js'),
  drain: () => import('./suites/drain.js'),
  reads: () => import('./suites/reads.js'),
  search: () => import('./suites/search.js'),
  'search-scale': () => import('./suites/search-scale.js'),
  adapters: () => import('./suites/adapters.js'),
  crawl: () => import('./suites/crawl.js'),
  console: () => import('./suites/console.js'),
  interfaces: () => import('./suites/interfaces.js'),
};

const options = new Command('pnpm bench')
  .option('--quick', 'fewer rounds and smaller inputs')
  .option('--json <file>', 'also write {"ratios": {name: number}} here')
  .addOption(new Option('--only <suites...>', 'run just these').choices(Object.keys(SUITES)))
  .parse()
  .opts<{ quick?: boolean; json?: string; only?: string[] }>();

const ratios: Record<string, number> = {};
const show = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const row = (label: string, text: string): void => console.log(`  ${label.padEnd(60)} ${text}`);

function verdict(value: number, target?: Target): string {
  if (!target) return '';
  const [met, bound] =
    'atLeast' in target
      ? [value >= target.atLeast, `>= ${target.atLeast}`]
      : [value <= target.atMost, `<= ${target.atMost}`];
  return `  (target ${bound}: ${met ? 'met' : 'MISSED'})`;
}

const report: Omit<Bench, 'scratch'> = {
  quick: options.quick ?? false,
  figure(label, value, unit) {
    if (typeof value === 'number') row(label, `${show(value)} ${unit}`);
    else row(label, `${show(value.median)} ${unit}  (${show(value.min)} to ${show(value.max)})`);
  },
  ratio(name, value, target) {
    ratios[name] = value;
    row(`= ${name}`, show(value) + verdict(value, target));
  },
};

console.log(`${availableParallelism()} ${arch()} cores, ${show(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const [name, load] of Object.entries(SUITES)) {
  if (options.only && !options.only.includes(name)) continue;
  console.log(`\n${name}`);
  const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
  process.env.HOME = scratch;
  const start = performance.now();
  try {
    await (await load()).run({ ...report, scratch });
  } catch (error) {
    // The other suites' figures are still worth having.
    console.error(error);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
    console.log(`  (${Math.round((performance.now() - start) / 1000)} s)`);
  }
}
if (options.json) writeFileSync(options.json, `${JSON.stringify({ ratios }, null, 2)}\n`);
