import { type RawBuilder, sql } from 'kysely';
import type { BaseType } from './columns.js';

const ELEMENTS = {
  text: { name: 'text', oid: 25 },
  int8: { name: 'int8', oid: 20 },
  float8: { name: 'float8', oid: 701 },
  bytes: { name: 'bytea', oid: 17 },
} satisfies Record<BaseType, object>;

const HEADER_BYTES = 20;
const LENGTH_BYTES = 4;
const NUMBER_BYTES = 8;
const MAX_BYTES_PER_UNIT = 3;

/** An array in the protocol's binary form. As text, each description would be escaped here and unescaped there. */
class BinaryArray {
  constructor(
    readonly type: BaseType,
    readonly values: readonly unknown[],
  ) {}

  toPostgres(): Buffer {
    const { type, values } = this;
    let room = HEADER_BYTES;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      room += LENGTH_BYTES + (typeof value === 'string' ? value.length * MAX_BYTES_PER_UNIT : NUMBER_BYTES);
    }
    const buffer = Buffer.allocUnsafe(room);
    let at = 0;
    // One dimension, which may hold NULL; its type, its length and its first index.
    for (const word of [1, 1, ELEMENTS[type].oid, values.length, 1]) at = buffer.writeInt32BE(word, at);
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      const start = at + LENGTH_BYTES;
      let length = NUMBER_BYTES;
      if (value === null || value === undefined) length = -1;
      else if (type === 'float8') buffer.writeDoubleBE(value as number, start);
      else if (type === 'int8') {
        buffer.writeInt32BE(Math.floor((value as number) / 2 ** 32), start);
        buffer.writeUInt32BE((value as number) >>> 0, start + LENGTH_BYTES);
      } else length = buffer.write(value as string, start, type === 'text' ? 'utf8' : 'hex');
      buffer.writeInt32BE(length, at);
      at = start + Math.max(length, 0);
    }
    return buffer.subarray(0, at);
  }
}

export function arrayOf(type: BaseType, values: readonly unknown[]): RawBuilder<unknown> {
  return sql`${new BinaryArray(type, values)}::${sql.raw(ELEMENTS[type].name)}[]`;
}
