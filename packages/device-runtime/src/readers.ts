// Also the entry `@jobcache/device-runtime/readers`, which loads no adapter, so a program can start its threads first.
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type {
  AdAddress,
  BoardFacts,
  Fetcher,
  Listing,
  Problem,
  Reading,
  SourceRequest,
  SourceResponse,
} from '@jobcache/adapters';
import { createBirpc } from 'birpc';
import { channelOver } from './thread-channel.js';

/** With so many responses waiting for each thread, another is started. */
const BUSY_RESPONSES = 16;

/** What a thread does, and what it asks of the device meanwhile. `id` names the reading of one ad or listing. */
export interface ReaderThread {
  read(id: number, adapter: string, ad: AdAddress, facts: BoardFacts): Promise<Reading>;
  list(id: number, adapter: string, url: string, facts: BoardFacts): Promise<Listing>;
}
export interface ReaderHost {
  /** An error loses its class between threads, so a `SourceError` comes as its problem. */
  fetch(id: number, request: SourceRequest): Promise<SourceResponse | Problem>;
}

interface Thread {
  worker: Worker;
  calls: ReaderThread;
  /** Its ads, most of which wait for their turn at a site, and those of them that have their response. */
  reads: number;
  answered: Set<number>;
}

/** Runs the built-in adapters on other threads, which leaves this one to the network. */
export class Readers {
  readonly #threads = new Set<Thread>();
  readonly #fetchers = new Map<number, (request: SourceRequest) => ReturnType<ReaderHost['fetch']>>();
  #nextId = 0;

  /** The first thread starts now, and the others when there is work for them. */
  constructor(private readonly maxThreads: number) {
    this.#start();
  }

  /** Whether any response is waiting for a thread, or being read. */
  get isReading(): boolean {
    return [...this.#threads].some(({ answered }) => answered.size > 0);
  }

  #start(): Thread {
    // The program's own flags, such as --eval, are not meant for it.
    const worker = new Worker(createRequire(import.meta.url).resolve('#reader-thread'), { execArgv: [] });
    const host: ReaderHost = { fetch: (id, request) => this.#fetchers.get(id)?.(request) ?? Promise.reject() };
    const calls = createBirpc<ReaderThread, ReaderHost>(host, { ...channelOver(worker), timeout: -1 });
    const thread = { worker, calls, reads: 0, answered: new Set<number>() };
    // Its ads fail, and are tried again later.
    const end = (error: Error): void => {
      this.#threads.delete(thread);
      calls.$close(error);
    };
    worker.on('error', end).on('exit', () => end(new Error('The reading thread has ended')));
    this.#threads.add(thread);
    return thread;
  }

  #leastBusy(): Thread {
    const threads = [...this.#threads].sort((a, b) => a.reads - b.reads);
    const wantsMore =
      threads.length < this.maxThreads && threads.every(({ answered }) => answered.size >= BUSY_RESPONSES);
    return (wantsMore ? undefined : threads[0]) ?? this.#start();
  }

  /** As `readAd`, with the built-in adapter of this name. */
  read(adapter: string, ad: AdAddress, fetcher: Fetcher, facts: BoardFacts): Promise<Reading> {
    return this.#run(fetcher, (calls, id) => calls.read(id, adapter, ad, facts));
  }

  /** As `listBoard`, likewise. */
  list(adapter: string, url: string, fetcher: Fetcher, facts: BoardFacts): Promise<Listing> {
    return this.#run(fetcher, (calls, id) => calls.list(id, adapter, url, facts));
  }

  async #run<Result>(fetcher: Fetcher, call: (calls: ReaderThread, id: number) => Promise<Result>): Promise<Result> {
    const [id, thread] = [this.#nextId++, this.#leastBusy()];
    let ownError: unknown;
    this.#fetchers.set(id, async (request) => {
      thread.answered.delete(id);
      try {
        const response = await fetcher(request);
        thread.answered.add(id);
        return response;
      } catch (error) {
        const { name, code, message } = error as Error & Problem;
        if (name === 'SourceError') return { code, message };
        ownError = error;
        throw new Error('The device has ended this reading');
      }
    });
    thread.reads += 1;
    try {
      return await call(thread.calls, id);
    } catch (error) {
      throw ownError ?? error;
    } finally {
      thread.reads -= 1;
      thread.answered.delete(id);
      this.#fetchers.delete(id);
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#threads, ({ worker }) => worker.terminate()));
  }
}
