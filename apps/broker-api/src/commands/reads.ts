import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { printable } from '@jobcache/command-line';
import type { Database } from '@jobcache/database';
import type { AdView, ExportQuery, RoleView, SearchQuery, SearchResult, SimilarQuery } from '@jobcache/reads';
import type { Command } from 'commander';
import { print, withDatabase } from './action.js';

const reads = (): Promise<typeof import('@jobcache/reads')> => import('@jobcache/reads');

const CELL_WIDTH = 60;
const FILTERS = {
  '--language <tags>': 'such as de,fr',
  '--place <place>': 'a town, region, postal code or country',
  '--company <name>': "a company's name, or whole words of it",
  '--source <source>': "a source's id, name or URL",
  '--workplace <kinds>': 'onsite, hybrid or remote',
  '--employment-type <types>': 'such as full_time,internship',
  '--status <statuses>': 'open, stale, closed, expired or any',
};
const RANGES = {
  '--near <town>': 'jobs around this town',
  '--radius-km <km>': 'how far around it (default: 25)',
  '--posted-since <day>': 'such as 2027-01-31, or 7d',
  '--workload-min <percent>': 'jobs that can be done at this workload or more',
  '--workload-max <percent>': 'jobs that can be done at this workload or less',
  '--pay-min <amount>': 'jobs whose pay reaches this, in whichever period it is given; needs --pay-currency',
  '--pay-currency <code>': 'such as CHF',
  '--pay-period <period>': 'hour, day, week, month or year (default with --pay-min: year)',
};

function withFilters(command: Command): Command {
  for (const [flags, help] of Object.entries(FILTERS))
    command.option(flags, `${help}; may be repeated`, (value, before: string[] = []) => [...before, value]);
  for (const [flags, help] of Object.entries(RANGES)) command.option(flags, help);
  return command;
}

/** The options are the routes' parameters, in another spelling. */
function queryOf(options: object): object {
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [snakeCase(name), value]));
}

/** Opens the database with the index that the broker keeps, and brings that up to date itself. */
export function withSearch(work: (database: Database) => Promise<void>): Promise<void> {
  return withDatabase(async (database) => {
    const [{ configureSearch }, { indexFileOf, whenSlow }] = await Promise.all([reads(), import('../search-index.js')]);
    configureSearch(database, {
      file: indexFileOf(database, process.env),
      onProgress: whenSlow(({ indexed, left }) =>
        console.error(`Indexed ${indexed} ads${left ? `, at most ${left} to go` : ''}.`),
      ),
      onRebuild: (reason) => console.error(`Rebuilding the search index. ${reason}.`),
    });
    return work(database);
  });
}

async function printHits(
  command: Command,
  hits: readonly (Omit<SearchResult, 'folded'> & { similarity?: number })[],
): Promise<void> {
  const { addressesOf } = await reads();
  const rows = hits.map(({ ad_id, status, similarity, payload: { title, company, locations } }) => ({
    ad_id,
    ...(similarity !== undefined && { similarity: similarity.toFixed(2) }),
    status,
    title: clipped(title),
    company: clipped(company),
    place: clipped(locations && addressesOf(locations)),
  }));
  await print(command, rows);
}

async function search(database: Database, query: SearchQuery, command: Command): Promise<void> {
  const reply = await (await reads()).searchAds(database, query);
  if (command.optsWithGlobals().json) return print(command, reply);
  for (const { from, to } of reply.corrections)
    console.error(`No ad has "${from}". These are the results for "${to}".`);
  await printHits(command, reply.results);
  for (const [facet, values] of Object.entries(reply.facets)) {
    if (values.length === 0) continue;
    console.log();
    await print(
      command,
      values.map(({ value, count }) => ({ [facet]: clipped(value), count })),
    );
  }
  if (reply.next)
    console.error(`There is more, ${reply.estimated ? 'about ' : ''}${reply.total} in all: add --cursor ${reply.next}`);
}

async function similar(database: Database, given: string, query: SimilarQuery, command: Command): Promise<void> {
  const { readAdByUrl, similarAds, UNKNOWN_AD } = await reads();
  const adId = /^ad\d+_\w*$/.test(given) ? given : (await readAdByUrl(database, { url: given }))?.ad_id;
  const reply = adId && (await similarAds(database, adId, query));
  if (!reply) throw Object.assign(new Error(UNKNOWN_AD.message), { code: UNKNOWN_AD.code });
  return command.optsWithGlobals().json ? print(command, reply) : printHits(command, reply.results);
}

function clipped(text: string | undefined): string | undefined {
  return text && text.length > CELL_WIDTH ? `${text.slice(0, CELL_WIDTH - 1).toWellFormed()}…` : text;
}

