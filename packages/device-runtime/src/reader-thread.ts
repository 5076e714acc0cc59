// A thread that `Readers` has started. It runs adapters, and has the device send their requests.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { type Adapter, BUILT_IN_ADAPTERS, type Fetcher, listBoard, readAd, SourceError } from '@jobcache/adapters';
import { createBirpc } from 'birpc';
import type { ReaderHost, ReaderThread } from './readers.js';
import { channelOver } from './thread-channel.js';

const adapters = new Map(BUILT_IN_ADAPTERS.map((adapter) => [adapter.name, adapter]));

function fetcherOf(id: number): Fetcher {
  return async (request) => {
    const answer = await device.fetch(id, request);
    if ('code' in answer) throw new SourceError(answer.code, answer.message);
    return answer;
  };
}

const device: ReaderHost = createBirpc<ReaderHost, ReaderThread>(
  {
    read: (id, name, ad, facts) => readAd(adapters.get(name) as Adapter, ad, fetcherOf(id), facts),
    list: (id, name, url, facts) => listBoard(adapters.get(name) as Adapter, url, fetcherOf(id), facts),
  },
  { ...channelOver(parentPort as MessagePort), timeout: -1 },
);
