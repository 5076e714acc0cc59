import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { type Agent, type IncomingMessage, request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { ADMIN_TOKEN, importObservation, observationOf } from '@jobcache/cache-kit';
import { pageUrls } from './load.js';
import { assertShed, connectedAgent } from './overload.js';
import { type Engine, Stage } from './stage.js';

const ORDINARY = { count: 5_000, length: 3_300 };
const LONGEST = { count: 250, length: 200_000 };
const ADS_AT_ONCE = 250;
const lookupOf = (count: number): string => JSON.stringify({ items: pageUrls(0, count).map((url) => ({ url })) });

export interface Read {
  path: string;
  body?: string;
  readers: number;
  /** How long each reader leaves its reply unread. */
  idleMs?: number;
  /** How many ads the cache has, and the length of their descriptions. */
  ads?: typeof ORDINARY;
}

export const READ_FLOODS: Record<string, Read> = {
  'first pages of search': { path: '/v1/search?q=duties', readers: 1_500 },
  'largest pages of search': { path: '/v1/search?limit=1000&fold=false', readers: 200 },
  'largest pages of the feed': { path: '/v1/changes?limit=1000', readers: 300 },
  'feed pages for slow readers': { path: '/v1/changes?limit=1000', readers: 100, idleMs: 3_000 },
  'largest look-ups': { path: '/v1/ads/lookup', body: lookupOf(ORDINARY.count), readers: 30 },
  exports: { path: '/v1/export', readers: 50, idleMs: 1_000 },
  'search among the longest ads': { path: '/v1/search?limit=1000&fold=false', readers: 20, ads: LONGEST },
  'first pages among the longest ads': { path: '/v1/search?q=duties', readers: 500, ads: LONGEST },
  'feed pages of the longest ads': { path: '/v1/changes?limit=1000', readers: 100, idleMs: 1_000, ads: LONGEST },
  'look-ups of the longest ads': { path: '/v1/ads/lookup', body: lookupOf(LONGEST.count), readers: 20, ads: LONGEST },
  'exports of the longest ads': { path: '/v1/export', readers: 10, idleMs: 1_000, ads: LONGEST },
};

/** The dash makes each text take two bytes a character, as most real ones do. */
export function fill(stage: Stage, { count, length }: typeof ORDINARY = ORDINARY): Promise<void> {
  return stage.inspect(async (database) => {
    for (let first = 0; first < count; first += ADS_AT_ONCE) {
      const imports = pageUrls(first, ADS_AT_ONCE).map((url, index) => {
        const description = `${url} – `.padEnd(length, 'Duties and terms. ').trim();
        return importObservation(database, first + index + 1, observationOf(url, { description }));
      });
      await Promise.all(imports);
    }
  });
}

/** Resolves with the hash of the reply, or with nothing if the read was shed. */
export async function read(url: string, agent: Agent, { path, body, idleMs = 0 }: Read): Promise<string | undefined> {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, ...(body && { 'content-type': 'application/json' }) };
  const sending = request(url + path, { method: body ? 'POST' : 'GET', agent, headers }).end(body);
  const [reply] = (await once(sending, 'response')) as [IncomingMessage];
  await pause(idleMs);
  const hash = createHash('sha256');
  for await (const chunk of reply) hash.update(chunk);
  if (reply.statusCode === 200) return hash.digest('hex');
  assertShed(reply.statusCode, reply.headers['retry-after']);
}

/** Has all the readers ask at once. Each must get what a lone reader gets, or be told to come back. */
export function floodReads(engine: Engine, wanted: Read): Promise<{ served: number; shed: number; peakMb: number }> {
  return Stage.with(engine, async (stage) => {
    await fill(stage, wanted.ads);
    await stage.startBroker();
    const { url } = stage.broker;
    const agent = await connectedAgent(url, wanted.readers);
    const alone = await read(url, agent, wanted);
    assert(alone, 'a lone reader was shed');
    const replies = await Promise.all(Array.from({ length: wanted.readers }, () => read(url, agent, wanted)));
    const served = replies.filter(Boolean);
    assert.deepEqual(new Set(served), new Set([alone]));
    assert.equal(await read(url, agent, wanted), alone, 'the broker did not recover');
    agent.destroy();
    return { served: served.length, shed: replies.length - served.length, peakMb: stage.peakMb };
  });
}
