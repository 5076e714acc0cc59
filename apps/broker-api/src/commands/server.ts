import { wholeNumber } from '@jobcache/command-line';
import { type Command, Option } from 'commander';
import type { ServeOptions } from '../serve.js';
import { duration, print } from './action.js';

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('run the broker')
    .addOption(
      new Option('--port <number>', 'the port; 0 picks a free one')
        .env('JOBCACHE_PORT')
        .argParser(wholeNumber(0, 65_535))
        .default(8787),
    )
    .addOption(new Option('--host <address>', 'the address to bind').env('JOBCACHE_HOST').default('127.0.0.1'))
    .addOption(
      new Option('--rate-limit <number>', 'requests a second for each token (default: 10000)')
        .env('JOBCACHE_RATE_LIMIT')
        .argParser(wholeNumber()),
    )
    .addOption(
      new Option('--retention <time>', 'how long evidence is kept whose value has moved (default: 30d)')
        .env('JOBCACHE_RETENTION')
        .argParser(duration),
    )
    .addOption(
      new Option('--log-level <level>', 'debug logs every request')
        .env('JOBCACHE_LOG_LEVEL')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .option('--crawl', 'also run a device, so that sources are crawled with no token to copy')
    .option('--allow-private [ranges...]', 'with --crawl: also fetch from private addresses, or from these CIDR ranges')
    .addOption(new Option('--contact <url>', 'with --crawl: where sites can reach you').env('JOBCACHE_CONTACT'))
    .action(async (options: ServeOptions) => {
      if (options.allowPrivate && !options.crawl) throw new Error('--allow-private goes with --crawl');
      await (await import('../serve.js')).serve({ ...options, version: program.version() });
    });

  program
    .command('backup <file>')
    .description('copy the SQLite database to a new file; the broker may keep running')
    .action(async (file: string, _options: object, command: Command) => {
      const { backUp, databaseUrl } = await import('@jobcache/database');
      await print(command, await backUp(databaseUrl(process.env), file));
    });

  program
    .command('migrate')
    .description('bring the database up to date')
    .action(async (_options: object, command: Command) => {
      const { connectDatabase, databaseUrl, migrate } = await import('@jobcache/database');
      const database = await connectDatabase(databaseUrl(process.env));
      const { from, to } = await migrate(database).finally(database.close);
      await print(command, { engine: database.seam.ddl.engine, from_version: from, version: to });
    });
}
