import { byKey, insertRows, type Queries, type Row, sql } from '@jobcache/database';
import { HOUR, type ParsedObservation } from '@jobcache/observation-schema';
import { canonicalJson, type PayloadKey, sha256 } from '@jobcache/payload-vocabulary';
import type { AdState } from '@jobcache/trust';
import { announceChanges } from './outbox.js';

export const SUPPORT_TABLES = [
  'object_refs',
  'text_chunks',
  'evidence_objects',
  'ad_annotations',
  'search_chunks',
  'embeddings',
] as const;
type SupportTable = (typeof SUPPORT_TABLES)[number];
export type SupportKey = Pick<Row<SupportTable>, 'ad_id' | 'record_key'> & { table: SupportTable };
type Content<Table extends SupportTable> = Omit<Row<Table>, 'ad_id' | 'record_key' | 'created_at' | 'sender'> & {
  sender?: string;
};
type Basis = Pick<Row<'text_chunks'>, 'field' | 'value_hash'>;

const RECORD_KEY_LENGTH = 32;
/** Evidence cites a value by the start of its hash, which has only to tell it from the field's other values. */
const CITED_HASH_LENGTH = 16;
/** A record that is sent again within this is not written again. */
const RENEWAL_GAP_MS = HOUR;

/** Whether search looks at the table's records. */
const isSearched = (table: SupportTable): boolean => table === 'search_chunks' || table === 'embeddings';

/** A stored record, as those that cite it see it. */
interface Stored {
  key: string;
  basis?: Basis;
  text?: string | null;
}

/**
 * A record's key is the hash of all that it holds, which includes its sender wherever the server cannot check the
 * content. So a repeat is the same row and writes nothing, and nobody can overwrite another's record.
 */
export class SupportRecords {
  readonly #tables = new Map<SupportTable, Map<string, Row<SupportTable>>>();
  /** The objects that some record names, and that last as long as it does. */
  readonly #named = new Set<unknown>();

  add(ad_id: string, sender: string, { observation, fields }: ParsedObservation, created_at: number): void {
    const stored = new Map<string, Stored>();
    const find = (table: SupportTable, id: string | undefined): Stored | undefined => stored.get(`${table} ${id}`);
    const keyOf = (table: SupportTable, id: string | undefined): string | null => (id && find(table, id)?.key) || null;
    const basisOf = (field: PayloadKey | undefined): Basis => ({
      field: field ?? null,
      value_hash: fields.find(({ key }) => key === field)?.hash ?? null,
    });
    const put = <Table extends SupportTable>(
      table: Table,
      id: string,
      content: Content<Table>,
      cited?: Omit<Stored, 'key'>,
    ): void => {
      const record_key = sha256(JSON.stringify(content)).slice(0, RECORD_KEY_LENGTH);
      const rows = this.#tables.get(table) ?? new Map<string, Row<SupportTable>>();
      const row = { ad_id, record_key, created_at, sender, ...content } as Row<SupportTable>;
      // A chunk's key leaves out its sender, who is whoever sent it first.
      this.#tables.set(table, rows.set(ad_id + record_key, rows.get(ad_id + record_key) ?? row));
      if ('object_key' in content) this.#named.add(content.object_key);
      stored.set(`${table} ${id}`, { key: record_key, ...cited });
    };

    for (const { id, ...object } of observation.object_refs ?? []) put('object_refs', id, { sender, ...object });
    for (const { id, field = 'description', ordinal = null, text = null, object_ref_id } of observation.chunk_refs ??
      []) {
      const basis = basisOf(field);
      put(
        'text_chunks',
        id,
        { ...basis, ordinal, text, object_key: keyOf('object_refs', object_ref_id) },
        { basis, text },
      );
    }
    for (const { id, kind, locator = null, excerpt = null, object_ref_id, chunk_ref_id } of observation.evidence_refs ??
      []) {
      const citing = fields.filter(({ key }) => observation.fields[key]?.evidence_ref_ids?.includes(id));
      const cites = JSON.stringify(
        Object.fromEntries(citing.map(({ key, hash }) => [key, hash.slice(0, CITED_HASH_LENGTH)])),
      );
      const keys = { object_key: keyOf('object_refs', object_ref_id), chunk_key: keyOf('text_chunks', chunk_ref_id) };
      put('evidence_objects', id, { sender, kind, locator, excerpt, ...keys, cites });
    }
    for (const { id, kind, field, value, evidence_ref_ids, chunk_ref_id } of observation.annotations ?? []) {
      const evidence_keys = evidence_ref_ids
        ? JSON.stringify(evidence_ref_ids.map((ref) => keyOf('evidence_objects', ref)))
        : null;
      const keys = { evidence_keys, chunk_key: keyOf('text_chunks', chunk_ref_id) };
      put('ad_annotations', id, { sender, ...basisOf(field), kind, value: canonicalJson(value ?? null), ...keys });
    }
    for (const { id, field, text, chunk_ref_id } of observation.search_chunks ?? []) {
      const chunk = chunk_ref_id ? find('text_chunks', chunk_ref_id) : undefined;
      const basis = (field ? undefined : chunk?.basis) ?? basisOf(field ?? 'description');
      put('search_chunks', id, { ...basis, text: text ?? chunk?.text ?? '', chunk_key: chunk?.key ?? null }, { basis });
    }
    for (const { id, model, vector, chunk_ref_id, search_chunk_id } of observation.embeddings ?? []) {
      const chunk = chunk_ref_id ? find('text_chunks', chunk_ref_id) : find('search_chunks', search_chunk_id);
      const floats = Buffer.from(Float32Array.from(vector).buffer).toString('hex');
      put('embeddings', id, {
        sender,
        ...(chunk?.basis ?? basisOf(undefined)),
        model,
        chunk_key: chunk?.key ?? '',
        vector: floats,
      });
    }
  }

