import { type Command, Option } from 'commander';
import { print, withDatabase } from './action.js';

const DEVICE_COLUMNS = [
  'device_id',
  'name',
  'trust_score',
  'success_count',
  'conflict_count',
  'last_observed_at',
  'suspended_until',
  'revoked_at',
];

const devices = (): Promise<typeof import('@jobcache/devices')> => import('@jobcache/devices');

export function addDeviceCommands(program: Command): void {
  const device = program.command('device').alias('devices').description('register, inspect and revoke devices');
  device
    .command('add <name>')
    .description('register a device, and print its token this once')
    .action((name: string) =>
      withDatabase(async (database) => print(device, await (await devices()).registerDevice(database, { name }))),
    );
  device
    .command('list')
    .description('list the devices and their trust')
    .action(() =>
      withDatabase(async (database) => print(device, await (await devices()).listDevices(database), DEVICE_COLUMNS)),
    );
  device
    .command('show <device_id>')
    .description('show one device')
    .action((id: string) =>
      withDatabase(async (database) => print(device, await (await devices()).getDevice(database, id))),
    );
  device
    .command('revoke <device_id>')
    .description('shut a device out for good, and undo its work')
    .action((id: string) =>
      withDatabase(async (database) => print(device, await (await devices()).revokeDevice(database, id))),
    );
  device
    .command('reinstate <device_id>')
    .description('let a stopped device work again, with the trust of a new one')
    .action((id: string) =>
      withDatabase(async (database) => print(device, await (await devices()).reinstateDevice(database, id))),
    );

  const token = program.command('token').alias('tokens').description('create and revoke read and admin tokens');
  token
    .command('add <name>')
    .description('create a token, and print it this once')
    .addOption(new Option('--kind <kind>', 'what it opens').choices(['read', 'admin']).default('read'))
    .action((name: string, { kind }: { kind: 'read' | 'admin' }) =>
      withDatabase(async (database) => print(token, await (await devices()).createToken(database, { kind, name }))),
    );
  token
    .command('list')
    .description('list the tokens, without their secrets')
    .action(() => withDatabase(async (database) => print(token, await (await devices()).listTokens(database))));
  token
    .command('revoke <token_id>')
    .description('revoke a token')
    .action((token_id: string) =>
      withDatabase(async (database) => {
        await (await devices()).revokeToken(database, token_id);
        await print(token, { token_id, revoked: true });
      }),
    );
}
