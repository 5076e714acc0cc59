import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import getPort from 'get-port';

export function pgbouncerProgram(): string | undefined {
  const folders = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, 'pgbouncer')).find(existsSync);
}

/** Starts a PgBouncer in transaction mode on loopback, which hands out `sessions` sessions of `server` in turn. */
export async function startPgbouncer(
  server: string,
  sessions: number,
): Promise<{ url: string; stop(): Promise<void> }> {
  const program = pgbouncerProgram();
  if (!program) throw new Error('PgBouncer is not installed (on Debian: apt-get install pgbouncer)');
  const url = new URL(server);
  const folder = mkdtempSync(join(tmpdir(), 'pgbouncer-'));
  chmodSync(folder, 0o755);
  const port = await getPort({ host: '127.0.0.1' });
  const settings = `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = ${sessions}
server_round_robin = 1
server_login_retry = 1
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  // PgBouncer will not run as root.
  const child = spawn(program, [...(process.getuid?.() === 0 ? ['--user=nobody'] : []), 'pgbouncer.ini'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const log: string[] = [];
  await new Promise<void>((resolve, reject) => {
    createInterface({ input: child.stderr }).on(
      'line',
      (line) => log.push(line) && /process up/.test(line) && resolve(),
    );
    exited.then(() => reject(new Error(`PgBouncer did not start:\n${log.join('\n')}`)), reject);
  });
  url.port = String(port);
  return {
    url: url.href,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
