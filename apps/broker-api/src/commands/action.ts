import { printable } from '@jobcache/command-line';
import type { Database } from '@jobcache/database';
import { type Command, InvalidArgumentError } from 'commander';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** An option parser for a length of time, in milliseconds. A bare number would be a guess, unless it is 0. */
export function duration(text: string): number {
  const [, amount, unit = ''] = /^\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
  const ms = Number(amount) && Math.round(Number(amount) * (UNIT_MS[unit] ?? Number.NaN));
  if (Number.isNaN(ms))
    throw new InvalidArgumentError('Give a time with its unit, such as 500ms, 2s, 15m, 12h or 30d.');
  return ms;
}

/** Opens the configured database for one command. The import is late, so that `--help` starts at once. */
export async function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  const { databaseUrl, openDatabase } = await import('@jobcache/database');
  const database = await openDatabase(databaseUrl(process.env));
  return work(database).finally(database.close);
}

/** Prints a list as a table of `columns`, and anything else as names and values. With `--json`, prints it whole. */
export async function print(command: Command, result: object, columns?: readonly string[]): Promise<void> {
  if (command.optsWithGlobals().json) return console.log(JSON.stringify(result, null, 2));
  if (Array.isArray(result) && result.length === 0) return console.log('None.');
  const names = columns ?? Object.keys(Array.isArray(result) ? result[0] : result);
  const cellsOf = (item: object): string[] => names.map((name) => printable(Reflect.get(item, name)));
  const rows = Array.isArray(result)
    ? [names, ...result.map(cellsOf)]
    : cellsOf(result).map((cell, index) => [names[index], cell]);
  const { getBorderCharacters, table } = await import('table');
  const layout = {
    border: getBorderCharacters('void'),
    columnDefault: { paddingLeft: 0, paddingRight: 2 },
    drawHorizontalLine: () => false,
  };
  process.stdout.write(table(rows, layout).replace(/ +$/gm, ''));
}
