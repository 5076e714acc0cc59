import { parentPort } from 'node:worker_threads';
import { serveScans } from '@jobcache/native-logs';

if (parentPort) serveScans(parentPort);
