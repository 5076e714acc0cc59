/* What health is judged by. Each read is bounded for each source, however many ads it has. */
import { isoTime, keyRange, type Queries, type RawBuilder, selectForEach, sql } from '@jobcache/database';
import type { Hold } from '@jobcache/observation-schema';
import { MAX_FAILING, needsSample, type Signs } from './health.js';
import { listedKey } from './listed-ads.js';

/** Task ids start with a hash, so a board's first ones are a fair sample. */
const SAMPLE_SIZE = 25;

const failingOf = (id: RawBuilder<string>): RawBuilder<unknown> =>
  sql`from tasks where source_id = ${id} and last_error is not null and kind = 'observe' order by source_id`;

export type AdSigns = Pick<Signs, 'ads_failing' | 'ad_error' | 'has_work'>;

/** What the tasks of these sources say of them. */
export async function readAdSigns(queries: Queries, ids: readonly string[]): Promise<(id: string) => AdSigns> {
  const [failing, working] = await Promise.all([
    selectForEach(
      queries,
      ids,
      (id) =>
        sql<number>`select count(*) from (select 1 as one ${failingOf(id)} limit ${sql.lit(MAX_FAILING)}) as failing`,
    ),
    selectForEach(queries, ids, (id) => sql<number>`select 1 from queues where source_id = ${id} limit 1`),
  ]);
  const errors = await selectForEach(
    queries,
    ids.filter((id) => failing.get(id)),
    (id) => sql<string>`select last_error ${failingOf(id)} limit 1`,
  );
  return (id) => ({
    ads_failing: failing.get(id) ?? 0,
    ad_error: JSON.parse(errors.get(id) ?? 'null'),
    has_work: Boolean(working.get(id)),
  });
}

/** The hosts that are paused for longer than their pace and Crawl-delay ask, the longest hold first. */
export async function readHolds({ kysely }: Queries, now: number): Promise<Hold[]> {
  const rows = await kysely
    .selectFrom('hosts')
    .leftJoin('devices', 'devices.device_id', 'hosts.paused_by')
    .select(['host', 'paused_until', 'paused_by as device_id', 'name as device_name'])
    .where(sql<boolean>`paused_until > 0`)
    .where('paused_until', '>', now)
    .whereRef('paused_until', '>', 'free_at')
    .orderBy('paused_until', 'desc')
    .execute();
  return rows.map(({ host, paused_until, ...device }) => ({ host, until: isoTime(paused_until), ...device }));
}

const WAS_READ = sql`case when last_error is null and receipts is not null then 1 end`;

/** Of the tasks of a board's first ads, how many were read and how many fail, as the two numbers of one text. */
function countListed(prefix: RawBuilder<string>): RawBuilder<string> {
  return sql<string>`select cast(count(${WAS_READ}) as text) || ' ' || cast(count(last_error) as text) from (
      select listed_key from listed_ads where ${keyRange('listed_key', prefix)} order by listed_key limit ${sql.lit(SAMPLE_SIZE)}
    ) as listed cross join tasks where tasks.task_id = substr(listed.listed_key, length(${prefix}) + 1)`;
}

/** Without a board there is no list to draw from, so the ads with a look to come stand against those that fail. */
async function countPlanned(queries: Queries, sourceIds: readonly string[]): Promise<Map<string | null, number>> {
  const planned = new Map<string | null, number>();
  if (sourceIds.length === 0) return planned;
  const all = queries.kysely.selectFrom('queues').select(['queue_id', 'source_id']);
  const queues = await all.where(queries.seam.anyKey('source_id', sourceIds)).execute();
  const read = await selectForEach(
    queries,
    queues.map(({ queue_id }) => queue_id),
    (id) => sql<number>`select count(${WAS_READ}) from (
      select last_error, receipts from tasks where queue_id = ${id} and due_at is not null
      order by due_at desc limit ${sql.lit(SAMPLE_SIZE)}
    ) as planned`,
  );
  for (const { queue_id, source_id } of queues)
    planned.set(source_id, Math.min((planned.get(source_id) ?? 0) + (read.get(queue_id) ?? 0), SAMPLE_SIZE));
  return planned;
}

/** Gives a sample to those of the sources that need one. */
export async function addSamples(queries: Queries, sources: ReadonlyMap<string, Signs>): Promise<void> {
  const wanted = [...sources].filter(([, signs]) => needsSample(signs));
  const prefixes = wanted.flatMap(([id, { board }]) => (board ? listedKey(id, '') : []));
  const others = wanted.flatMap(([id, { board }]) => (board ? [] : id));
  const [listed, planned] = await Promise.all([
    selectForEach(queries, prefixes, countListed),
    countPlanned(queries, others),
  ]);
  for (const [id, signs] of wanted) {
    const [read = 0, failing = 0] = listed.get(listedKey(id, ''))?.split(' ').map(Number) ?? [];
    signs.sample = signs.board
      ? { read, failing }
      : { read: planned.get(id) ?? 0, failing: Math.min(signs.ads_failing, SAMPLE_SIZE) };
  }
}
