// What the floods of writes send. It is built in advance, since the sender has to be ten times as fast as the broker.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { observationOf } from '@jobcache/cache-kit';
import { objectKey } from '@jobcache/object-store';
import { type Lease, MAX_BODY_BYTES, MAX_OBJECT_BYTES } from '@jobcache/observation-schema';
import { HOSTILE_SHAPES } from './hostile-json.js';
import { enrol, pageUrls, type Worker } from './load.js';

const DEVICES = 4;
const URLS_A_CALL = 1_000;
/** Just under the limit, with room for the wrapping. */
const LARGEST = MAX_BODY_BYTES - 100_000;
/** As with real pages, gzip leaves about a fifth. */
const RANDOM_SHARE = 1 / 5;

/** The largest of each hostile shape that the body reader lets through, and one that it refuses. */
const HOSTILE: [shape: string, bytes: number][] = [
  ['many keys', 5_400_000],
  ['many numbers', 7_900_000],
  ['many lists', 1_490_000],
  ['many locations', 3_900_000],
  ['many keys', LARGEST],
];

export interface Body {
  token: string;
  method: 'POST' | 'PUT';
  path: string;
  type: string;
  bytes: Buffer;
  /** The URLs of the ads, and the keys of the objects, that are stored once it is acknowledged. */
  urls: string[];
  keys: string[];
}

type Builder = (worker: Worker, leases: Lease[], itemBytes: number, call: number) => Body;

function batchOf({ token, session_id }: Worker, path: string, items: readonly string[]): Body {
  const bytes = Buffer.from(`{"session_id":"${session_id}","items":[${items.join(',')}]}`);
  return { token, method: 'POST', path, type: 'application/json', bytes, urls: [], keys: [] };
}

const observations: Builder = (worker, leases, itemBytes) => {
  const items = leases.map(({ lease_id, url }) => {
    const description = `${url} `.padEnd(itemBytes, 'Duties and terms. ').trim();
    return JSON.stringify({ lease_id, observation: observationOf(url, { description }) });
  });
  return { ...batchOf(worker, '/v1/observations', items), urls: leases.map(({ url }) => url) };
};

const hostile: Builder = (worker, leases, _itemBytes, call) => {
  const [shape, bytes] = HOSTILE[call % HOSTILE.length] as [string, number];
  const items = leases.map(
    ({ lease_id }) => `{"lease_id":"${lease_id}","observation":${HOSTILE_SHAPES[shape]?.(bytes)}}`,
  );
  return batchOf(worker, '/v1/observations', items);
};

const pages: Builder = (worker, leases, size_bytes) => {
  const items = leases.map(({ lease_id }) => {
    const page = Buffer.concat([randomBytes(size_bytes * RANDOM_SHARE)], size_bytes);
    return { lease_id, sha256: objectKey(page), size_bytes, gzip: gzipSync(page).toString('base64') };
  });
  const texts = items.map((item) => JSON.stringify(item));
  return { ...batchOf(worker, '/v1/objects/batch', texts), keys: items.map(({ sha256 }) => sha256) };
};

const wholeObject: Builder = ({ token, session_id }, [lease], itemBytes) => {
  const bytes = randomBytes(itemBytes);
  const key = objectKey(bytes);
  const path = `/v1/objects/${key}?${new URLSearchParams({ session_id, lease_id: lease?.lease_id ?? '' })}`;
  return { token, method: 'PUT', path, type: 'application/octet-stream', bytes, urls: [], keys: [key] };
};

const ORDINARY = {
  build: observations,
  items: 100,
  itemBytes: 3_000,
  bodies: 400,
  connections: 500,
  chunked: false,
  hangUp: false,
  mayBeTooLarge: false,
};
const MAXIMAL = { ...ORDINARY, items: 90, itemBytes: LARGEST / 90 - 400, bodies: 8, connections: 100 };

export const FLOODS = {
  'ordinary bodies': ORDINARY,
  'single Observations': { ...ORDINARY, items: 1, bodies: 10_000, connections: 3_000 },
  'largest bodies': MAXIMAL,
  'chunked bodies': { ...MAXIMAL, chunked: true },
  'clients that hang up': { ...MAXIMAL, hangUp: true },
  'hostile bodies': { ...MAXIMAL, build: hostile, items: 1, bodies: 10, mayBeTooLarge: true },
  'uploads of pages': { ...ORDINARY, build: pages, itemBytes: 40_000, bodies: 100 },
  'largest objects': { ...MAXIMAL, build: wholeObject, items: 1, itemBytes: MAX_OBJECT_BYTES, bodies: 4 },
};
export type Flood = keyof typeof FLOODS;

export async function prepareBodies(url: string, name: Flood): Promise<Body[]> {
  const { build, items, itemBytes, bodies } = FLOODS[name];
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
    while (leases.length > 0) prepared.push(build(worker, leases.splice(0, items), itemBytes, call));
  }
  return prepared;
}
