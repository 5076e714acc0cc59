import { hash } from 'node:crypto';

/** SHA-256 as lower-case hex. Text counts as its UTF-8 bytes. */
export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}
