// The thread that fills the broker's search index. It has its own connection, and only reads the database.
import { parentPort, workerData } from 'node:worker_threads';
import { connectDatabase } from '@jobcache/database';
import { searchIndexOf } from '@jobcache/search';
import { createBirpc } from 'birpc';
import type { IndexListener, IndexThread } from './search-index.js';

const POOL_SIZE = 3;

const database = await connectDatabase(workerData.url, { poolSize: POOL_SIZE });
const index = searchIndexOf(database);
const broker = createBirpc<IndexListener, IndexThread>(
  { fill: () => index.fill(), close: database.close },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (receive) => void parentPort?.on('message', receive),
    eventNames: ['onProgress', 'onRebuild'],
  },
);
index.configure({ file: workerData.file, onProgress: broker.onProgress, onRebuild: broker.onRebuild });
