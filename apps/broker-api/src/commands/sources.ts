import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { printable } from '@jobcache/command-line';
import type { Database } from '@jobcache/database';
import type { ImportRequest, Source } from '@jobcache/observation-schema';
import { type Command, Option } from 'commander';
import { duration, print, withDatabase } from './action.js';

const COLUMNS = ['source_id', 'state', 'adapter', 'ads', 'discovered_at', 'name', 'cause'];

type Tasks = typeof import('@jobcache/sources');

interface Pace {
  name?: string;
  fetchInterval?: number;
  refresh?: number;
  discoverEvery?: number;
}

interface AddOptions extends Pace {
  adapter?: string;
  adapterVersion?: string;
  company?: string;
  host?: string[];
}

function rowOf(source: Source): object {
  const { board, health } = source;
  const refused = health.ads_refused ? `${health.ads_refused} listed URLs were left out` : undefined;
  return {
    ...source,
    ...health,
    adapter: board?.adapter.name,
    ads: board && health.ads_listed,
    cause: health.cause ?? refused,
  };
}

function withPace(command: Command): Command {
  return command
    .option(
      '--fetch-interval <time>',
      'the least time between two requests to a host; 0 lifts the limit (default: 1s)',
      duration,
    )
    .option('--refresh <time>', 'how often an ad of ordinary churn is looked at (default: 12h)', duration);
}

const nameOption = (): Option =>
  new Option('--name <name>', 'what to call it; giving a name again replaces its settings');
const discoverOption = (): Option =>
  new Option('--discover-every <time>', 'how often a board is listed (default: an eighth of --refresh)').argParser(
    duration,
  );

function settingsOf({ fetchInterval, refresh, discoverEvery }: Pace): Omit<ImportRequest, 'text'> {
  return { fetch_interval_ms: fetchInterval, refresh_ms: refresh, discover_ms: discoverEvery };
}

async function importFile(file: string, pace: Pace, command: Command): Promise<void> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
  const { decodeList, importBoards } = await import('@jobcache/sources');
  const report = await withDatabase((database) =>
    importBoards(database, { text: decodeList(bytes), ...settingsOf(pace) }),
  );
  for (const { line, url, message } of report.refused) console.error(printable(`Line ${line} (${url}): ${message}`));
  await print(command, command.optsWithGlobals().json ? report : { ...report, refused: report.refused.length });
  if (report.refused.length > 0) process.exitCode = 1;
}

export function addSourceCommands(program: Command): void {
  const source = program.command('source').alias('sources').description('add, import, list, pause and remove sources');
  const show = (work: (tasks: Tasks, database: Database) => Promise<Source | Source[]>): Promise<void> =>
    withDatabase(async (database) => {
      const result = await work(await import('@jobcache/sources'), database);
      await print(source, source.optsWithGlobals().json ? result : [result].flat().map(rowOf), COLUMNS);
    });

  withPace(source.command('add <url>'))
    .description("keep a board's ads current: give its careers page, one of its ads, a feed, a sitemap or a home page")
    .addOption(nameOption())
    .option('--company <name>', 'the employer of its ads that name none')
    .option('--adapter <name>', 'read it with this adapter, instead of the one that its URL suggests')
    .addOption(new Option('--adapter-version <version>', 'the version of that adapter'))
    .option('--host <host>', 'another host that its ads may be on; repeat for more', (host, hosts: string[] = []) => [
      ...hosts,
      host,
    ])
    .addOption(discoverOption())
    .action(
      (
        url: string,
        { name, company, adapter, adapterVersion: version, host: hosts, ...pace }: AddOptions,
        command: Command,
      ) => {
        if (version && !adapter) command.error('error: --adapter-version needs --adapter');
        return show((tasks, database) =>
          tasks.addBoard(database, {
            url,
            name,
            company,
            hosts,
            adapter: adapter && version ? { name: adapter, version } : adapter,
            ...settingsOf(pace),
          }),
        );
      },
    );
  withPace(source.command('import <file>'))
    .description('add the boards in a list of URLs, or in a CSV with url, name and company; - is standard input')
    .addOption(discoverOption())
    .action(importFile);
  withPace(source.command('policy <hosts...>'))
    .addOption(nameOption())
    .description('set the pace for hosts whose URLs are queued one by one, with no board')
    .action(
      (hosts: string[], { name = hosts.join(' '), fetchInterval: fetch_interval_ms, refresh: refresh_ms }: Pace) =>
        show((tasks, database) => tasks.putSource(database, { name, hosts, fetch_interval_ms, refresh_ms })),
    );
  source
    .command('list')
    .description('list the sources, with their health')
    .action(() => show((tasks, database) => tasks.listSources(database)));

  source
    .command('list-now <source>')
    .description('have its board listed at once (by id, name or URL)')
    .action((given: string) =>
      show(async (sources, database) => sources.listSourceNow(database, await sources.findSourceId(database, given))),
    );

  for (const [verb, description] of [
    ['pause', 'stop giving out its tasks'],
    ['resume', 'give out its tasks again'],
    ['remove', 'forget it and stop its tasks; its ads stay in the cache'],
  ] as const) {
    source
      .command(`${verb} <source>`)
      .description(`${description} (by id, name or URL)`)
      .action((given: string) =>
        withDatabase(async (database) => {
          const tasks = await import('@jobcache/sources');
          const result = await tasks[`${verb}Source`](database, await tasks.findSourceId(database, given));
          if (source.optsWithGlobals().json) await print(source, result);
          else await print(source, { [`${verb}d`]: result.source_id, name: result.name });
        }),
      );
  }
}
