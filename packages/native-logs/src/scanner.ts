import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import {
  MessageChannel,
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from 'node:worker_threads';
import { LogReader } from './reader.js';
import { LOGS } from './runtimes/index.js';
import { type Scan, type ScanJob, scanFile } from './scan.js';

/** A thread takes about as long to start as this takes to scan. */
const BYTES_PER_THREAD = 16 * 2 ** 20;
const MAX_THREADS = Math.min(availableParallelism() - 1, 7);

/** Jobs that several threads take from in turn. `next` lies in shared memory. */
interface Share {
  jobs: [index: number, job: ScanJob][];
  next: Int32Array;
  results: MessagePort;
}

type Result = [index: number, scan: Scan];

const take = ({ jobs, next }: Omit<Share, 'results'>): Share['jobs'][number] | undefined =>
  jobs[Atomics.add(next, 0, 1)];

/** The whole work of a thread that a `Scanner` has started. */
export function serveScans(): void {
  const reader = new LogReader(workerData);
  parentPort?.on('message', (share: Share) => {
    for (let taken = take(share); taken; taken = take(share)) {
      const scan = scanFile(reader, taken[1]);
      share.results.postMessage([taken[0], scan] satisfies Result, [scan.packed.buffer as ArrayBuffer]);
    }
  });
}

export interface ScannerOptions {
  /** Whether turns, byte counts and tool inputs are wanted besides spend. */
  activity: boolean;
  /** A program that calls `serveScans`. Without one, this thread does all the work. */
  threadEntry?: URL;
}

/** Scans files on every core that their size is worth, and hands the scans over in order. */
export class Scanner {
  private readonly reader: LogReader;
  private readonly threads: Worker[] = [];

  constructor(private readonly options: ScannerOptions) {
    this.reader = new LogReader(options.activity);
  }

  /** Keeps as many threads as so many bytes are worth. They stay until the next call, or `close`. */
  resizeFor(bytes: number): void {
    const { threadEntry, activity } = this.options;
    const wanted = Math.min(Math.floor(bytes / BYTES_PER_THREAD), MAX_THREADS);
    while (threadEntry && this.threads.length < wanted)
      this.threads.push(new Worker(threadEntry, { workerData: activity }));
    for (const thread of this.threads.splice(wanted)) void thread.terminate();
  }

  /** With `known`, a job that asks the ledger is read in this thread at its turn, after the earlier ones were settled. */
  async *scan(jobs: ScanJob[], known?: (key: number) => boolean): AsyncGenerator<Scan> {
    const waits = (job: ScanJob): boolean => known !== undefined && LOGS[job.file.runtime].asksLedger === true;
    const share = {
      jobs: [...jobs.entries()].filter(([, job]) => !waits(job)),
      next: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
    };
    const ports = this.threads.map((thread) => {
      const { port1, port2: results } = new MessageChannel();
      thread.postMessage({ ...share, results } satisfies Share, [results]);
      return port1;
    });
    const scans = new Map<number, Scan>();

    const advance = async (): Promise<void> => {
      const arrived = ports.flatMap((port) => receiveMessageOnPort(port) ?? []);
      for (const { message } of arrived) scans.set(...(message as Result));
      if (arrived.length > 0) return;
      const taken = take(share);
      if (taken) scans.set(taken[0], scanFile(this.reader, taken[1]));
      else await nextResult(ports, scans);
    };

    try {
      for (const [index, job] of jobs.entries()) {
        if (waits(job)) scans.set(index, scanFile(this.reader, job, known));
        while (!scans.has(index)) await advance();
        yield scans.get(index) as Scan;
        scans.delete(index);
      }
    } finally {
      Atomics.store(share.next, 0, jobs.length);
      for (const port of ports) port.close();
    }
  }

  close(): void {
    this.resizeFor(0);
  }
}

/** Waits for any thread's next result. A thread that fails is an uncaught exception in this one. */
async function nextResult(ports: MessagePort[], scans: Map<number, Scan>): Promise<void> {
  const done = new AbortController();
  const arrivals = ports.map(async (port) => {
    const [result] = await once(port, 'message', { signal: done.signal });
    scans.set(...(result as Result));
  });
  await Promise.any(arrivals);
  done.abort();
}
