import { columnsOf, type Queries, type Row } from '@jobcache/database';
import type { PayloadKey } from '@jobcache/payload-vocabulary';

/** A device may cite without end, and a page has one. */
const MAX_RECORDS = 500;

export type ObjectRecord = Row<'object_refs'>;
export type EvidenceRecord = Row<'evidence_objects'> & { object: ObjectRecord | undefined };

export interface AdEvidence {
  /** Newest first. */
  objects: ObjectRecord[];
  senders: string[];
  /** What was cited for this value of the field. */
  citedFor(field: PayloadKey, hash: string): EvidenceRecord[];
}

export async function readEvidence({ kysely }: Queries, adId: string): Promise<AdEvidence> {
  const newest = <Table extends 'object_refs' | 'evidence_objects'>(table: Table): Promise<Row<Table>[]> =>
    kysely
      .selectFrom(table as 'object_refs')
      .select(columnsOf(table as 'object_refs'))
      .where('ad_id', '=', adId)
      .orderBy('created_at', 'desc')
      .limit(MAX_RECORDS)
      .execute() as Promise<Row<Table>[]>;
  const [objects, records] = await Promise.all([newest('object_refs'), newest('evidence_objects')]);
  return {
    objects,
    senders: [...objects, ...records].map(({ sender }) => sender),
    citedFor: (field, hash) =>
      records
        .filter(({ cites }) => JSON.parse(cites)[field] === hash)
        .map((record) => ({ ...record, object: objects.find(({ record_key }) => record_key === record.object_key) })),
  };
}

export function findObjectRecord({ kysely }: Queries, adId: string, key: string): Promise<ObjectRecord | undefined> {
  return kysely
    .selectFrom('object_refs')
    .select(columnsOf('object_refs'))
    .where('ad_id', '=', adId)
    .where('record_key', '=', key)
    .executeTakeFirst();
}
