import type { Client, PoolClient, QueryConfig, QueryResult } from 'pg';
import type { Connection, Effect, StatementResult } from './engine.js';

const MAX_PREPARED_STATEMENTS = 500;

/** A pipelined connection. Round trips and system calls are most of what a lone Observation costs. */
export class PostgresConnection implements Connection {
  readonly #names = new Map<string, string>();
  /** BEGIN, until its reply is in. */
  #beginning: Promise<unknown> | undefined;
  #writeWaits = false;

  constructor(
    private readonly client: PoolClient,
    private readonly beginning: string,
  ) {}

  async begin(): Promise<void> {
    this.#writeWaits = false;
    this.#beginning = this.#send({ text: this.beginning }).then(() => {
      this.#beginning = undefined;
    });
    // The first statement reports a failure.
    this.#beginning.catch(() => {});
  }

  async run(text: string, values: readonly unknown[], effect: Effect): Promise<StatementResult> {
    const beginning = this.#beginning;
    // Reads follow BEGIN at once. A write waits for its reply, since it would commit by itself if BEGIN had failed.
    this.#writeWaits ||= effect === 'write';
    if (beginning && this.#writeWaits) await beginning;
    const name = values.length > 0 ? this.#nameOf(text) : undefined;
    const [, { rows, rowCount, command }] = await Promise.all([
      beginning,
      this.#send({ name, text, values: values as unknown[] }),
    ]);
    return { rows, changes: command === 'SELECT' ? 0 : (rowCount ?? 0) };
  }

  rollback(): Promise<unknown> {
    this.#beginning = undefined;
    return this.#send({ text: 'rollback' });
  }

  release(broken: boolean): void {
    this.client.release(broken);
  }

  /** Statements that are started together leave in one write. A Worker's socket cannot be corked. */
  #send(query: QueryConfig): Promise<QueryResult> {
    const { stream } = (this.client as unknown as Client).connection;
    stream.cork?.();
    queueMicrotask(() => stream.uncork?.());
    return this.client.query(query);
  }

  #nameOf(text: string): string | undefined {
    let name = this.#names.get(text);
    if (!name && this.#names.size < MAX_PREPARED_STATEMENTS) {
      name = `jobcache_${this.#names.size}`;
      this.#names.set(text, name);
    }
    return name;
  }
}
