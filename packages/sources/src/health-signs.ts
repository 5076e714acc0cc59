/* What health is judged by. Each read is bounded for each source, however many ads it has. */
import { isoTime, keyRange, type Queries, sql } from '@jobcache/database';
import type { Hold } from '@jobcache/observation-schema';
import { MAX_FAILING, needsSample, type Signs } from './health.js';
import { listedKey } from './listed-ads.js';

/** Task ids start with a hash, so a board's first ones are a fair sample. */
const SAMPLE_SIZE = 25;

const FAILING = sql`from tasks as ad where ad.source_id = sources.source_id and ad.last_error is not null and ad.kind = 'observe'
  order by ad.source_id`;

/** Columns for a query of `sources`. */
export const AD_SIGNS = [
  sql<number>`(select count(*) from (select 1 as one ${FAILING} limit ${sql.lit(MAX_FAILING)}) as failing)`.as(
    'ads_failing',
  ),
  sql<string | null>`(select ad.last_error ${FAILING} limit 1)`.as('ad_error'),
  sql<number | null>`(select 1 from queues where queues.source_id = sources.source_id limit 1)`.as('has_work'),
] as const;

/** The hosts that Retry-After holds now, the longest hold first. */
export async function readHolds({ kysely }: Queries, now: number): Promise<Hold[]> {
  const rows = await kysely
    .selectFrom('hosts')
    .select(['host', 'paused_until'])
    .where(sql<boolean>`paused_until > 0`)
    .where('paused_until', '>', now)
    .orderBy('paused_until', 'desc')
    .execute();
  return rows.map(({ host, paused_until }) => ({
    host,
    until: isoTime(paused_until),
    device_id: null,
    device_name: null,
  }));
}

const WAS_READ = sql`case when last_error is null and receipts is not null then 1 end`;

type Sample = NonNullable<Signs['sample']> & { source_id: string };

function sampleBoards({ seam, select }: Queries, ids: readonly string[]): Promise<Sample[]> {
  const boards = seam.batch(
    { source_id: 'text', prefix: 'text' },
    ids.map((source_id) => ({ source_id, prefix: listedKey(source_id, '') })),
  );
  const listed = sql`(select listed_key from listed_ads where ${keyRange('listed_key', sql.ref('b.prefix'))}
      order by listed_key limit ${sql.lit(SAMPLE_SIZE)}) as listed
    cross join tasks where tasks.task_id = substr(listed.listed_key, length(b.prefix) + 1)`;
  return select(sql<Sample>`select source_id, (select count(${WAS_READ}) from ${listed}) as "read",
    (select count(last_error) from ${listed}) as failing from ${boards} as b`);
}

/** Without a board there is no list to draw from, so the ads with a look to come stand against those that fail. */
function sampleOthers({ seam, select }: Queries, sources: { source_id: string; failing: number }[]): Promise<Sample[]> {
  const planned = sql`select last_error, receipts from queues cross join tasks
    where queues.source_id = b.source_id and tasks.queue_id = queues.queue_id and due_at is not null
    order by queues.queue_id desc, due_at desc limit ${sql.lit(SAMPLE_SIZE)}`;
  return select(sql<Sample>`select source_id, failing, (select count(${WAS_READ}) from (${planned}) as planned) as "read"
    from ${seam.batch({ source_id: 'text', failing: 'int8' }, sources)} as b`);
}

/** Gives a sample to those of the sources that need one. */
export async function addSamples(queries: Queries, sources: ReadonlyMap<string, Signs>): Promise<void> {
  const wanted = [...sources].filter(([, signs]) => needsSample(signs));
  const boards = wanted.flatMap(([id, { board }]) => (board ? id : []));
  const others = wanted.flatMap(([source_id, { board, ads_failing }]) =>
    board ? [] : { source_id, failing: Math.min(ads_failing, SAMPLE_SIZE) },
  );
  const samples = await Promise.all([
    boards.length > 0 ? sampleBoards(queries, boards) : [],
    others.length > 0 ? sampleOthers(queries, others) : [],
  ]);
  for (const { source_id, ...sample } of samples.flat()) Object.assign(sources.get(source_id) ?? {}, { sample });
}
