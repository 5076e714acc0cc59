import type { PayloadKey } from '@jobcache/payload-vocabulary';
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

export function addAdCommands(program: Command): void {
  const ad = program.command('ad').alias('ads').description('verify, correct and take down ads');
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
