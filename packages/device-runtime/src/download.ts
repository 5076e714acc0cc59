import type { SourceResponse } from '@jobcache/adapters';
import type { Dispatcher } from 'undici';

export type Downloaded = Omit<SourceResponse, 'url'>;

/** Gathers one response. undici's `request` would pass it through a stream, which costs a quarter more. */
export class Download implements Dispatcher.DispatchHandler {
  readonly #chunks: Buffer[] = [];
  #head: Pick<SourceResponse, 'status' | 'headers'> = { status: 0, headers: {} };
  #controller: Dispatcher.DispatchController | undefined;
  #reason: Error | undefined;
  #resolve!: (response: Downloaded) => void;
  #reject!: (error: Error) => void;
  readonly response = new Promise<Downloaded>((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /** Rejects at once, also while the connection is still being made. */
  end(reason: Error): void {
    this.#reason = reason;
    this.#reject(reason);
    this.#controller?.abort(reason);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#reason) controller.abort(this.#reason);
  }

  onResponseStart(_controller: unknown, status: number, headers: SourceResponse['headers']): void {
    this.#head = { status, headers };
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    this.#chunks.push(chunk);
  }

  onResponseEnd(): void {
    this.#resolve({ body: Buffer.concat(this.#chunks), ...this.#head });
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.#reject(error);
  }
}