async function showAd({ payload, cells, ...ad }: AdView, command: Command): Promise<void> {
  await print(command, ad);
  console.log();
  const rows = Object.entries(cells).map(([field, { level, cleared, fresh, disputed, confirmed_at }]) => ({
    field,
    level,
    seen: confirmed_at,
    state: disputed ? 'disputed' : fresh ? 'fresh' : 'aged',
    value: cleared ? '(cleared)' : field === 'description' ? '(below)' : Reflect.get(payload, field),
  }));
  await print(command, rows);
  if (payload.description) console.log(`\n${payload.description.split('\n').map(printable).join('\n')}`);
}

async function showRole({ role_id, payload, ads, linked }: RoleView, command: Command): Promise<void> {
  await print(command, { role_id, ...payload });
  console.log();
  const rows = [
    ...ads.map((ad) => ({ ...ad, relation: 'own' })),
    ...linked.map((ad) => ({ ...ad, relation: 'linked' })),
  ];
  await print(command, rows, ['ad_id', 'relation', 'language', 'url']);
}

async function show(database: Database, given: string, language: string | undefined, command: Command): Promise<void> {
  const { readAd, readAdByUrl, readRole, UNKNOWN_AD } = await reads();
  const kind = /^(ad|role)\d+_\w*$/.exec(given)?.[1];
  const found = await (kind === 'role'
    ? readRole(database, given, { language })
    : kind === 'ad'
      ? readAd(database, given)
      : readAdByUrl(database, { url: given, language }));
  if (!found) {
    const { code, message } = kind === 'role' ? (await import('@jobcache/indexer')).UNKNOWN_ROLE : UNKNOWN_AD;
    throw Object.assign(new Error(message), { code });
  }
  if (command.optsWithGlobals().json) return print(command, found);
  return 'ads' in found ? showRole(found, command) : showAd(found, command);
}

/** An export that fails leaves the file as it was. A device or a pipe cannot be replaced, and is written to directly. */
async function writeWhole(pieces: AsyncIterable<string>, file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (existing && !existing.isFile()) return pipeline(pieces, createWriteStream(file));
  const target = existing ? await realpath(file) : file;
  const partial = `${target}.${process.pid}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { mode: existing?.mode }));
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

async function exportTo(database: Database, query: ExportQuery, file: string | undefined): Promise<void> {
  const format = query.format ?? (file && /\.csv$/i.test(file) ? 'csv' : 'jsonl');
  const pieces = (await reads()).exportAds(database, { ...query, format });
  if (file) return writeWhole(pieces, file);
  await pipeline(pieces, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== 'EPIPE') throw error;
  });
}

/** A space in front keeps a query's `-Vue` from being read as the option `-V`, and `-onsite` as `-o nsite`. */
export function keepingExclusions(argv: readonly string[]): string[] {
  const command = argv.slice(2).find((argument) => !argument.startsWith('-'));
  const takesWords = command === 'search' || command === 'export';
  return argv.map((argument) => (takesWords && /^-(?!-|[hoqV]$)./.test(argument) ? ` ${argument}` : argument));
}

export function addReadCommands(program: Command): void {
  withFilters(program.command('search [words...]').description('find ads by words and filters'))
    .option('--sort <order>', 'relevance, or posted for the newest first (default: relevance)')
    .option('--facets <names>', 'also count by company, place, workplace, employment_type or language')
    .option('--no-fold', 'list each translation and linked ad on its own')
    .option('--limit <number>', 'at most this many (default: 20)')
    .option('--cursor <cursor>', 'go on after the page before')
    .action((words: string[], options: object, command: Command) =>
      withSearch((database) => search(database, { q: words.join(' '), ...queryOf(options) }, command)),
    );
  withFilters(program.command('similar <id-or-url>').description('find the jobs that are most like an ad'))
    .option('--model <name>', 'compare the embeddings of this model')
    .option('--limit <number>', 'at most this many (default: 10)')
    .action((given: string, options: object, command: Command) =>
      withSearch((database) => similar(database, given.trim(), queryOf(options), command)),
    );
  program
    .command('show <id-or-url>')
    .description('show an ad, by id or URL, or a role')
    .option('--language <tags>', 'the languages to prefer, best first')
    .action((given: string, { language }: { language?: string }, command: Command) =>
      withDatabase((database) => show(database, given.trim(), language, command)),
    );
  withFilters(
    program.command('export [words...]').description('write the ads, or those with these words, as JSON Lines or CSV'),
  )
    .option('-q, --q <query>', 'the words as one option, as in the route')
    .option('--format <format>', 'jsonl or csv (default: csv if the file ends in .csv, else jsonl)')
    .option('--delimiter <name>', 'comma, or semicolon where a spreadsheet expects that (default: comma)')
    .option('-o, --output <file>', 'write here instead of to standard output')
    .action((words: string[], { output, ...options }: { output?: string }) =>
      withSearch((database) => exportTo(database, { q: words.join(' '), ...queryOf(options) }, output)),
    );
}
