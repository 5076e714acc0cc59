// Also the entry `@jobcache/device-runtime/readers`, which loads no adapter, so a program can start its threads first.
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type {
  AdAddress,
  BoardFacts,
  Fetcher,
  Problem,
  Reading,
  SourceRequest,
  SourceResponse,
} from '@jobcache/adapters';
import { createBirpc } from 'birpc';

/** With so many ads in each thread's hands, another is started. */
const BUSY_READS = 64;

/** What a thread does, and what it asks of the device meanwhile. `id` names one ad's reading. */
export interface ReaderThread {
  read(id: number, adapter: string, ad: AdAddress, facts: BoardFacts): Promise<Reading>;
}
export interface ReaderHost {
  /** An error loses its class between threads, so a `SourceError` comes as its problem. */
  fetch(id: number, request: SourceRequest): Promise<SourceResponse | Problem>;
}

interface Thread {
  worker: Worker;
  calls: ReaderThread;
  reads: number;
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

  #start(): Thread {
    const worker = new Worker(createRequire(import.meta.url).resolve('#reader-thread'));
    const host: ReaderHost = { fetch: (id, request) => this.#fetchers.get(id)?.(request) ?? Promise.reject() };
    const calls = createBirpc<ReaderThread, ReaderHost>(host, {
      post: (message) => worker.postMessage(message),
      on: (receive) => void worker.on('message', receive),
      timeout: -1,
    });
    const thread = { worker, calls, reads: 0 };
    // Its ads fail, and are tried again later.
    worker.on('error', (error) => {
      this.#threads.delete(thread);
      calls.$close(error);
    });
    this.#threads.add(thread);
    return thread;
  }

  #leastBusy(): Thread {
    const [thread] = [...this.#threads].sort((a, b) => a.reads - b.reads);
    return thread && (thread.reads < BUSY_READS || this.#threads.size >= this.maxThreads) ? thread : this.#start();
  }

  /** As `readAd`, with the built-in adapter of this name. */
  async read(adapter: string, ad: AdAddress, fetcher: Fetcher, facts: BoardFacts): Promise<Reading> {
    const [id, thread] = [this.#nextId++, this.#leastBusy()];
    let ownError: unknown;
    this.#fetchers.set(id, (request) =>
      fetcher(request).catch((error) => {
        if (error?.name === 'SourceError') return { code: error.code, message: error.message };
        ownError = error;
        throw new Error('The device has ended this reading');
      }),
    );
    thread.reads += 1;
    try {
      return await thread.calls.read(id, adapter, ad, facts);
    } catch (error) {
      throw ownError ?? error;
    } finally {
      thread.reads -= 1;
      this.#fetchers.delete(id);
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#threads, ({ worker }) => worker.terminate()));
  }
}
