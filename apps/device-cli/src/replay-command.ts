import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { printable } from '@jobcache/command-line';
import { REPLAY_DEVICE_PREFIX } from '@jobcache/observation-schema';
import { type Command, Option } from 'commander';
import { type BrokerFlags, withBrokerOptions } from './broker-options.js';

const CLEAR_LINE = '\r\x1b[K';
const SOME_REFUSED = 2;

interface ReplayFlags extends BrokerFlags {
  adminToken: string;
  json?: boolean;
}

async function replayFile(file: string, { broker: url, token, adminToken, json }: ReplayFlags): Promise<void> {
  const handle = file === '-' ? undefined : await open(file);
  const size = (await handle?.stat())?.size;
  const input = handle?.createReadStream() ?? process.stdin;
  const { AdminClient, DeviceClient, replay } = await import('@jobcache/device-runtime');
  const admin = new AdminClient({ url, token: adminToken });
  const device = new DeviceClient({
    url,
    token: token ?? (await admin.registerDevice((REPLAY_DEVICE_PREFIX + basename(file)).slice(0, 200))).token,
  });

  const clear = process.stderr.isTTY ? CLEAR_LINE : '';
  const tally = await replay(input, {
    admin,
    device,
    onRefused({ number, error }) {
      process.stderr.write(clear);
      if (json) console.log(JSON.stringify({ line: number, error }));
      else console.error(printable(`line ${number}: ${error.code}: ${error.message}`));
    },
    onProgress({ accepted, refused }) {
      const share = size ? `${Math.floor((100 * input.bytesRead) / size)}%  ` : '';
      if (clear) process.stderr.write(`${clear}${share}${accepted} accepted, ${refused} refused`);
    },
  });
  process.stderr.write(clear);
  const outcomes = Object.entries(tally.outcomes).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(
    json
      ? JSON.stringify(tally)
      : `${tally.accepted} accepted${outcomes.length > 0 ? ` (${outcomes.join(', ')})` : ''}, ${tally.refused} refused`,
  );
  if (tally.refused > 0) process.exitCode = SOME_REFUSED;
}

export function addReplayCommand(program: Command): void {
  withBrokerOptions(program.command('replay <file>'))
    .description('load a JSON Lines file of Observations (- for standard input)')
    .addOption(
      new Option('--admin-token <token>', "the broker's admin token, to queue the tasks")
        .env('JOBCACHE_ADMIN_TOKEN')
        .makeOptionMandatory(),
    )
    .option('--json', 'print each refused line, and then the totals, as JSON Lines')
    .addHelpText(
      'after',
      `\nWithout a device token, it registers a device of its own. It exits with ${SOME_REFUSED} if any line was refused.`,
    )
    .action(replayFile);
}
