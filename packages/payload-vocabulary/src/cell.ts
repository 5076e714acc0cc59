import * as v from 'valibot';
import { sha256 } from '#platform';
import { isLongPlainText } from './plain-text.js';
import { remembering } from './remembering.js';
import { type PayloadKey, type PayloadValues, valueSchemas } from './values.js';

/** A value, or the claim that there is none. An absent cell claims nothing. */
export type Cell<Key extends PayloadKey = PayloadKey> = { value: PayloadValues[Key] } | { cleared: true };

/** The sparse shape that roles, ads and workspace jobs share. */
export type Payload = { [Key in PayloadKey]?: Cell<Key> };

/** No value of the vocabulary has this form, so a cleared cell has a hash of its own. */
export const CLEARED_JSON = '{"cleared":true}';

/** As JSON.stringify, which on Node 20 takes three times as long over a description. */
function quote(text: string): string {
  if (!isLongPlainText(text)) return JSON.stringify(text);
  return `"${text.replaceAll('"', '\\"').replaceAll('\n', '\\n')}"`;
}

/** The text that is hashed and stored for a cell whose value is canonical already. */
export function encodeCell(cell: Cell): string {
  if (!('value' in cell)) return CLEARED_JSON;
  return typeof cell.value === 'string' ? quote(cell.value) : JSON.stringify(cell.value);
}

export interface CellDigest {
  readonly hash: string;
  /** Of the text that was hashed, in UTF-16 units: never under a third of its size in UTF-8. */
  readonly length: number;
}

const digestOf = (json: string): CellDigest => ({ hash: sha256(json), length: json.length });
/** Enums, days, workloads and an employer's name recur from ad to ad, and a look-up costs a fifth of a hash. */
const digestOfJson = remembering(32, digestOf);

/** The hash of `encodeCell(cell)`. */
export function digestCell(cell: Cell): CellDigest {
  return digestOfJson(encodeCell(cell));
}

export function decodeCell(json: string): Cell {
  return json === CLEARED_JSON ? { cleared: true } : { value: JSON.parse(json) };
}

/** The canonical form of a value, or undefined if the vocabulary does not accept it for this key. */
export function canonicalValue<Key extends PayloadKey>(key: Key, value: unknown): PayloadValues[Key] | undefined {
  const parsed = v.safeParse(valueSchemas[key], value);
  return parsed.success ? (parsed.output as PayloadValues[Key]) : undefined;
}

/** A cell's `value_hash`, from any spelling of its value. Throws if the vocabulary does not accept the value. */
export function hashCell<Key extends PayloadKey>(key: Key, cell: Cell<Key>): string {
  return digestCell('value' in cell ? { value: v.parse(valueSchemas[key], cell.value) } : cell).hash;
}
