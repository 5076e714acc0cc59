import type { Client, ClientConfig, Pool } from 'pg';
import { codeOf, DatabaseSetupError, isConnectionLoss } from './errors.js';
import { waysToConnect } from './postgres-url.js';

type Driver = typeof import('pg').default;

const CONNECT_TIMEOUT_MS = 10_000;
/** CockroachDB rebalances only when connections are made anew. */
const CONNECTION_LIFETIME_SECONDS = 15 * 60;
/** Left to the system, a server that vanished in mid-statement would hold up every write for two hours. */
const KEEP_ALIVE_MS = 10_000;
const INT8_OID = 20;

const lacksTls = (error: Error): boolean => error.message === 'The server does not support SSL connections';
/** The server's rules admit this user only with TLS, or only without. */
const isNotAdmitted = (error: Error): boolean => codeOf(error) === '28000';

/** pg binds the channel if it can. `channel_binding=require` also means to tell no password to a server that cannot. */
function bindingClient({ Client }: Driver): typeof Client {
  return class extends Client {
    constructor(config?: string | ClientConfig) {
      super(config);
      const { connection } = this;
      const refuse = (): void => {
        const message = 'The database URL has channel_binding=require, and the server did not bind the channel';
        connection
          .removeAllListeners('readyForQuery')
          .stream.destroy(new DatabaseSetupError('invalid_database_url', message));
      };
      let proven = false;
      connection
        .on('authenticationCleartextPassword', refuse)
        .on('authenticationMD5Password', refuse)
        .on('authenticationSASL', ({ mechanisms }) => mechanisms.includes('SCRAM-SHA-256-PLUS') || refuse())
        .on('authenticationSASLFinal', () => {
          proven = true;
        })
        .on('authenticationOk', () => proven || refuse());
    }
  };
}

function createPool(pg: Driver, way: ClientConfig, max: number): Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8_OID, Number);
  const settings = {
    ...way,
    max,
    Client: way.enableChannelBinding ? bindingClient(pg) : pg.Client,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    maxLifetimeSeconds: CONNECTION_LIFETIME_SECONDS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    pipeline: true,
    types,
  };
  // A lost connection also fails its statements, and is dealt with there. Unheard, these events end the process.
  const ignore = (): void => {};
  return new pg.Pool(settings).on('error', ignore).on('connect', (client) => client.on('error', ignore));
}

export interface Server {
  pool: Pool;
  engine: 'postgres' | 'cockroach';
  /** False behind a pooler. */
  direct: boolean;
}

async function greet(pool: Pool): Promise<Server> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query('select version() as version, pg_backend_pid() as pid');
    const engine = rows[0].version.includes('CockroachDB') ? 'cockroach' : 'postgres';
    // A pooler makes up the process id that it tells its clients. So does CockroachDB's own proxy, which keeps
    // sessions; a pooler there is found out by the first statement that meets another session.
    const { processID } = client as unknown as Client & { processID: number };
    return { pool, engine, direct: engine === 'cockroach' || rows[0].pid === processID };
  } finally {
    client.release();
  }
}

/** Connects in the first way that the URL allows and the server takes. All later connections use that way. */
export async function openPool(url: string, size: number): Promise<Server> {
  const { default: pg } = await import('pg');
  const failures: Error[] = [];
  for (const way of waysToConnect(url, process.env, (connectionString) => new pg.Client({ connectionString }).host)) {
    const pool = createPool(pg, way, size);
    try {
      return await greet(pool);
    } catch (error) {
      await pool.end();
      failures.push(error as Error);
      // A wrong password is not sent again in plain text, and a server that is away is not waited for twice.
      const final = error instanceof pg.DatabaseError ? !isNotAdmitted(error) : isConnectionLoss(error);
      if (final) throw error;
    }
  }
  throw failures.find((error) => !lacksTls(error)) ?? failures[0];
}
