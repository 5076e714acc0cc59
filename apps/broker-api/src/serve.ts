import { once } from 'node:events';
import { getHeapStatistics } from 'node:v8';
import { Worker } from 'node:worker_threads';
import closeWithGrace from 'close-with-grace';
import type { CrawlOptions } from './crawl.js';

/** Far above what a broker needs. From 2 GB, V8 lets a heap grow to four times what is live, and below that to twice. */
const MAX_HEAP_MB = 1_536;
/** Twice this makes a recrawl up to a tenth faster, but lets a flood take over 512 MB. */
const YOUNG_HEAP_MB = 48;

export interface ServeOptions extends Pick<CrawlOptions, 'allowPrivate' | 'contact' | 'version'> {
  host: string;
  port: number;
  rateLimit?: number;
  /** In milliseconds. */
  retention?: number;
  logLevel: string;
  /** Whether to run a device too. */
  crawl?: boolean;
}

/** Runs the broker until SIGINT or SIGTERM. It has a thread of its own, as only there can a program bound its heap. */
export async function serve(options: ServeOptions): Promise<void> {
  const maxOldGenerationSizeMb = Math.min(MAX_HEAP_MB, getHeapStatistics().heap_size_limit / 2 ** 20);
  const worker = new Worker(new URL('./server-thread.js', import.meta.url), {
    workerData: options,
    resourceLimits: { maxOldGenerationSizeMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  const ended = once(worker, 'exit').then(([code]) => process.exit(code));
  // Signals reach only the main thread. The broker's thread keeps the time of its own shutdown.
  closeWithGrace({ delay: false }, async ({ signal }) => {
    worker.postMessage(signal);
    await ended;
  });
  await ended;
}
