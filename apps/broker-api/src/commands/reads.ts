import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { printable } from '@jobcache/command-line';
import type { Database } from '@jobcache/database';
import type { AdView, ExportQuery, RoleView, SearchQuery } from '@jobcache/reads';
import type { Command } from 'commander';
import { print, withDatabase } from './action.js';

const reads = (): Promise<typeof import('@jobcache/reads')> => import('@jobcache/reads');

const CELL_WIDTH = 60;
const FILTERS = {
  '--language <tags>': 'such as de,fr',
  '--place <place>': 'a town, region, postal code or country',
  '--workplace <kinds>': 'onsite, hybrid or remote',
  '--employment-type <types>': 'such as full_time,internship',
  '--status <statuses>': 'open, stale, closed, expired or any',
};
const RANGES = {
  '--workload-min <percent>': 'jobs that can be done at this workload or more',
  '--workload-max <percent>': 'jobs that can be done at this workload or less',
  '--pay-min <amount>': 'jobs whose pay reaches this; needs --pay-currency',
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

async function search(database: Database, query: SearchQuery, command: Command): Promise<void> {
  const { addressesOf, searchAds } = await reads();
  const reply = await searchAds(database, query);
  if (command.optsWithGlobals().json) return print(command, reply);
  const rows = reply.results.map(({ ad_id, status, payload: { title, company, locations } }) => ({
    ad_id,
    status,
    title: clipped(title),
    company: clipped(company),
    place: clipped(locations && addressesOf(locations)),
  }));
  await print(command, rows);
  if (reply.next) console.error(`There is more: add --cursor ${reply.next}`);
  if (reply.behind) console.error('Recent writes are still being indexed: search again to include them.');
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

export function addReadCommands(program: Command): void {
  withFilters(program.command('search [words...]').description('find ads by words and filters'))
    .option('--no-fold', 'list each translation and linked ad on its own')
    .option('--limit <number>', 'at most this many (default: 20)')
    .option('--cursor <cursor>', 'go on after the page before')
    .action((words: string[], options: object, command: Command) =>
      withDatabase((database) => search(database, { q: words.join(' '), ...queryOf(options) }, command)),
    );
  program
    .command('show <id-or-url>')
    .description('show an ad, by id or URL, or a role')
    .option('--language <tags>', 'the languages to prefer, best first')
    .action((given: string, { language }: { language?: string }, command: Command) =>
      withDatabase((database) => show(database, given.trim(), language, command)),
    );
  withFilters(program.command('export').description('write the ads as JSON Lines or CSV'))
    .option('--format <format>', 'jsonl or csv (default: csv if the file ends in .csv, else jsonl)')
    .option('--delimiter <name>', 'comma, or semicolon where a spreadsheet expects that (default: comma)')
    .option('-o, --output <file>', 'write here instead of to standard output')
    .action(({ output, ...options }: { output?: string }) =>
      withDatabase((database) => exportTo(database, queryOf(options), output)),
    );
}
