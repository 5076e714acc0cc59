import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { adapterPackageOption } from './adapter-option.js';

const NOTHING_READ = 2;

interface ReadFlags {
  url: string;
  adapter?: string;
  adapterPackage?: string[];
}

async function readCommand(file: string, { url, adapter, adapterPackage = [] }: ReadFlags): Promise<void> {
  const body = await (file === '-' ? buffer(process.stdin) : readFile(file));
  const { loadAdapters, readSaved } = await import('@jobcache/device-runtime');
  const seen = await readSaved({ url, body, adapter, adapters: await loadAdapters(adapterPackage) });
  // An ad's members stand at the top, as they do in an Observation.
  console.log(JSON.stringify('fragment' in seen ? { ...seen, fragment: undefined, ...seen.fragment } : seen, null, 2));
  if ('entries' in seen ? seen.error && seen.entries.length === 0 : 'error' in seen) process.exitCode = NOTHING_READ;
}

export function addReadCommand(program: Command): void {
  program
    .command('read <file>')
    .description('print what an adapter sees in a saved page or feed (- for standard input); it fetches nothing')
    .requiredOption('--url <url>', 'where the file came from')
    .option('--adapter <name>', 'the adapter, instead of the one that the URL and the file suggest')
    .addOption(adapterPackageOption())
    .addHelpText('after', `\nIt exits with ${NOTHING_READ} if there was nothing to read, and the output says why.`)
    .action(readCommand);
}
