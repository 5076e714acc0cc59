import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

export interface CommitCutter {
  /** The database's URL, by way of the proxy. */
  url: string;
  /** How many connections were cut before the server got the COMMIT, and after. */
  cuts: { before: number; after: number };
  /** The share of COMMITs to cut. None at first. */
  share: number;
  close(): void;
}

/** A TCP proxy on loopback that hangs up on the client at a COMMIT. Only the proxy knows whether that took effect. */
export async function startCommitCutter(databaseUrl: string, random: () => number): Promise<CommitCutter> {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    server.on('data', (chunk) => client.destroyed || client.write(chunk));
    server.on('close', () => client.destroy()).on('error', () => {});
    client.on('close', () => server.end()).on('error', () => {});
    client.on('data', (chunk) => {
      if (!chunk.includes('commit\0') || random() >= cutter.share) return void server.write(chunk);
      const moment = cutter.cuts.after > cutter.cuts.before ? 'before' : 'after';
      if (moment === 'after') server.write(chunk);
      cutter.cuts[moment]++;
      client.destroy();
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  url.port = String((proxy.address() as AddressInfo).port);
  const cutter = { url: url.href, cuts: { before: 0, after: 0 }, share: 0, close: () => void proxy.close() };
  return cutter;
}
