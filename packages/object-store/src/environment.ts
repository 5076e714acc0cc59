import { join } from 'node:path';
import { createFolderStore } from './folder-store.js';
import { type ObjectStore, ObjectStoreError } from './object-store.js';
import { createS3Store } from './s3-store.js';

type Environment = Record<string, string | undefined>;

const DEFAULT_DATA_DIR = '.jobcache';
const DEFAULT_REGION = 'us-east-1';
const BUCKET_ADDRESS = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/i;

function refuse(message: string): never {
  throw new ObjectStoreError('invalid_configuration', message);
}

/** The store that `JOBCACHE_OBJECT_STORE` names: a folder, or `s3://BUCKET[/PREFIX]`. It connects to nothing yet. */
export function objectStoreFromEnvironment(environment: Environment): ObjectStore {
  const setting = (name: string): string | undefined => environment[`JOBCACHE_${name}`]?.trim() || undefined;
  const required = (name: string): string => setting(name) ?? refuse(`An s3:// object store needs JOBCACHE_${name}`);

  const address = setting('OBJECT_STORE') ?? join(setting('DATA_DIR') ?? DEFAULT_DATA_DIR, 'objects');
  if (!address.includes('://')) return createFolderStore(address);

  const [, bucket, prefix] = BUCKET_ADDRESS.exec(address) ?? [];
  if (!bucket) refuse('JOBCACHE_OBJECT_STORE must be a folder or s3://BUCKET[/PREFIX]');
  const endpoint = setting('S3_ENDPOINT');
  if (endpoint && !(/^https?:\/\//.test(endpoint) && URL.canParse(endpoint))) {
    refuse('JOBCACHE_S3_ENDPOINT must be an http or https URL');
  }
  const region = setting('S3_REGION') ?? (endpoint?.includes('.r2.cloudflarestorage.com') ? 'auto' : DEFAULT_REGION);
  return createS3Store({
    endpoint: endpoint ?? `https://s3.${region}.amazonaws.com`,
    region,
    bucket,
    prefix,
    accessKeyId: required('S3_ACCESS_KEY_ID'),
    secretAccessKey: required('S3_SECRET_ACCESS_KEY'),
    sessionToken: setting('S3_SESSION_TOKEN'),
  });
}
