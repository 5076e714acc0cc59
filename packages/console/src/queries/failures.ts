/* The tasks whose last attempt failed, by the code of their error. */
import { type Database, sql } from '@jobcache/database';
import type { Figure } from '@jobcache/monitoring';
import type { ParkedFilter } from '@jobcache/tasks';
import { errorCodeSql, isParked } from '@jobcache/tasks/internal';
import type { Sql } from './lists.js';

const MAX_GROUPED = 1_000;
const MAX_PARKED_GROUPED = 10_000;
const EXAMPLES = 3;
/** Devices choose the codes, so there may be any number. */
const MAX_CODES = 20;

export interface Failures {
  code: string;
  count: Figure;
  parked: number;
  examples: { url: string; message: string; ad_id: string | null }[];
}

async function groupFailures(database: Database, where: Sql): Promise<Failures[]> {
  const rows = await database.select(sql<{
    url: string;
    ad_id: string | null;
    last_error: string;
    parked_at: number | null;
  }>`
    select url, ad_id, last_error, parked_at from tasks where ${where} limit ${sql.lit(MAX_GROUPED)}`);
  const precision = rows.length < MAX_GROUPED ? 'exact' : 'at_least';
  const groups = new Map<string, Failures>();
  for (const { url, ad_id, last_error, parked_at } of rows) {
    const { code, message } = JSON.parse(last_error);
    const group: Failures = groups.get(code) ?? { code, count: { value: 0, precision }, parked: 0, examples: [] };
    groups.set(code, group);
    group.count.value += 1;
    if (parked_at !== null) group.parked += 1;
    if (group.examples.length < EXAMPLES) group.examples.push({ url, message, ad_id });
  }
  return [...groups.values()].sort((a, b) => b.count.value - a.count.value).slice(0, MAX_CODES);
}

export function failuresOfSource(database: Database, sourceId: string): Promise<Failures[]> {
  return groupFailures(
    database,
    sql`source_id = ${sourceId} and last_error is not null and kind = 'observe' order by source_id`,
  );
}

export function failuresOfDevice(database: Database, deviceId: string): Promise<Failures[]> {
  return groupFailures(database, sql`error_by = ${deviceId} and last_error is not null order by error_by`);
}

/** The parked tasks that this device's word helped to park, among the newest. */
export async function countParkedBy({ select }: Database, deviceId: string): Promise<Figure> {
  const [row] = await select(sql<{ seen: number; found: number }>`
    select count(*) as seen, count(case when failed_by like ${`%${deviceId}%`} then 1 end) as found from (
      select failed_by from tasks where parked_at is not null order by parked_at desc limit ${sql.lit(MAX_PARKED_GROUPED)}
    ) as parked`);
  return { value: row?.found ?? 0, precision: row?.seen === MAX_PARKED_GROUPED ? 'at_least' : 'exact' };
}

/** The commonest causes of the newest parked tasks. */
export async function parkedByCause(
  database: Database,
  filter: ParkedFilter,
): Promise<{ code: string; count: Figure }[]> {
  const rows = await database.select(sql<{ code: string; found: number }>`
    select code, count(*) as found from (
      select ${errorCodeSql(database)} as code from tasks where ${isParked(database, filter)}
      order by parked_at desc limit ${sql.lit(MAX_PARKED_GROUPED)}
    ) as parked group by code order by found desc, code`);
  const precision = rows.reduce((total, { found }) => total + found, 0) < MAX_PARKED_GROUPED ? 'exact' : 'at_least';
  return rows.slice(0, MAX_CODES).map(({ code, found }) => ({ code, count: { value: found, precision } }));
}
