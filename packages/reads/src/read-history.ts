/* A row of `ad_history` holds the value that was replaced. What replaced it is in the field's next row, or in the ad. */
import {
  columnsOf,
  type Database,
  decodeFields,
  isoTime,
  type Row,
  type SelectQueryBuilder,
  selectAdState,
  sql,
  type Tables,
} from '@jobcache/database';
import { splitByBytes } from '@jobcache/indexer/internal';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { type Cell, decodeCell, PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';

const MAX_PAGE_LENGTH = 200;
/** Of replaced values. A reply has each value twice: after one change, and before the next. */
const BYTES_PER_PAGE = 4 * 2 ** 20;

export const historyQuerySchema = v.strictObject({
  field: v.optional(v.picklist(PAYLOAD_KEYS)),
  limit: v.optional(
    v.pipe(
      v.union([v.number(), v.string()]),
      v.check((given) => /^[1-9]\d*$/.test(String(given)), 'must be a whole number from 1'),
      v.transform(Number),
      v.maxValue(MAX_PAGE_LENGTH),
    ),
    50,
  ),
  cursor: v.optional(v.pipe(v.string(), v.regex(/^\d{1,15}$/, 'is not the `next` of a page of history'))),
});

const cellSchema = v.union([v.object({ value: v.unknown() }), v.object({ cleared: v.literal(true) })]);

const entrySchema = v.object({
  field: v.picklist(PAYLOAD_KEYS),
  changed_at: v.string(),
  cause: v.picklist(['new', 'changed', 'conflict', 'verification', 'correction', 'import', 'replay']),
  /** A device id, or `import`. */
  writer: v.string(),
  adapter: v.string(),
  /** Null if the field had no value. */
  before: v.nullable(cellSchema),
  after: cellSchema,
  /** Who had written `before`. */
  replaced_writer: v.nullable(v.string()),
  /** These two are for operators, and null for a read token. */
  writer_name: v.nullable(v.string()),
  note: v.nullable(v.string()),
});
export const historyReplySchema = v.object({ changes: v.array(entrySchema), next: v.nullable(v.string()) });

export type HistoryQuery = v.InferInput<typeof historyQuerySchema>;
export type HistoryEntry = Omit<v.InferOutput<typeof entrySchema>, 'before' | 'after'> & {
  before: Cell | null;
  after: Cell;
};
export type HistoryReply = { changes: HistoryEntry[]; next: string | null };

type Asked = v.InferOutput<typeof historyQuerySchema>;
type Change = Omit<Row<'ad_history'>, 'ad_id' | 'seq' | 'replaced_adapter' | 'replaced_written_at'> & {
  cell: string | null;
};

const CURRENT_CELL = sql.raw(
  `case ad_history.field ${PAYLOAD_KEYS.map((key) => `when '${key}' then ads.${key}`).join(' ')} end`,
);

function rowsOf(
  { kysely }: Database,
  adId: string,
  { field, cursor }: Asked,
): SelectQueryBuilder<Tables, 'ad_history', object> {
  return kysely
    .selectFrom('ad_history')
    .where('ad_id', '=', adId)
    .where('seq', '<', Number(cursor ?? Number.MAX_SAFE_INTEGER))
    .$if(field !== undefined, (query) => query.where('field', '=', field ?? ''))
    .orderBy('seq', 'desc');
}

/** The `limit`, or fewer where the values are long. */
async function pageLengthOf(database: Database, adId: string, asked: Asked): Promise<number> {
  const sizes = await rowsOf(database, adId, asked)
    .select(sql<number | null>`octet_length(replaced)`.as('bytes'))
    .limit(asked.limit)
    .execute();
  const [page, more] = splitByBytes(sizes, ({ bytes }) => bytes ?? 0, BYTES_PER_PAGE);
  return page && more ? page.length : asked.limit;
}

/** One statement, so that a write in between cannot pair a change with a later value. */
function readMoves(
  database: Database,
  adId: string,
  asked: Asked,
  count: number,
): Promise<(Change & { seq: number })[]> {
  const replacedNext = sql`select replaced from ad_history as later
    where later.ad_id = ad_history.ad_id and later.field = ad_history.field and later.seq > ad_history.seq
    order by later.seq limit 1`;
  const current = sql`select ${CURRENT_CELL} from ads where ads.ad_id = ad_history.ad_id`;
  return rowsOf(database, adId, asked)
    .select(columnsOf('ad_history'))
    .select(sql<string | null>`coalesce((${replacedNext}), (${current}))`.as('cell'))
    .limit(count)
    .execute();
}

/** A new ad writes no history. Its values are those that each field's oldest row replaced, or that it still has. */
async function readFirstValues(database: Database, ad: Row<'ads'>): Promise<Change[]> {
  const rows = database.kysely.selectFrom('ad_history').where('ad_id', '=', ad.ad_id);
  const firstSeqs = rows.select(({ fn }) => fn.min('seq').as('seq')).groupBy('field');
  const state = await selectAdState(database, [ad.ad_id]).executeTakeFirst();
  const oldest = await rows.select(columnsOf('ad_history')).where('seq', 'in', firstSeqs).execute();
  return [...(state ? decodeFields(state) : [])].flatMap(([field, { provenance }]) => {
    const row = oldest.find((first) => first.field === field);
    const [cell, writer, adapter, written_at] = row
      ? [row.replaced, row.replaced_writer, row.replaced_adapter, row.replaced_written_at]
      : [ad[field], provenance.writer, provenance.adapter, provenance.written_at];
    // Written later, it is the result of a change that has been pruned.
    if (!writer || !adapter || (written_at ?? 0) > ad.created_at) return [];
    const none = { note: null, replaced: null, replaced_writer: null };
    return { field, changed_at: ad.created_at, cause: 'new', writer, adapter, cell, ...none };
  });
}

/** Each change of an ad's own values, newest first. The last page ends with the values that it was first seen with. */
export async function readHistory(
  database: Database,
  adId: string,
  query: HistoryQuery = {},
): Promise<HistoryReply | undefined> {
  const asked = parseOrRefuse(historyQuerySchema, query);
  const { kysely, seam } = database;
  const ad = await kysely.selectFrom('ads').select(columnsOf('ads')).where('ad_id', '=', adId).executeTakeFirst();
  if (!ad) return undefined;
  const length = await pageLengthOf(database, adId, asked);
  const moves = await readMoves(database, adId, asked, length + 1);
  const last = moves.length > length ? moves[length - 1] : undefined;
  const first = last ? [] : await readFirstValues(database, ad);
  const found = [...moves.slice(0, length), ...first.filter(({ field }) => field === (asked.field ?? field))];
  const writers = seam.anyOf('device_id', [...new Set(found.map(({ writer }) => writer))]);
  const devices = await kysely.selectFrom('devices').select(['device_id', 'name']).where(writers).execute();
  const changes = found.flatMap(
    ({ field, changed_at, cause, writer, adapter, replaced, cell, replaced_writer, note }) =>
      cell === null
        ? []
        : {
            field: field as PayloadKey,
            changed_at: isoTime(changed_at),
            cause: cause as HistoryEntry['cause'],
            writer,
            adapter,
            before: replaced === null ? null : decodeCell(replaced),
            after: decodeCell(cell),
            replaced_writer,
            writer_name: devices.find(({ device_id }) => device_id === writer)?.name ?? null,
            note,
          },
  );
  return { changes, next: last ? String(last.seq) : null };
}
