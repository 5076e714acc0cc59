import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, get, request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { objectStoreFromEnvironment } from '@jobcache/object-store';
import { type Body, FLOODS, type Flood, prepareBodies } from './flood-bodies.js';
import { type Engine, Stage } from './stage.js';

export const MEMORY_LIMIT_MB = 512;
const OVERLOAD = 10;
const TICK_MS = 20;
const MAX_SECONDS = 30;
/** Connections that are opened at once: fewer than a listening socket queues. */
const WAVE = 500;

export interface Shedding {
  /** Requests a second: what the broker took from clients that wait their turn, and what it was then offered. */
  capacity: number;
  offered: number;
  served: number;
  shed: number;
  /** Requests that got no reply: the client hung up, or the broker did while refusing a body. */
  cut: number;
  peakMb: number;
}

interface Reply {
  status: number;
  retryAfter?: string;
}

export function post(url: string, agent: Agent, body: Body, chunked: boolean, hangUp: boolean): Promise<Reply> {
  const { token, method, path, type, bytes } = body;
  const length = chunked ? { 'transfer-encoding': 'chunked' } : { 'content-length': bytes.length };
  const headers = { authorization: `Bearer ${token}`, 'content-type': type, ...length };
  return new Promise((resolve) => {
    const sending = request(url + path, { method, agent, headers }, (reply) => {
      resolve({ status: reply.statusCode ?? 0, retryAfter: reply.headers['retry-after'] });
      reply.resume();
    });
    sending.on('error', () => resolve({ status: 0 })).end(bytes, () => hangUp && sending.socket?.end());
  });
}

/** A fleet has its connections open already. A busy broker accepts new ones slowly, which would shield it. */
export async function connectedAgent(url: string, connections: number): Promise<Agent> {
  const agent = new Agent({ keepAlive: true, maxSockets: connections, maxFreeSockets: connections });
  const probe = (): Promise<unknown> =>
    once(
      get(`${url}/healthz`, { agent }, (reply) => reply.resume()),
      'close',
    );
  for (let wave = WAVE; wave < connections + WAVE; wave += WAVE) await Promise.all(Array.from({ length: wave }, probe));
  return agent;
}

export function assertShed(status: number | undefined, retryAfter: string | undefined): void {
  assert((status === 429 || status === 503) && Number(retryAfter) > 0, `status ${status}, Retry-After ${retryAfter}`);
}

/** Finds what the broker can take, offers it ten times that for a while, and checks each reply and what was stored. */
export function flood(engine: Engine, name: Flood, seconds: number): Promise<Shedding> {
  const { connections, chunked, hangUp, mayBeTooLarge } = FLOODS[name];
  return Stage.with(engine, async (stage) => {
    await stage.startBroker();
    const { url } = stage.broker;
    const bodies = await prepareBodies(url, name);
    const agent = await connectedAgent(url, connections);
    const acknowledged = new Set<Body>();
    const counts = { served: 0, shed: 0, cut: 0 };
    let sent = 0;
    async function send(hangingUp: boolean): Promise<keyof typeof counts> {
      const body = bodies[sent++ % bodies.length] as Body;
      const { status, retryAfter } = await post(url, agent, body, chunked, hangingUp);
      if (status === 0) return 'cut';
      if (status === 200) acknowledged.add(body);
      if (status === 200 || (status === 413 && mayBeTooLarge)) return 'served';
      assertShed(status, retryAfter);
      return 'shed';
    }

    // A quarter of the bodies, from clients that wait for each reply. Only one of the largest fits in at a time.
    const began = performance.now();
    const patient = async (): Promise<void> => {
      while (sent < bodies.length / 4) assert.equal(await send(false), 'served');
    };
    await Promise.all(Array.from({ length: Math.ceil(bodies.length / 100) }, patient));
    const capacity = (sent * 1_000) / (performance.now() - began);

    const start = performance.now();
    const replies: Promise<unknown>[] = [];
    let elapsed = 0;
    // On a busy machine the capacity may have come out too low, and a backlog then takes longer to build.
    while (elapsed < (counts.shed > 0 ? seconds : MAX_SECONDS)) {
      await pause(TICK_MS);
      elapsed = (performance.now() - start) / 1_000;
      while (replies.length < elapsed * OVERLOAD * capacity) replies.push(send(hangUp).then((fate) => counts[fate]++));
    }
    await Promise.all(replies);

    // All its room comes back, whoever hung up.
    for (let tries = 0; (await send(false)) !== 'served'; tries++) {
      assert(tries < 100, 'the broker did not recover');
      await pause(10 * TICK_MS);
    }
    agent.destroy();
    const ads = await stage.inspect(({ kysely }) => kysely.selectFrom('ads').select('url').execute());
    const stored = new Set(ads.map((ad) => ad.url));
    assert(
      [...acknowledged].every(({ urls }) => urls.every((page) => stored.has(page))),
      'an acknowledged ad is missing',
    );
    const objects = objectStoreFromEnvironment(stage.environment);
    for (const key of [...acknowledged].flatMap(({ keys }) => keys))
      assert(await objects.has(key), 'an acknowledged object is missing');
    const offered = Math.round(replies.length / elapsed);
    return { capacity: Number(capacity.toPrecision(2)), offered, ...counts, peakMb: stage.peakMb };
  });
}
