export { objectStoreFromEnvironment } from './environment.js';
export { createFolderStore } from './folder-store.js';
export {
  MAX_OBJECT_SIZE,
  type ObjectClaim,
  type ObjectPage,
  type ObjectStore,
  ObjectStoreError,
  objectKey,
  type PresignedUpload,
  type StoredObject,
} from './object-store.js';
export { createS3Store, type S3Options } from './s3-store.js';
