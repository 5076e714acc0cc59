import { parentPort } from 'node:worker_threads';
import { serveScans } from '@jobcache/native-logs';
import { hashTool } from '@jobcache/observer';

if (parentPort) serveScans(parentPort, hashTool);
