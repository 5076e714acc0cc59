import { AwsClient } from 'aws4fetch';
import { DomUtils, parseDocument } from 'htmlparser2';
import pLimit from 'p-limit';
import {
  checkBytes,
  checkClaim,
  checkedKey,
  intact,
  isKey,
  type ObjectClaim,
  type ObjectPage,
  type ObjectStore,
  ObjectStoreError,
  pageSize,
  unzipped,
} from './object-store.js';

export interface S3Options {
  /** Such as `https://ACCOUNT.r2.cloudflarestorage.com`. The bucket goes in the path. */
  endpoint: string;
  region: string;
  bucket: string;
  /** A folder within the bucket. */
  prefix?: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

type XmlParent = Parameters<typeof DomUtils.getElementsByTagName>[1];

const UNPACKED_AT_ONCE = 16;
const RETRIES = 3;
const TIMEOUT_MS = 60_000;
const UPLOAD_EXPIRY_SECONDS = 600;

function textIn(parent: XmlParent, name: string): string {
  return DomUtils.textContent(DomUtils.getElementsByTagName(name, parent, true, 1));
}

async function xmlOf(response: Response): Promise<XmlParent> {
  return parseDocument(await response.text(), { xmlMode: true });
}

/** The store checks this only as a header; in the query it is ignored. */
function checksumHeader(sha256: string): Record<string, string> {
  return { 'x-amz-checksum-sha256': Buffer.from(sha256, 'hex').toString('base64') };
}

function pageOf(listing: XmlParent, prefix: string): ObjectPage {
  const listed = DomUtils.getElementsByTagName('Contents', listing).map((contents) => ({
    sha256: textIn(contents, 'Key').slice(prefix.length),
    size: Number(textIn(contents, 'Size')),
    storedAtMs: Date.parse(textIn(contents, 'LastModified')),
  }));
  // Whatever else the bucket holds is not ours, and retention must never see it.
  const objects = listed.filter(({ sha256 }) => isKey(sha256));
  return textIn(listing, 'IsTruncated') === 'true' ? { objects, next: listed.at(-1)?.sha256 } : { objects };
}

/** Keeps objects in a bucket of S3, R2 or a server like them. */
export function createS3Store({ endpoint, bucket, prefix: folder = '', ...credentials }: S3Options): ObjectStore {
  const client = new AwsClient({ ...credentials, service: 's3', retries: RETRIES });
  const bucketUrl = `${endpoint.replace(/\/$/, '')}/${bucket}`;
  const prefix = folder.split('/').reduce((path, segment) => (segment ? `${path}${segment}/` : path), '');
  const urlOf = (sha256: string): string =>
    `${bucketUrl}/${(prefix + checkedKey(sha256)).split('/').map(encodeURIComponent).join('/')}`;

  /** Gives undefined for an absent object, and throws for any other failure, an absent bucket included. */
  async function send(method: string, url: string, init?: RequestInit): Promise<Response | undefined> {
    const failure = `${method} on the bucket ${bucket} failed`;
    const response = await client
      .fetch(url, { ...init, method, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch((cause: Error) => {
        throw new ObjectStoreError('store_failed', `${failure}: ${cause.cause ?? cause.message}`, { cause });
      });
    if (response.ok) return response;
    const code = textIn(await xmlOf(response), 'Code');
    if (code === 'NoSuchKey' || (method === 'HEAD' && response.status === 404)) return undefined;
    throw new ObjectStoreError('store_failed', `${failure}: ${response.status} ${code}`.trim());
  }

  // A bucket keeps the bytes as they are: only so can it check a presigned upload against its key.
  async function put(claim: ObjectClaim, bytes: Uint8Array): Promise<void> {
    checkBytes(claim, bytes);
    const headers = { ...checksumHeader(claim.sha256), 'x-amz-content-sha256': claim.sha256 };
    await (await send('PUT', urlOf(claim.sha256), { headers, body: bytes as Uint8Array<ArrayBuffer> }))?.arrayBuffer();
  }

  // Those that wait stay packed, which is the size that their sender was admitted at.
  const inTurn = pLimit(UNPACKED_AT_ONCE);

  return {
    put,

    putGzipped: (claim, gzipped) => inTurn(() => put(claim, unzipped(claim, gzipped))),

    async get(sha256) {
      const response = await send('GET', urlOf(sha256));
      return response && intact(sha256, Buffer.from(await response.arrayBuffer()));
    },

    has: async (sha256) => (await send('HEAD', urlOf(sha256))) !== undefined,

    async delete(sha256) {
      await send('DELETE', urlOf(sha256));
    },

    async list({ after, limit } = {}) {
      const query = `max-keys=${pageSize(limit)}&prefix=${encodeURIComponent(prefix)}`;
      const marker = after ? `&marker=${encodeURIComponent(prefix + after)}` : '';
      const response = await send('GET', `${bucketUrl}?${query}${marker}`);
      return pageOf(response ? await xmlOf(response) : [], prefix);
    },

    async presignUpload(claim, expiresInSeconds = UPLOAD_EXPIRY_SECONDS) {
      checkClaim(claim);
      // With both signed, the URL can store these bytes and no others, however often it is used.
      const headers = { ...checksumHeader(claim.sha256), 'content-length': String(claim.size) };
      const { url } = await client.sign(`${urlOf(claim.sha256)}?X-Amz-Expires=${expiresInSeconds}`, {
        method: 'PUT',
        headers,
        aws: { signQuery: true, allHeaders: true },
      });
      return { method: 'PUT', url, headers };
    },
  };
}
