import { AdminClient, DeviceClient } from '@jobcache/device-runtime';
import type { Method } from './broker.js';

export interface Call {
  method: Method;
  path: string;
  body: object;
}

export type Send = <Reply>(call: Call) => Promise<Reply>;

const UNUSED = { url: 'https://broker.example', token: '' };

function wire<Client extends DeviceClient | AdminClient>(client: Client, send: Send): Client {
  client.call = (method, path, body = {}, type = '') =>
    send({ method, path, body: typeof body === 'string' || type.endsWith('json') ? JSON.parse(String(body)) : body });
  return client;
}

/** The runtime's own clients, whose requests go to `send` and not to a socket. */
export const deviceClient = (send: Send): DeviceClient => wire(new DeviceClient(UNUSED), send);
export const adminClient = (send: Send): AdminClient => wire(new AdminClient(UNUSED), send);
