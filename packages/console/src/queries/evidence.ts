import { columnsOf, type Queries, type Row } from '@jobcache/database';
import { decodeCell, type PayloadKey, plainWords } from '@jobcache/payload-vocabulary';

/** A device may cite without end, and a page has one. */
const MAX_RECORDS = 500;
const MAX_CITING = 10;

export type ObjectRecord = Row<'object_refs'>;
export type EvidenceRecord = Row<'evidence_objects'> & { object: ObjectRecord | undefined };

export interface AdEvidence {
  /** Newest first. */
  objects: ObjectRecord[];
  senders: string[];
  /** What was cited for this value of the field, whose stored `cell` tells which excerpts speak of it. */
  citedFor(field: PayloadKey, hash: string, cell: string | undefined): EvidenceRecord[];
}

/** Values from a fixed list. A page has words of its own for them, and a title may hold ours by chance. */
const CHOSEN: readonly PayloadKey[] = ['listing_status', 'workplace', 'employment_types'];

/** Without the marks that group digits, which differ from page to page. */
const spelled = (text: string): string => ` ${plainWords(text.replace(/(?<=\d)[.,'’\s](?=\d{3}\b)/g, '')).join(' ')} `;

function partsOf(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.entries(value).flatMap(([name, part]) =>
    ['period', 'currency', 'country'].includes(name) ? [] : partsOf(part),
  );
}

/** A record that many fields cite, such as a whole posting, quotes only some of them: those that its excerpt holds. */
function supports({ cites, excerpt }: Row<'evidence_objects'>, field: PayloadKey, json: string | undefined): boolean {
  if (Object.keys(JSON.parse(cites)).length === 1) return true;
  const cell = json === undefined ? undefined : decodeCell(json);
  if (!excerpt || !cell || !('value' in cell) || CHOSEN.includes(field)) return false;
  const quoted = spelled(excerpt);
  return partsOf(cell.value).some((part) => quoted.includes(spelled(part)));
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
    citedFor: (field, hash, cell) =>
      records
        .filter(({ cites }) => {
          const cited: string | undefined = JSON.parse(cites)[field];
          return cited !== undefined && hash.startsWith(cited);
        })
        .map((record) => ({
          ...record,
          excerpt: supports(record, field, cell) ? record.excerpt : null,
          object: objects.find(({ record_key }) => record_key === record.object_key),
        })),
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

/** Some of the ads that cite these stored objects. */
export async function adsCiting({ kysely, seam }: Queries, hashes: readonly string[]): Promise<string[]> {
  const rows = await kysely
    .selectFrom('object_refs')
    .select('ad_id')
    .where(seam.anyKey('sha256', hashes))
    .limit(MAX_CITING)
    .execute();
  return rows.map(({ ad_id }) => ad_id);
}
