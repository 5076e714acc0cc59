import { type Command, Option } from 'commander';

export interface BrokerFlags {
  broker: string;
  token?: string;
}

/** The options of every command that talks to a broker. */
export function withBrokerOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--broker <url>', "the broker's address").env('JOBCACHE_BROKER_URL').default('http://127.0.0.1:8787'),
    )
    .addOption(new Option('--token <token>', "this device's token").env('JOBCACHE_DEVICE_TOKEN'));
}
