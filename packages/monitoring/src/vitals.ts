/*
 * The cache's figures, at a cost that does not grow with it. Counts stop at a bound. Keys start with a hash, so the
 * first rows of a table are a fair sample of it, and the last of their keys tells how much of the table they are.
 */
import { type Database, decodeFields, type Queries, sql } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { DAY, HOUR } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import type { ParkedFilter } from '@jobcache/tasks';
import { isParked } from '@jobcache/tasks/internal';
import { FRESH_MS } from '@jobcache/trust';
import { recordGauges } from './counters.js';

export const SAMPLE_SIZE = 2_000;
/** Larger, as one device may hold a small share of the ads. */
const DEVICE_SAMPLE_SIZE = 20_000;
export const COUNT_BOUND = 10_000;
/** As many hex digits as a number holds exactly. */
const FRACTION_DIGITS = 13;

const CLOSED_HASH = hashCell('listing_status', { value: 'closed' });

export const AGE_BANDS = [
  { label: 'Under 1 hour', up_to_ms: HOUR },
  { label: '1 to 12 hours', up_to_ms: FRESH_MS },
  { label: '12 to 48 hours', up_to_ms: 2 * DAY },
  { label: '2 to 7 days', up_to_ms: 7 * DAY },
  { label: 'Over 7 days', up_to_ms: Infinity },
];

export interface Figure {
  value: number;
  precision: 'exact' | 'estimate' | 'at_least';
}

export interface Vitals {
  ads: Figure;
  /** Tasks that are due and wait for a device. */
  backlog: Figure;
  open_disputes: Figure;
  parked_tasks: Figure;
  /** For each of `AGE_BANDS`, the sampled ads that are not closed and were last seen that long ago. */
  ages: number[];
  /** The share of those that is fresh, or null if there are none. */
  fresh_share: number | null;
}

/** How many rows of the table each row of a full sample stands for. */
function weightOf(lastDigest: string): number {
  return 16 ** FRACTION_DIGITS / (Number.parseInt(lastDigest.slice(0, FRACTION_DIGITS), 16) + 1);
}

async function countUpToBound({ select }: Queries, source: ReturnType<typeof sql>): Promise<Figure> {
  const bounded = sql`select 1 as one from ${source} limit ${COUNT_BOUND}`;
  const rows = await select(sql<{ found: number }>`select count(*) as found from (${bounded}) as bounded`);
  const value = rows[0]?.found ?? 0;
  return { value, precision: value < COUNT_BOUND ? 'exact' : 'at_least' };
}

/** The tasks that are due, of all sources or of one. */
export function countBacklog(database: Database, sourceId?: string): Promise<Figure> {
  const due = sql`queues cross join tasks where tasks.queue_id = queues.queue_id and due_at is not null and due_at <= ${database.now()}`;
  // In a transaction PostgreSQL plans by key. Outside, it would bet on finding the rows early in a scan.
  return database.transaction((tx) =>
    countUpToBound(tx, sourceId ? sql`${due} and queues.source_id = ${sourceId}` : due),
  );
}

export function countParked(database: Database, filter: ParkedFilter = {}): Promise<Figure> {
  return countUpToBound(database, sql`tasks where ${isParked(database, filter)} order by parked_at`);
}

/** The ads with a value that this device wrote or was the last to confirm. */
export async function countAdsOfDevice({ select }: Database, deviceId: string): Promise<Figure> {
  const [row] = await select(sql<{ sampled: number; found: number; last: string | null }>`
    select count(*) as sampled, count(case when provenance like ${`%"${deviceId}"%`} then 1 end) as found, max(ad_id) as last
    from (select ad_id, provenance from ad_state order by ad_id limit ${sql.lit(DEVICE_SAMPLE_SIZE)}) as sample`);
  const last = row?.sampled === DEVICE_SAMPLE_SIZE ? parseAdId(row.last ?? '') : undefined;
  const found = row?.found ?? 0;
  return last
    ? { value: Math.round(found * weightOf(last.digest)), precision: 'estimate' }
    : { value: found, precision: 'exact' };
}

async function measureBacklog(database: Database): Promise<Figure> {
  const now = database.now();
  const counted = await countBacklog(database);
  if (counted.precision === 'exact') return counted;
  const sample = await database.kysely
    .selectFrom('tasks')
    .select(['task_id', 'due_at'])
    .orderBy('task_id')
    .limit(SAMPLE_SIZE)
    .execute();
  const waiting = sample.filter(({ due_at }) => due_at !== null && due_at <= now).length;
  const estimate = Math.round(waiting * weightOf(sample.at(-1)?.task_id ?? ''));
  return estimate > counted.value ? { value: estimate, precision: 'estimate' } : counted;
}

async function sampleAds({ kysely, seam, now }: Database): Promise<Pick<Vitals, 'ads' | 'ages' | 'fresh_share'>> {
  const sample = await kysely
    .selectFrom('ad_state')
    .select(['ad_id', seam.hex('hashes').as('hashes'), 'provenance', 'taken_down'])
    .orderBy('ad_id')
    .limit(SAMPLE_SIZE)
    .execute();
  const standing = sample.filter((row) => row.taken_down === 0);
  const ages = standing.map(decodeFields).flatMap((fields) => {
    if (fields.size === 0 || fields.get('listing_status')?.hash === CLOSED_HASH) return [];
    return now() - Math.max(...[...fields.values()].map(({ provenance }) => provenance.confirmed_at));
  });
  const bands = ages.map((age) => AGE_BANDS.findIndex(({ up_to_ms }) => age <= up_to_ms));
  const last = parseAdId(sample[SAMPLE_SIZE - 1]?.ad_id ?? '');
  return {
    ads: last
      ? { value: Math.round(standing.length * weightOf(last.digest)), precision: 'estimate' }
      : { value: standing.length, precision: 'exact' },
    ages: AGE_BANDS.map((_, index) => bands.filter((band) => band === index).length),
    fresh_share: ages.length > 0 ? ages.filter((age) => age <= FRESH_MS).length / ages.length : null,
  };
}

export async function readVitals(database: Database): Promise<Vitals> {
  const [sampled, backlog, open_disputes, parked_tasks] = await Promise.all([
    sampleAds(database),
    measureBacklog(database),
    countUpToBound(database, sql`disputes where closed_at is null order by opened_at`),
    countParked(database),
  ]);
  return { ...sampled, backlog, open_disputes, parked_tasks };
}

/** Notes the backlog and the freshness, for their charts. */
export async function recordVitals(database: Database): Promise<void> {
  const { backlog, fresh_share } = await readVitals(database);
  await recordGauges(database, { backlog: backlog.value, fresh_share });
}
