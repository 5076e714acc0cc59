import { parentPort, workerData } from 'node:worker_threads';
import { scanShare } from '@jobcache/native-logs';

const scanned = scanShare(workerData);
parentPort?.postMessage(
  scanned,
  scanned.map(({ facts }) => facts.buffer as ArrayBuffer),
);
