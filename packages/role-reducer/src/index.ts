export { keepApart, type RoleLinks, readLinks, UNKNOWN_ROLE } from './links.js';
export { isClosed, SHARED_KEYS, type SharedKey } from './reduce-cells.js';
export { reduceRoles } from './reduce-roles.js';
export { adIdsOfRoles } from './siblings.js';
