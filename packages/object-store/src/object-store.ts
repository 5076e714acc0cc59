import { hash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';

/** Above the largest sitemap that its protocol allows. */
export const MAX_OBJECT_SIZE = 64 * 2 ** 20;
/** S3's own limit. */
const MAX_PAGE_SIZE = 1000;
const MIN_ZLIB_CHUNK = 64;

/** What a sender says of its bytes. */
export interface ObjectClaim {
  /** Lower-case hex. It is the object's key. */
  sha256: string;
  size: number;
}

export interface StoredObject {
  sha256: string;
  /** As it is stored, which may be compressed. */
  size: number;
  /** When the bytes were last put, in epoch milliseconds. */
  storedAtMs: number;
}

export interface ObjectPage {
  objects: StoredObject[];
  /** The `after` of the next page; absent on the last. */
  next?: string;
}

/** A request that needs no credentials. Its headers are signed, so send all of them as they are. */
export interface PresignedUpload {
  method: 'PUT';
  url: string;
  headers: Record<string, string>;
}

export interface ObjectStore {
  /** Stores all of the bytes durably or none, if they match the claim. Putting an object again resets its age. */
  put(claim: ObjectClaim, bytes: Uint8Array): Promise<void>;
  /** As `put`, for bytes that come as gzip. The claim is about what they unpack to. */
  putGzipped(claim: ObjectClaim, gzipped: Uint8Array): Promise<void>;
  /** Throws `corrupt_object` rather than give bytes that do not match their key. */
  get(sha256: string): Promise<Uint8Array | undefined>;
  has(sha256: string): Promise<boolean>;
  /** Deleting an absent object is no error. */
  delete(sha256: string): Promise<void>;
  /** Objects in key order, up to 1,000 a page. Deleting some between pages skips none. */
  list(page?: { after?: string; limit?: number }): Promise<ObjectPage>;
  /** Absent where devices cannot reach the store, and the broker takes the bytes itself. */
  presignUpload?(claim: ObjectClaim, expiresInSeconds?: number): Promise<PresignedUpload>;
}

type ErrorCode =
  | 'invalid_key'
  | 'invalid_size'
  | 'invalid_gzip'
  | 'size_mismatch'
  | 'hash_mismatch'
  | 'corrupt_object'
  | 'invalid_configuration'
  | 'store_failed';

export class ObjectStoreError extends Error {
  override readonly name = 'ObjectStoreError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function objectKey(bytes: Uint8Array): string {
  return hash('sha256', bytes, 'hex');
}

export function isKey(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** Keys come from devices and become paths, so each is checked before use. */
export function checkedKey(sha256: string): string {
  if (!isKey(sha256))
    throw new ObjectStoreError('invalid_key', 'An object key is a SHA-256 in 64 lower-case hex digits');
  return sha256;
}

export function checkClaim({ sha256, size }: ObjectClaim): void {
  checkedKey(sha256);
  if (!Number.isInteger(size) || size < 0 || size > MAX_OBJECT_SIZE) {
    throw new ObjectStoreError('invalid_size', `An object holds 0 to ${MAX_OBJECT_SIZE} bytes, not ${size}`);
  }
}

export function checkBytes(claim: ObjectClaim, bytes: Uint8Array): void {
  checkClaim(claim);
  if (bytes.length !== claim.size) {
    throw new ObjectStoreError('size_mismatch', `The object has ${bytes.length} bytes, not ${claim.size}`);
  }
  if (objectKey(bytes) !== claim.sha256) {
    throw new ObjectStoreError('hash_mismatch', `The object's SHA-256 is not ${claim.sha256}`);
  }
}

/** Unpacks no more than is claimed. */
export function unzipped(claim: ObjectClaim, gzipped: Uint8Array): Uint8Array {
  checkClaim(claim);
  const room = Math.max(claim.size + 1, MIN_ZLIB_CHUNK);
  try {
    return gunzipSync(gzipped, { maxOutputLength: room, chunkSize: room });
  } catch (cause) {
    throw new ObjectStoreError('invalid_gzip', `The bytes are not the gzip of ${claim.size} bytes`, { cause });
  }
}

export function intact(sha256: string, bytes: Uint8Array): Uint8Array {
  if (objectKey(bytes) === sha256) return bytes;
  throw new ObjectStoreError('corrupt_object', `The stored object ${sha256} does not match its key`);
}

export function pageSize(limit: number = MAX_PAGE_SIZE): number {
  return Math.min(Math.max(Math.floor(limit), 1), MAX_PAGE_SIZE);
}
