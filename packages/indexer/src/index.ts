export { catchUp, followChanges } from './follower.js';
export { pruneHistory } from './retention/prune-history.js';
export { pruneObjects, pruneSupport } from './retention/prune-support.js';
export { keepApart, type RoleLinks, readLinks, UNKNOWN_ROLE } from './roles/links.js';
