import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';

const DEBIAN_ROOT = '/usr/lib/postgresql';

export interface PostgresServer {
  url: string;
  /** Holds its socket, and its files under `data`. */
  folder: string;
  /** `immediate` is a crash: the next start recovers from the log. */
  restart(mode?: 'fast' | 'immediate'): Promise<void>;
  /** Stops the server and removes its files. */
  stop(): Promise<void>;
}

/** The folder of PostgreSQL's server programs, if they are installed. */
export function postgresPrograms(): string | undefined {
  const debian = existsSync(DEBIAN_ROOT)
    ? readdirSync(DEBIAN_ROOT).map((version) => join(DEBIAN_ROOT, version, 'bin'))
    : [];
  return [...debian.reverse(), ...(process.env.PATH ?? '').split(delimiter)].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
}

/** Starts a PostgreSQL of its own on loopback, with stock settings (so fsync is on) unless `settings` say otherwise. */
export async function startPostgres(
  settings: Record<string, string> = {},
  parent: string = tmpdir(),
): Promise<PostgresServer> {
  const programs = postgresPrograms();
  if (!programs)
    throw new Error("PostgreSQL's server programs are not installed (on Debian: apt-get install postgresql)");
  const folder = mkdtempSync(join(parent, 'postgres-'));
  chmodSync(folder, 0o777);
  const data = join(folder, 'data');
  const run = (program: string, ...args: string[]): Promise<unknown> => {
    // PostgreSQL will not run as root.
    const [file = '', ...rest] = [
      ...(process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : []),
      join(programs, program),
      ...args,
    ];
    return promisify(execFile)(file, rest, { cwd: folder });
  };
  const port = await getPort({ host: '127.0.0.1' });
  const options = Object.entries({ port, listen_addresses: '127.0.0.1', unix_socket_directories: folder, ...settings })
    .map(([name, value]) => `-c ${name}='${value}'`)
    .join(' ');
  const control = (...args: string[]): Promise<unknown> =>
    run('pg_ctl', '-D', data, '-l', join(folder, 'log'), '-o', options, '-w', ...args);

  await run('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync');
  await control('start');
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    folder,
    restart: async (mode = 'fast') => void (await control('-m', mode, 'restart')),
    async stop() {
      await control('-m', 'immediate', 'stop');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
