import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { repositoryPath } from '@jobcache/test-kit/shared';
import type { Scratch } from './scratch-database.js';

export type App = 'broker-api' | 'device-cli' | 'd1-drainer';
type Environment = Record<string, string>;

export const ADMIN_TOKEN = 'an-admin-token-for-loopback-only';

/** Starts a built program, of this checkout unless another is given. */
export function spawnApp(
  app: App,
  args: readonly string[],
  env: Environment = {},
  checkout = repositoryPath(),
): ChildProcess {
  return spawn(process.execPath, [join(checkout, 'apps', app, 'dist/main.js'), ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

export async function runApp(
  app: App,
  args: readonly string[],
  env?: Environment,
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = spawnApp(app, args, env);
  const [stdout = '', stderr = ''] = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ''));
  const [code] = await once(child, 'exit');
  return { code, stdout: await stdout, stderr: await stderr };
}

export function brokerEnvironment({ url, directory }: Omit<Scratch, 'remove'>): Environment {
  return { JOBCACHE_DATABASE_URL: url, JOBCACHE_DATA_DIR: directory, JOBCACHE_ADMIN_TOKEN: ADMIN_TOKEN };
}

export interface BrokerProcess {
  url: string;
  child: ChildProcess;
  /** Each line that it has printed. */
  log: string[];
  /** Resolves with the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs `jobcache serve` on loopback. A database on a server must be migrated already. */
export async function spawnBroker(
  env: Environment,
  port = 0,
  flags: readonly string[] = [],
  checkout?: string,
): Promise<BrokerProcess> {
  const child = spawnApp('broker-api', ['serve', '--port', String(port), ...flags], env, checkout);
  const exited = once(child, 'close');
  const log: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      if (!input) continue;
      createInterface({ input }).on('line', (line) => {
        log.push(line);
        const address = /listening at (http:\/\/[\d.:]+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`The broker did not start:\n${log.join('\n')}`)), reject);
  });
  return {
    url,
    child,
    log,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
