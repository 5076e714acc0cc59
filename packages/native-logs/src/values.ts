// Log formats are no stable interface, so rows are probed field by field and never parsed against a schema.

export type Row = Record<string, unknown>;

const MAX_LABEL_LENGTH = 128;
/** Far above any real response, and low enough that sums stay exact. */
const MAX_FIGURE = 1e12;
const NOTHING: Row = Object.freeze({});
const PLAIN = /^[ !#-[\]-~]*$/;
const ZONED = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)$/;

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const rowOf = (value: unknown): Row => (isRow(value) ? value : NOTHING);

export const rowsOf = (value: unknown): Row[] => (Array.isArray(value) ? value.filter(isRow) : []);

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export const labelOf = (value: unknown): string | null => textOf(value)?.slice(0, MAX_LABEL_LENGTH) ?? null;

/** A token figure. Null or absent is 0; anything but a count is NaN. */
export function figureOf(value: unknown): number {
  const figure = value ?? 0;
  return typeof figure === 'number' && Number.isInteger(figure) && figure >= 0 && figure <= MAX_FIGURE ? figure : NaN;
}

/** Unix seconds of an ISO time that names its zone, else NaN. */
export const secondsOf = (value: unknown): number =>
  typeof value === 'string' && ZONED.test(value) ? Date.parse(value) / 1000 : NaN;

export function parseRow(json: string): Row | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRow(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Bytes of a string, or of any other value as JSON with `, ` and `: `. No depth can overflow the stack. */
export function byteSizeOf(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value);
  let bytes = 0;
  for (const pending = value === undefined ? [] : [value]; pending.length > 0; ) {
    const item = pending.pop();
    if (typeof item !== 'object' || item === null) {
      // An image is megabytes with nothing to escape.
      const isPlain = typeof item === 'string' && PLAIN.test(item);
      bytes += isPlain ? item.length + 2 : Buffer.byteLength(JSON.stringify(item));
      continue;
    }
    // Two bytes for each part: the brackets, then a separator before every part but the first.
    const parts: unknown[] = Array.isArray(item) ? item : Object.entries(item).flat();
    bytes += 2 * Math.max(parts.length, 1);
    for (const part of parts) pending.push(part as object);
  }
  return bytes;
}
