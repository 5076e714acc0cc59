import { availableParallelism } from 'node:os';
import { wholeNumber } from '@jobcache/command-line';
import type { Readers } from '@jobcache/device-runtime/readers';
import { type Command, Option } from 'commander';
import { adapterPackageOption } from './adapter-option.js';
import { type BrokerFlags, withBrokerOptions } from './broker-options.js';
import { describeStatus, StatusLine } from './status-line.js';

/** A device that cannot reach its broker by then stops anyway, and its leases run out. */
const STOP_GRACE_MS = 20_000;
/** How long one call waits for a broker that is away, before the device says so and goes on trying. */
const PATIENCE_MS = 15_000;
const MAX_CONCURRENCY = 256;
const MAX_THREADS = 16;
/** On pages of 40 KB, the thread that fetches keeps no more than these busy. */
const DEFAULT_THREADS = Math.min(availableParallelism() - 1, 2);
const MAX_TIMEOUT_SECONDS = 300;

interface RunFlags extends BrokerFlags {
  concurrency?: number;
  threads: number;
  timeout?: number;
  allowPrivate?: true | string[];
  contact?: string;
  adapterPackage?: string[];
  embeddingsUrl?: string;
  embeddingsModel?: string;
  untilIdle?: boolean;
  json?: boolean;
}

/** The first signal stops the device cleanly, and a second ends it at once. */
function stopSignal(line: StatusLine): AbortSignal {
  const stopping = new AbortController();
  const stop = (): void => {
    if (stopping.signal.aborted) process.exit(1);
    line.say('Stopping, and handing leases back.');
    stopping.abort();
    setTimeout(() => process.exit(1), STOP_GRACE_MS).unref();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return stopping.signal;
}

async function run(flags: RunFlags, command: Command, readers: Readers | undefined): Promise<void> {
  const { broker: url, token, embeddingsUrl, embeddingsModel: model = '', timeout } = flags;
  if (!token) throw new Error('Give --token or JOBCACHE_DEVICE_TOKEN. `jobcache device add NAME` makes one.');
  if (!embeddingsUrl !== !model) throw new Error('Embeddings need both --embeddings-url and --embeddings-model');
  const { DeviceClient, loadAdapters, runDevice } = await import('@jobcache/device-runtime');
  const line = new StatusLine();
  const status = await runDevice({
    ...flags,
    client: new DeviceClient({ url, token, patienceMs: PATIENCE_MS }),
    adapters: await loadAdapters(flags.adapterPackage ?? []),
    readers,
    version: command.parent?.version(),
    timeoutMs: timeout && timeout * 1_000,
    embeddings: embeddingsUrl ? { url: embeddingsUrl, model, apiKey: process.env.JOBCACHE_EMBEDDINGS_KEY } : undefined,
    signal: stopSignal(line),
    onNotice: (notice) => line.notice(notice),
    onStart(live, deviceId) {
      line.say(`Device ${deviceId} is working for ${new URL(url).origin}.`);
      line.start(live);
    },
  }).finally(() => line.stop());
  console.log(flags.json ? JSON.stringify(status) : describeStatus(status));
}

async function runCommand(flags: RunFlags, command: Command): Promise<void> {
  // A thread loads its adapters while this one loads the rest.
  const { Readers } = await import('@jobcache/device-runtime/readers');
  const readers = flags.threads > 0 ? new Readers(flags.threads) : undefined;
  await run(flags, command, readers).finally(() => readers?.close());
}

export function addRunCommand(program: Command): void {
  withBrokerOptions(program.command('run'))
    .description('lease tasks, fetch and submit, until stopped')
    .option(
      '--concurrency <number>',
      'requests at once, across all hosts (default: 16)',
      wholeNumber(1, MAX_CONCURRENCY),
    )
    .option('--threads <number>', 'the most threads that read pages', wholeNumber(0, MAX_THREADS), DEFAULT_THREADS)
    .option('--timeout <seconds>', 'the time for one whole response (default: 30)', wholeNumber(1, MAX_TIMEOUT_SECONDS))
    .option('--allow-private [ranges...]', 'also fetch from private and loopback addresses, or from these CIDR ranges')
    .addOption(
      new Option('--contact <url>', 'where sites can reach you; it goes into the User-Agent').env('JOBCACHE_CONTACT'),
    )
    .addOption(adapterPackageOption())
    .addOption(
      new Option('--embeddings-url <url>', 'an OpenAI-compatible API; its key is JOBCACHE_EMBEDDINGS_KEY').env(
        'JOBCACHE_EMBEDDINGS_URL',
      ),
    )
    .addOption(new Option('--embeddings-model <name>', 'the model to ask it for').env('JOBCACHE_EMBEDDINGS_MODEL'))
    .option('--until-idle', 'stop once the broker has no lease to give')
    .option('--json', 'print the totals as JSON')
    .action(runCommand);
}
