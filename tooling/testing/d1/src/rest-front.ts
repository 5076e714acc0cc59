import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { D1 } from './cloudflare.js';

const ACCOUNT_ID = 'an-account';
const DATABASE_ID = 'a-database';
const TOKEN = 'a-cloudflare-token-for-loopback-only';

export interface RestReply {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

/** Stands between a request and D1. It may call `answer` or not, and `undefined` drops the connection. */
export type Interceptor = (sql: string, answer: () => Promise<RestReply>) => Promise<RestReply | undefined>;

export interface RestFront {
  options: { apiUrl: string; accountId: string; databaseId: string; token: string };
  /** The same, as `jobcache-drainer` takes it. */
  env: Record<string, string>;
  intercept?: Interceptor;
  close(): void;
}

export function restError(status: number, code: number, message: string, headers?: RestReply['headers']): RestReply {
  return { status, headers, body: { success: false, result: [], messages: [], errors: [{ code, message }] } };
}

async function answer(d1: D1, request: IncomingMessage, sql: string, params: unknown[]): Promise<RestReply> {
  if (request.headers.authorization !== `Bearer ${TOKEN}`) return restError(401, 10_000, 'Authentication error');
  if (request.method !== 'POST' || request.url !== `/client/v4/accounts/${ACCOUNT_ID}/d1/database/${DATABASE_ID}/query`)
    return restError(404, 7404, 'The database could not be found');
  if (params.some((value) => typeof value !== 'string') || (params.length > 0 && /;\s*\S/.test(sql)))
    return restError(400, 7400, 'The request is malformed');
  try {
    const result = await d1.batch([{ sql, params }]);
    return { status: 200, body: { success: true, errors: [], messages: [], result } };
  } catch (error) {
    return restError(400, 7500, (error as Error).message.replace('D1_ERROR: ', ''));
  }
}

/** Cloudflare's REST API for one D1 database, on loopback. */
export async function startRestFront(d1: D1): Promise<RestFront> {
  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => undefined)) as { sql: string; params?: unknown[] } | undefined;
    const { intercept = (_sql, ask) => ask() } = front;
    const reply = body && (await intercept(body.sql, () => answer(d1, request, body.sql, body.params ?? [])));
    if (!reply) return void response.destroy();
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const apiUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/client/v4`;
  const front: RestFront = {
    options: { apiUrl, accountId: ACCOUNT_ID, databaseId: DATABASE_ID, token: TOKEN },
    env: {
      CLOUDFLARE_API_BASE_URL: apiUrl,
      CLOUDFLARE_ACCOUNT_ID: ACCOUNT_ID,
      CLOUDFLARE_API_TOKEN: TOKEN,
      JOBCACHE_D1_DATABASE_ID: DATABASE_ID,
    },
    close: () => server.close().closeAllConnections(),
  };
  return front;
}
