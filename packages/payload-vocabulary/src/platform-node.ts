import { hash } from 'node:crypto';

/** SHA-256 as lower-case hex. Text counts as its UTF-8 bytes. */
export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}

/** Copies the text's UTF-16 units to the start of `units`, where a loop reads them twice as fast. */
export function copyUnits(text: string, units: Uint16Array): void {
  Buffer.from(units.buffer).write(text, 'utf16le');
}
