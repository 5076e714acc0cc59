import { RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';

const CHECK_LENGTH = 12;

/** A position, with a checksum that ties it to what is being paged: a damaged cursor must not silently skip ads. */
export function encodeCursor(scope: string, position: readonly number[]): string {
  const text = position.map((number) => number.toString(36)).join('-');
  return `${text}_${sha256(`${scope} ${text}`).slice(0, CHECK_LENGTH)}`;
}

export function invalidCursor(reason: string): RefusedError {
  return new RefusedError('invalid_cursor', `cursor ${reason}`, 'cursor');
}

export function decodeCursor(scope: string, cursor: string): number[] {
  const [text = ''] = cursor.split('_');
  const position = text.split('-').map((digits) => Number.parseInt(digits, 36));
  if (position.every(Number.isSafeInteger) && encodeCursor(scope, position) === cursor) return position;
  throw invalidCursor('is not the "next" of a reply to this query');
}
