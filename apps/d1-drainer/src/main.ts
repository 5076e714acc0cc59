#!/usr/bin/env node
import { createRequire } from 'node:module';
import { printable, runProgram, wholeNumber } from '@jobcache/command-line';
import type { Query } from '@jobcache/d1-commands/drain';
import { Command, Option } from 'commander';
import type { QueueSettings } from './open-queue.js';

const CLOUDFLARE_API = 'https://api.cloudflare.com/client/v4';
const DEFAULT_POLL_SECONDS = 2;
const MAX_POLL_SECONDS = 86_400;

const program = new Command('jobcache-drainer')
  .description("Applies CareerVector's D1 commands to JobCache.")
  .version(createRequire(import.meta.url)('../package.json').version)
  .addOption(new Option('--d1-database <id>', 'the D1 database, reached by REST').env('JOBCACHE_D1_DATABASE_ID'))
  .addOption(new Option('--account <id>', 'its Cloudflare account').env('CLOUDFLARE_ACCOUNT_ID'))
  .addOption(new Option('--api-url <url>', "Cloudflare's API").env('CLOUDFLARE_API_BASE_URL').default(CLOUDFLARE_API))
  .addOption(new Option('--d1-file <path>', 'or the SQLite file of a local D1').env('JOBCACHE_D1_FILE'))
  .option('--json', 'print results and errors as JSON')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText(
    'after',
    `
Environment:
  CLOUDFLARE_API_TOKEN   an API token with D1 Edit, for --d1-database
  JOBCACHE_DATABASE_URL  where run writes, as for jobcache: sqlite:PATH or postgres://…`,
  );

/** Prints a line for each value, and for each member of a list. */
function print(result: object): void {
  const lines = Object.entries(result).flatMap(([name, value]) =>
    Array.isArray(value)
      ? value.map((member) => `  ${Object.values(member).join('  ')}`)
      : `${name.padEnd(20)}${value ?? '-'}`,
  );
  console.log(program.opts().json ? JSON.stringify(result, null, 2) : lines.map(printable).join('\n'));
}

/** The imports are late, so that `--help` starts at once. */
async function manage(
  work: (drain: typeof import('@jobcache/d1-commands/drain'), query: Query) => Promise<object>,
): Promise<void> {
  const [drain, { withQueue }] = await Promise.all([import('@jobcache/d1-commands/drain'), import('./open-queue.js')]);
  const onRateLimited = (seconds: number): void => console.error(`Rate limited by Cloudflare: waiting ${seconds} s`);
  print(await withQueue(program.opts<QueueSettings>(), { onRateLimited }, (query) => work(drain, query)));
}

program
  .command('run')
  .description('drain the queue until stopped')
  .option('--once', 'stop when nothing is due, and print the counts')
  .option('--batch-size <number>', 'commands in one claim (default: 500)', wholeNumber(1))
  .option('--poll <seconds>', 'the wait when nothing is due', wholeNumber(1, MAX_POLL_SECONDS), DEFAULT_POLL_SECONDS)
  .addOption(
    new Option('--log-level <level>', 'info logs every batch')
      .env('JOBCACHE_LOG_LEVEL')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .default('info'),
  )
  .action(async (_options: object, command: Command) => {
    const report = await (await import('./run.js')).run(command.optsWithGlobals());
    if (report) print(report);
    if (report?.deferred) process.exitCode = 1;
  });

program
  .command('status')
  .description('show the backlog, the age of its oldest command, and what is parked')
  .action(() => manage(({ queueStatus }, query) => queueStatus(query)));

program
  .command('retry')
  .description('make these parked commands pending again, or all if none is named')
  .argument('[sequences...]', 'as status lists them', (text, list: number[] = []) => [...list, wholeNumber(1)(text)])
  .action((sequences: number[]) =>
    manage(async ({ retryCommands }, query) => ({ retried: await retryCommands(query, sequences) })),
  );

await runProgram(program);
