import type { Cell, PayloadKey } from '@jobcache/payload-vocabulary';
import type { HistoryEntry, HistoryQuery } from '@jobcache/reads';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { print, withDatabase } from './action.js';

const actions = (): Promise<typeof import('@jobcache/review')> => import('@jobcache/review');

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give JSON.');
  }
}

interface CorrectOptions {
  text?: string;
  value?: unknown;
  clear?: true;
  note?: string;
}

const HISTORY_COLUMNS = ['changed_at', 'field', 'cause', 'by', 'before', 'after', 'note'];
const SHOWN_LENGTH = 60;
const LEAD_LENGTH = 20;

function textOf(cell: Cell | null): string {
  if (!cell) return '-';
  if (!('value' in cell)) return '(cleared)';
  return typeof cell.value === 'string' ? cell.value : JSON.stringify(cell.value);
}

/** Of long values, shows the part at which they start to differ. */
function historyRow(change: HistoryEntry): object {
  const [before, after] = [[...textOf(change.before)], [...textOf(change.after)]];
  const differsAt = after.findIndex((letter, index) => letter !== before[index]);
  const long = Math.max(before.length, after.length) > SHOWN_LENGTH;
  const start = long ? Math.max(0, (differsAt < 0 ? after.length : differsAt) - LEAD_LENGTH) : 0;
  const part = (letters: string[]): string =>
    `${start > 0 ? '…' : ''}${letters.slice(start, start + SHOWN_LENGTH).join('')}${letters.length > start + SHOWN_LENGTH ? '…' : ''}`;
  return { ...change, by: change.writer_name ?? change.writer, before: part(before), after: part(after) };
}

export function addAdCommands(program: Command): void {
  const ad = program.command('ad').alias('ads').description('trace, verify, correct and take down ads');
  ad.command('history <ad_id>')
    .description('list each change of its values, newest first; --json gives long values whole')
    .option('--field <field>', 'only those of this field')
    .option('--limit <number>', 'at most this many changes (default: 50)')
    .option('--cursor <next>', 'go on from the page before')
    .action((id: string, query: HistoryQuery) =>
      withDatabase(async (database) => {
        const history = await (await import('@jobcache/reads')).readHistory(database, id, query);
        if (!history) return ad.error('error: No ad has this id');
        if (ad.optsWithGlobals().json) return print(ad, history);
        await print(ad, history.changes.map(historyRow), HISTORY_COLUMNS);
        if (history.next) console.log(`There is more: --cursor ${history.next}`);
      }),
    );
  ad.command('verify <ad_id> [fields...]')
    .description('have another device read these fields again, or all of them')
    .action((id: string, fields: PayloadKey[]) =>
      withDatabase(async (database) => {
        const request = fields.length > 0 ? { fields } : {};
        await print(ad, await (await actions()).requestVerification(database, id, request));
      }),
    );
  ad.command('correct <ad_id> <field>')
    .description('give a field another value, by an Observation of the operator device')
    .addOption(new Option('--text <text>', 'the value, if it is text').conflicts(['value', 'clear']))
    .addOption(new Option('--value <json>', 'the value, as JSON').argParser(json).conflicts('clear'))
    .option('--clear', 'state that the ad gives no value')
    .option('--note <text>', "kept as the value's evidence")
    .action((id: string, field: PayloadKey, { text, value = text, clear, note }: CorrectOptions) =>
      withDatabase(async (database) => {
        const request = { field, cell: { value, cleared: clear }, note };
        await print(ad, await (await actions()).correctValue(database, id, request));
      }),
    );
  ad.command('take-down <ad_id>')
    .description('delete an ad with its evidence for good, and keep it from being crawled again')
    .requiredOption('--reason <text>', 'kept with the URL')
    .action((id: string, { reason }: { reason: string }) =>
      withDatabase(async (database) => {
        const objects = (await import('@jobcache/object-store')).objectStoreFromEnvironment(process.env);
        await print(ad, await (await actions()).takeDownAd({ database, objects }, id, { reason }));
      }),
    );
}
