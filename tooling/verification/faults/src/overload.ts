import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, get, request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { observationOf } from '@jobcache/cache-kit';
import { type Lease, MAX_BODY_BYTES } from '@jobcache/observation-schema';
import { HOSTILE_SHAPES } from './hostile-json.js';
import { enrol, pageUrls, type Worker } from './load.js';
import { type Engine, Stage } from './stage.js';

export const MEMORY_LIMIT_MB = 512;
const OVERLOAD = 10;
const TICK_MS = 20;
const MAX_SECONDS = 30;
const DEVICES = 4;
const URLS_A_CALL = 1_000;
/** Connections that are opened at once: fewer than a listening socket queues. */
const WAVE = 500;
/** Just under the limit, with room for the wrapping. */
const LARGEST = MAX_BODY_BYTES - 100_000;

/** The largest of each hostile shape that the body reader lets through, and one that it refuses. */
const HOSTILE: [shape: string, bytes: number][] = [
  ['many keys', 5_400_000],
  ['many numbers', 7_900_000],
  ['many lists', 1_490_000],
  ['many locations', 3_900_000],
  ['many keys', LARGEST],
];

const ORDINARY = {
  items: 100,
  itemBytes: 3_000,
  bodies: 400,
  connections: 500,
  chunked: false,
  hangUp: false,
  shapes: [] as typeof HOSTILE,
};
const MAXIMAL = { ...ORDINARY, items: 90, itemBytes: LARGEST / 90 - 400, bodies: 8, connections: 100 };

export const FLOODS = {
  'ordinary bodies': ORDINARY,
  'single Observations': { ...ORDINARY, items: 1, bodies: 10_000, connections: 3_000 },
  'largest bodies': MAXIMAL,
  'chunked bodies': { ...MAXIMAL, chunked: true },
  'clients that hang up': { ...MAXIMAL, hangUp: true },
  'hostile bodies': { ...MAXIMAL, items: 1, bodies: 10, shapes: HOSTILE },
};
export type Flood = keyof typeof FLOODS;

interface Body {
  token: string;
  bytes: Buffer;
  /** The URLs that it is about. */
  urls: string[];
}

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

function bodyOf(
  { token, session_id }: Worker,
  leases: Lease[],
  itemBytes: number,
  shape: [string, number] | undefined,
): Body {
  const items = leases.map(({ lease_id, url }) => {
    const description = `${url} `.padEnd(itemBytes, 'Duties and terms. ').trim();
    const observation = shape
      ? HOSTILE_SHAPES[shape[0]]?.(shape[1])
      : JSON.stringify(observationOf(url, { description }));
    return `{"lease_id":"${lease_id}","observation":${observation}}`;
  });
  const bytes = Buffer.from(`{"session_id":"${session_id}","items":[${items.join(',')}]}`);
  return { token, bytes, urls: shape ? [] : leases.map(({ url }) => url) };
}

/** The bodies are built in advance, since the sender has to be ten times as fast as the broker. */
async function prepare(url: string, { items, itemBytes, bodies, shapes }: typeof ORDINARY): Promise<Body[]> {
  const { admin, workers } = await enrol(url, DEVICES);
  for (let page = 0; page < items * bodies; page += URLS_A_CALL)
    await admin.enqueue({ urls: pageUrls(page, URLS_A_CALL) });
  const prepared: Body[] = [];
  for (let call = 0; prepared.length < bodies; call++) {
    const worker = workers[call % DEVICES] as Worker;
    const leases = await worker.client.lease({
      session_id: worker.session_id,
      max: items === 1 && bodies > 100 ? 100 : items,
    });
    assert(leases.length > 0, 'the tasks ran out');
    while (leases.length > 0)
      prepared.push(bodyOf(worker, leases.splice(0, items), itemBytes, shapes[call % shapes.length]));
  }
  return prepared;
}

interface Reply {
  status: number;
  retryAfter?: string;
}

function post(url: string, agent: Agent, { token, bytes }: Body, chunked: boolean, hangUp: boolean): Promise<Reply> {
  const length = chunked ? { 'transfer-encoding': 'chunked' } : { 'content-length': bytes.length };
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...length };
  return new Promise((resolve) => {
    const sending = request(`${url}/v1/observations`, { method: 'POST', agent, headers }, (reply) => {
      resolve({ status: reply.statusCode ?? 0, retryAfter: reply.headers['retry-after'] });
      reply.resume();
    });
    sending.on('error', () => resolve({ status: 0 })).end(bytes, () => hangUp && sending.socket?.end());
  });
}

/** Linux keeps the high-water mark of a process's resident memory. */
function peakMb(pid: number | undefined): number {
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return Math.round((Number(kilobytes) * 1_024) / 1e6);
}

/** Finds what the broker can take, offers it ten times that for a while, and checks each reply and what was stored. */
export function flood(engine: Engine, name: Flood, seconds: number): Promise<Shedding> {
  const { connections, chunked, hangUp, shapes } = FLOODS[name];
  return Stage.with(engine, async (stage) => {
    await stage.startBroker();
    const { url, child } = stage.broker;
    const bodies = await prepare(url, FLOODS[name]);
    const agent = new Agent({ keepAlive: true, maxSockets: connections, maxFreeSockets: connections });
    // A fleet has its connections open already. A busy broker accepts new ones slowly, which would shield it.
    for (let wave = WAVE; wave < connections + WAVE; wave += WAVE) {
      await Promise.all(
        Array.from({ length: wave }, () =>
          once(
            get(`${url}/healthz`, { agent }, (reply) => reply.resume()),
            'close',
          ),
        ),
      );
    }
    const acknowledged = new Set<Body>();
    const counts = { served: 0, shed: 0, cut: 0 };
    let sent = 0;
    async function send(hangingUp: boolean): Promise<keyof typeof counts> {
      const body = bodies[sent++ % bodies.length] as Body;
      const { status, retryAfter } = await post(url, agent, body, chunked, hangingUp);
      if (status === 0) return 'cut';
      if (status === 200) acknowledged.add(body);
      if (status === 200 || (status === 413 && shapes.length > 0)) return 'served';
      assert([429, 503].includes(status) && Number(retryAfter) > 0, `status ${status}, Retry-After ${retryAfter}`);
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
    const offered = Math.round(replies.length / elapsed);
    return { capacity: Number(capacity.toPrecision(2)), offered, ...counts, peakMb: peakMb(child.pid) };
  });
}
