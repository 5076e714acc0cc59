import { hash } from 'node:crypto';
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import pg from 'pg';
import type { Workload } from './workload.js';

const FASTEST = {
  concurrentJobs: 24,
  maxPoolSize: 25,
  localQueue: { size: 500 },
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};

const UPSERT = `insert into peer_ads (url, hash, payload) values ($1, $2, $3)
  on conflict (url) do update set hash = excluded.hash, payload = excluded.payload, updated_at = now()
  where peer_ads.hash <> excluded.hash`;

/** What a team would otherwise build: a job for each ad, and one hash-gated upsert in each job. */
export class GraphilePeer {
  readonly client: pg.Client;

  constructor(
    private readonly connectionString: string,
    private readonly workload: Workload,
  ) {
    this.client = new pg.Client({ connectionString });
  }

  async open(): Promise<this> {
    await this.client.connect();
    await this.client.query('drop table if exists peer_ads');
    await this.client.query(
      'create table peer_ads (url text primary key, hash text not null, payload jsonb not null, updated_at timestamptz not null default now())',
    );
    return this;
  }

  upsert(client: Pick<pg.ClientBase, 'query'>, url: string): Promise<unknown> {
    const payload = JSON.stringify(this.workload.read(url).fields);
    return client.query({ name: 'upsert', text: UPSERT, values: [url, hash('sha256', payload), payload] });
  }

  /** Ads a second, from the first job's start to the last upsert. Queueing, start-up and the last deletes are free. */
  async crawl(): Promise<number> {
    const shared = { connectionString: this.connectionString, logger: new Logger(() => () => {}) };
    const utils = await makeWorkerUtils(shared);
    await utils.migrate();
    await utils.addJobs(this.workload.urls().map((url) => ({ identifier: 'observe', payload: { url } })));
    await utils.release();
    await this.client.query('vacuum analyze graphile_worker._private_jobs');

    let start: number | undefined;
    let left = this.workload.size;
    let finish = (_time: number): void => {};
    const end = new Promise<number>((resolve) => {
      finish = resolve;
    });
    const runner = await run({
      ...shared,
      noHandleSignals: true,
      preset: { worker: FASTEST },
      taskList: {
        observe: async (payload, { withPgClient }) => {
          start ??= performance.now();
          await withPgClient((client) => this.upsert(client, (payload as { url: string }).url));
          if (--left === 0) finish(performance.now());
        },
      },
    });
    const milliseconds = (await end) - (start ?? 0);
    await runner.stop();
    return (this.workload.size / milliseconds) * 1_000;
  }

  close(): Promise<void> {
    return this.client.end();
  }
}
