export { catchUp, followChanges } from './follower.js';
export { pruneFinished } from './retention/prune-finished.js';
export { pruneHistory } from './retention/prune-history.js';
export { DEFAULT_RETENTION_MS, pruneObjects, pruneSupport } from './retention/prune-support.js';
export { keepApart, type RoleLinks, readLinks, UNKNOWN_ROLE } from './roles/links.js';
