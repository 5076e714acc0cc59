/** Docs are stored in blocks of this many, so that a process reads a million ads' columns in a few thousand rows. */
export const BLOCK_DOCS = 256;

const WIDE = ['order', 'pay'] as const;
export const LABEL_KINDS = ['traits', 'company', 'places', 'source'] as const;
const NARROW = ['expires', 'sibling', ...LABEL_KINDS] as const;
const DOC_BYTES = 8 * WIDE.length + 4 * NARROW.length;

export type LabelKind = (typeof LABEL_KINDS)[number];

/**
 * What filters, facets and the order need of each doc. A label's column holds its id, and `traits` is 0 where there is
 * no doc. `sibling` leads round the docs of one job, from each to the next lower, and from the lowest to the highest.
 */
export type Columns = Record<(typeof WIDE)[number], Float64Array> &
  Record<(typeof NARROW)[number], Int32Array> & { bytes: Uint8Array };

export function emptyColumns(docs: number): Columns {
  const bytes = new Uint8Array(docs * DOC_BYTES);
  const wide = WIDE.map((name, at) => [name, new Float64Array(bytes.buffer, 8 * at * docs, docs)]);
  const narrow = NARROW.map((name, at) => [
    name,
    new Int32Array(bytes.buffer, (8 * WIDE.length + 4 * at) * docs, docs),
  ]);
  return Object.fromEntries([...wide, ...narrow, ['bytes', bytes]]);
}

export function copyColumns(from: Columns, to: Columns, firstDoc: number): void {
  for (const name of [...WIDE, ...NARROW]) to[name].set(from[name], firstDoc);
}

const ARRIVALS = 2 ** 37;
const LAST_DAY = 2 ** 16 - 1;

/** Sorts by day and then by arrival. Both come from the shared database, so every broker has the same order. */
export const orderOf = (day: number, arrival: number): number =>
  Math.max(0, Math.min(day, LAST_DAY)) * ARRIVALS + arrival;
