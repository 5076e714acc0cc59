import { once } from 'node:events';
import { availableParallelism, homedir } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Grouping, logRootsOf, readUsage, type ScannedFile, type ScanShare } from '@jobcache/native-logs';
import { usageText } from '@jobcache/observer';

const MAX_THREADS = 8;
const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

function startThreads(share: ScanShare, wanted: number): Promise<ScannedFile[]>[] {
  const entry = new URL('../usage-thread.js', import.meta.url);
  const length = Math.min(wanted, availableParallelism() - 1, MAX_THREADS);
  return Array.from({ length }, async () => (await once(new Worker(entry, { workerData: share }), 'message'))[0]);
}

export async function usageCommand({ by, json }: { by: Grouping; json?: boolean }): Promise<string | object> {
  let showAt = performance.now() + PROGRESS_AFTER_MS;
  let shown = false;
  const onProgress = (bytesRead: number, bytes: number): void => {
    if (performance.now() < showAt || !process.stderr.isTTY) return;
    showAt = performance.now() + PROGRESS_EVERY_MS;
    shown = true;
    process.stderr.write(`${CLEAR_LINE}Reading logs: ${Math.round(bytesRead / 1e6)} of ${Math.round(bytes / 1e6)} MB`);
  };
  const usage = await readUsage(logRootsOf(process.env, homedir()), { by, onProgress, startThreads });
  if (shown) process.stderr.write(CLEAR_LINE);
  return json ? usage : usageText(usage, Date.now() / 1000);
}
