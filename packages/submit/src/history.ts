/*
 * An ad's history is a row for each value that moved, which holds the value that was replaced. The value that replaced
 * it is in the field's next row, or else in the ad. So no value is stored twice, and neither a confirmation nor a new
 * ad writes anything here.
 */
import { columnsOf, type Queries, type Row, selectForEach, sql, TABLES } from '@jobcache/database';
import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { type Comparison, isOperator } from '@jobcache/trust';
import type { Admitted } from './check-provenance.js';

const ROWS_PER_SWEEP = 2_000;

function causeOf({ observer, task }: Admitted, { conflicts, answers }: Comparison, key: PayloadKey): string {
  if (!task) return 'import';
  if (task.held_for) return isOperator(observer.id) ? 'correction' : 'replay';
  if (answers?.has(key)) return 'verification';
  return conflicts.some(({ field }) => field === key) ? 'conflict' : 'changed';
}

function noteOf({ observer, parsed }: Admitted): string | null {
  return (isOperator(observer.id) && parsed.observation.evidence_refs?.[0]?.excerpt) || null;
}

export class History {
  /** Until they are numbered, `seq` counts from each ad's last stored row. */
  readonly #rows = new Map<string, Row<'ad_history'>[]>();

  /** Call it before the moved values go into `unwritten`, the cells that this batch has given the ad so far. */
  add(admitted: Admitted, comparison: Comparison, unwritten: Row<'ads'> | undefined, now: number): void {
    const { ad, observer } = admitted;
    const rows = this.#rows.get(ad.ad_id) ?? [];
    this.#rows.set(ad.ad_id, rows);
    for (const { key } of comparison.moved) {
      const replaced = comparison.replaced?.get(key);
      rows.push({
        ad_id: ad.ad_id,
        seq: rows.length + 1,
        field: key,
        changed_at: now,
        cause: causeOf(admitted, comparison, key),
        writer: observer.id,
        adapter: observer.adapter,
        note: noteOf(admitted),
        replaced: unwritten?.[key] ?? null,
        replaced_writer: replaced?.writer ?? null,
        replaced_adapter: replaced?.adapter ?? null,
        replaced_written_at: replaced?.written_at ?? null,
      });
    }
  }

  /** Numbers the rows on from those that are stored. Call it once, before `write`. */
  async number(tx: Queries): Promise<void> {
    const lastSeqs = await selectForEach(
      tx,
      this.#rows.keys(),
      (adId) => sql<number>`select seq from ad_history where ad_id = ${adId} order by seq desc limit 1`,
    );
    for (const [adId, rows] of this.#rows) for (const row of rows) row.seq += lastSeqs.get(adId) ?? 0;
  }

  /** Has to run before the payload is written: the database copies the old cells, so they never travel. */
  async write({ kysely, seam }: Queries): Promise<void> {
    if (this.#rows.size === 0) return;
    const cell = PAYLOAD_KEYS.map((key) => `when '${key}' then ads.${key}`).join(' ');
    const replaced = `coalesce(b.replaced, (select case b.field ${cell} end from ads where ads.ad_id = b.ad_id))`;
    const columns = columnsOf('ad_history');
    const values = sql.raw(columns.map((column) => (column === 'replaced' ? replaced : `b.${column}`)).join(', '));
    await kysely
      .insertInto('ad_history')
      .columns(columns)
      .expression(sql`select ${values} from ${seam.batch(TABLES.ad_history, [...this.#rows.values()].flat())} as b`)
      .execute();
  }
}

/** Deletes the changes before `cutoff` of the next ads after `after`. Returns the last of them, if more follow. */
export async function deleteOldHistory(
  { kysely }: Queries,
  after: string,
  cutoff: number,
): Promise<string | undefined> {
  const page = kysely.selectFrom('ad_history').select('ad_id').where('ad_id', '>', after).orderBy('ad_id');
  const last = await page.limit(1).offset(ROWS_PER_SWEEP).executeTakeFirst();
  await kysely
    .deleteFrom('ad_history')
    .where('ad_id', '>', after)
    .where('ad_id', '<=', last?.ad_id ?? '~')
    .where('changed_at', '<', cutoff)
    .execute();
  return last?.ad_id;
}
