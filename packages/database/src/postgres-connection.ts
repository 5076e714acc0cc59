import { sha256 } from '@jobcache/payload-vocabulary';
import pLimit from 'p-limit';
import type { Client, PoolClient, QueryConfig, QueryResult } from 'pg';
import type { Connection, Effect, StatementResult } from './engine.js';
import { codeOf, LostRaceError } from './errors.js';

const MAX_PREPARED_STATEMENTS = 500;
/** The server knows no statement of this name, or knows it already. Either way nothing has run. */
const OTHER_SESSION = /^(26000|42P05)$/;

/** What the connections of one pool share. */
export interface Link {
  /**
   * Whether each connection keeps one session of the server. A transaction pooler swaps sessions, and may support
   * neither prepared statements nor pipelining, so it gets unnamed statements, one at a time.
   */
  direct: boolean;
  begin: string;
  /** Whether a lone read needs a transaction too, to get its isolation. A session's setting would not outlast a pooler. */
  beginsReads: boolean;
}

/** A pipelined connection. Round trips and system calls are most of what a lone Observation costs. */
export class PostgresConnection implements Connection {
  readonly #names = new Map<string, string>();
  readonly #oneAtATime = pLimit(1);
  /** The reply to BEGIN, throughout a transaction. */
  #begun: Promise<unknown> | undefined;
  #hasWritten = false;

  constructor(
    private readonly client: PoolClient,
    private readonly link: Link,
  ) {}

  async begin(): Promise<void> {
    this.#begun = this.#send({ text: this.link.begin });
    // The first statement reports a failure.
    this.#begun.catch(() => {});
  }

  async run(text: string, values: readonly unknown[], effect: Effect): Promise<StatementResult> {
    // Reads follow BEGIN at once. A write waits for its reply, since it would commit by itself if BEGIN had failed,
    // and what comes after a write queues up behind it.
    this.#hasWritten ||= effect === 'write';
    if (this.#begun && this.#hasWritten) await this.#begun;
    const wrapped = !this.#begun && effect === 'read' && this.link.beginsReads;
    try {
      const [, { rows, rowCount, command }] = await Promise.all([
        wrapped ? this.#send({ text: this.link.begin }) : this.#begun,
        this.#send({ name: values.length > 0 ? this.#nameOf(text) : undefined, text, values: values as unknown[] }),
        wrapped && this.#send({ text: 'commit' }),
      ]);
      return { rows, changes: command === 'SELECT' ? 0 : (rowCount ?? 0) };
    } catch (cause) {
      if (!OTHER_SESSION.test(codeOf(cause))) throw cause;
      this.link.direct = false;
      throw new LostRaceError('A pooler gave the connection another session', { cause });
    }
  }

  async rollback(): Promise<unknown> {
    // Behind the writes that wait for BEGIN, or they would run outside the transaction.
    await this.#begun?.catch(() => {});
    return this.#send({ text: 'rollback' });
  }

  release(broken: boolean): void {
    this.#begun = undefined;
    this.#hasWritten = false;
    this.client.release(broken);
  }

  /** Statements that are started together leave in one write. A Worker's socket cannot be corked. */
  #send(query: QueryConfig): Promise<QueryResult> {
    if (!this.link.direct) return this.#oneAtATime(() => this.client.query(query));
    const { stream } = (this.client as unknown as Client).connection;
    stream.cork?.();
    queueMicrotask(() => stream.uncork?.());
    return this.client.query(query);
  }

  /** A name is its text's hash, so on whichever session it turns up, it cannot run another statement. */
  #nameOf(text: string): string | undefined {
    if (!this.link.direct) return undefined;
    let name = this.#names.get(text);
    if (!name && this.#names.size < MAX_PREPARED_STATEMENTS) {
      name = `jobcache_${sha256(text).slice(0, 32)}`;
      this.#names.set(text, name);
    }
    return name;
  }
}
