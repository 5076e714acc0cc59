import type { Client, ClientBase, ClientConfig, Pool, PoolClient } from 'pg';
import { codeOf, DatabaseSetupError, isConnectionLoss } from './errors.js';
import { invalid } from './postgres-url.js';
import { type Method, type Ways, waysToConnect } from './postgres-ways.js';

type Driver = typeof import('pg').default;

/** CockroachDB rebalances only when connections are made anew. */
const CONNECTION_LIFETIME_SECONDS = 15 * 60;
/** Left to the system, a server that vanished in mid-statement would hold up every write for two hours. */
const KEEP_ALIVE_MS = 10_000;
const INT8_OID = 20;

const lacksTls = (error: Error): boolean => error.message === 'The server does not support SSL connections';
/** The server's rules admit this user only with TLS, or only without. */
const isNotAdmitted = (error: Error): boolean => codeOf(error) === '28000';
const isPoolBusy = (error: Error): boolean => error.message === 'timeout exceeded when trying to connect';

/** pg signs in however the server asks it to. This one tells no password to a server that asks in another way. */
function guardedClient({ Client }: Driver, methods: readonly Method[], binds: boolean): typeof Client {
  const message = binds
    ? 'The database URL has channel_binding=require, and the server did not bind the channel'
    : "The server's way to sign in is not among the database URL's require_auth";
  return class extends Client {
    constructor(config?: string | ClientConfig) {
      super(config);
      const { connection } = this;
      const refuse = (): unknown => connection.removeAllListeners('readyForQuery').stream.destroy(invalid(message));
      const check = (method: Method): unknown => methods.includes(method) || refuse();
      let completed: Method = 'none';
      const complete = (method: Method) => (): void => {
        completed = method;
        check(method);
      };
      connection
        .on('authenticationCleartextPassword', complete('password'))
        .on('authenticationMD5Password', complete('md5'))
        .on('authenticationSASL', ({ mechanisms }) =>
          binds && !mechanisms.includes('SCRAM-SHA-256-PLUS') ? refuse() : check('scram-sha-256'),
        )
        .on('authenticationSASLFinal', complete('scram-sha-256'))
        .on('authenticationOk', () => check(completed));
    }
  };
}

/** Its code is that of a rejected connection, so that a caller waits for a standby to be promoted. */
async function refuseStandby(client: ClientBase): Promise<void> {
  const { rows } = await client.query('show transaction_read_only');
  if (rows[0].transaction_read_only === 'on')
    throw Object.assign(new Error('The database server takes no writes'), { code: '08004' });
}

function createPool(pg: Driver, way: ClientConfig, { methods, writable }: Ways, max: number): Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8_OID, Number);
  const settings = {
    ...way,
    max,
    Client: methods ? guardedClient(pg, methods, way.enableChannelBinding === true) : pg.Client,
    onConnect: writable ? refuseStandby : undefined,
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

/** One host's pools, with TLS and without. The first that it takes is kept, so that TLS is never given up later. */
function hostOf(pg: Driver, pools: readonly Pool[]): () => Promise<PoolClient> {
  let chosen: Pool | undefined;
  async function choose(): Promise<PoolClient> {
    const failures: Error[] = [];
    for (const pool of pools) {
      try {
        const client = await pool.connect();
        chosen = pool;
        return client;
      } catch (error) {
        failures.push(error as Error);
        // A wrong password is not sent again in plain text, and a server that is away is not waited for twice.
        const final = error instanceof pg.DatabaseError ? !isNotAdmitted(error) : isConnectionLoss(error);
        if (final || error instanceof DatabaseSetupError) throw error;
      }
    }
    throw failures.find((error) => !lacksTls(error)) ?? failures[0];
  }
  return () => chosen?.connect() ?? choose();
}

/** Stays with the host that answered last, and goes on to the others while that one is away or takes no writes. */
function failOver(hosts: readonly (() => Promise<PoolClient>)[]): () => Promise<PoolClient> {
  let order = hosts;
  return async () => {
    let failure: unknown;
    for (const host of order) {
      try {
        const client = await host();
        if (host !== order[0]) order = [host, ...hosts.filter((other) => other !== host)];
        return client;
      } catch (error) {
        if (!isConnectionLoss(error) || isPoolBusy(error as Error)) throw error;
        failure = error;
      }
    }
    throw failure;
  };
}

export interface Server {
  connect(): Promise<PoolClient>;
  close(): Promise<void>;
  engine: 'postgres' | 'cockroach';
  /** False behind a pooler. */
  direct: boolean;
}

async function greet(client: PoolClient): Promise<Pick<Server, 'engine' | 'direct'>> {
  try {
    const { rows } = await client.query('select version() as version, pg_backend_pid() as pid');
    const engine = rows[0].version.includes('CockroachDB') ? 'cockroach' : 'postgres';
    // A pooler makes up the process id that it tells its clients. So does CockroachDB's own proxy, which keeps
    // sessions; a pooler there is found out by the first statement that meets another session.
    const { processID } = client as unknown as Client & { processID: number };
    return { engine, direct: engine === 'cockroach' || rows[0].pid === processID };
  } finally {
    client.release();
  }
}

export async function openPool(url: string, size: number): Promise<Server> {
  const { default: pg } = await import('pg');
  const ways = waysToConnect(url, process.env);
  const pools = ways.hosts.map((tries) => tries.map((way) => createPool(pg, way, ways, size)));
  const connect = failOver(pools.map((tries) => hostOf(pg, tries)));
  const close = async (): Promise<void> => void (await Promise.all(pools.flat().map((pool) => pool.end())));
  try {
    return { connect, close, ...(await greet(await connect())) };
  } catch (error) {
    await close();
    throw error;
  }
}