  #citesValue(row: Row<SupportTable>): boolean {
    if ('cites' in row) return row.cites !== '{}';
    return 'value_hash' in row ? row.value_hash !== null : this.#named.has(row.record_key);
  }

  /**
   * A record that cites no value lasts for the retention time from when it was last sent. Returns the ads that search
   * has more to learn about.
   */
  async write(tx: Queries): Promise<string[]> {
    const parts = SUPPORT_TABLES.flatMap((table) => {
      const rows = byKey(this.#tables.get(table)?.values() ?? [], (row) => row.ad_id + row.record_key);
      return [true, false].map((lasting) => ({
        table,
        lasting,
        rows: rows.filter((row) => this.#citesValue(row) === lasting),
      }));
    });
    const written = await tx.inOrder(
      ...parts.map(({ table, lasting, rows }) => async (tx: Queries) => {
        if (rows.length === 0) return [];
        const aged = sql<boolean>`${sql.ref(`${table}.created_at`)} + ${sql.lit(RENEWAL_GAP_MS)} < excluded.created_at`;
        const renewed = { created_at: sql<number>`excluded.created_at` };
        const stored = await insertRows(tx, table, rows)
          .onConflict((conflict) =>
            lasting ? conflict.doNothing() : conflict.columns(['ad_id', 'record_key']).doUpdateSet(renewed).where(aged),
          )
          .returning('ad_id')
          .execute();
        return isSearched(table) ? stored.map((row) => row.ad_id) : [];
      }),
    );
    return written.flat();
  }
}

export async function deleteSupportRecords(tx: Queries, rows: readonly SupportKey[], now: number): Promise<void> {
  for (const table of SUPPORT_TABLES) {
    const doomed = rows.filter((row) => row.table === table);
    if (doomed.length === 0) continue;
    const keys = tx.seam.batch({ ad_id: 'text', record_key: 'text' }, doomed);
    await sql`delete from ${sql.table(table)} where (ad_id, record_key) in (select ad_id, record_key from ${keys} as b)`.execute(
      tx.kysely,
    );
  }
  await announceChanges(
    tx,
    // The reducer links roles by annotations.
    rows.flatMap(({ table, ad_id }) => (isSearched(table) || table === 'ad_annotations' ? ad_id : [])),
    now,
  );
}

/**
 * Deletes the records that one device sent about these ads. A chunk that was stored without its sender is the device's
 * if it came at the moment at which the device wrote or confirmed a value of that ad.
 */
export async function dropRecordsOf(
  tx: Queries,
  sender: string,
  states: ReadonlyMap<string, AdState>,
  now: number,
): Promise<void> {
  const observedAt = (adId: string, at: number): boolean =>
    [...(states.get(adId)?.fields.values() ?? [])].some(
      ({ provenance: { writer, written_at, confirmer, confirmed_at } }) =>
        (writer === sender && written_at === at) || (confirmer === sender && confirmed_at === at),
    );
  const rows: SupportKey[] = [];
  for (const table of SUPPORT_TABLES) {
    const found = await tx.kysely
      .selectFrom(table)
      .select(['ad_id', 'record_key', 'sender', 'created_at'])
      .where(tx.seam.anyOf('ad_id', [...states.keys()]))
      .where((is) => is('sender', '=', sender).or('sender', 'is', null))
      .execute();
    for (const row of found) if (row.sender || observedAt(row.ad_id, row.created_at)) rows.push({ ...row, table });
  }
  await deleteSupportRecords(tx, rows, now);
}
