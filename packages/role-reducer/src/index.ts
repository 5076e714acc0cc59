export { keepApart, type RoleLinks, readLinks, UNKNOWN_ROLE } from './links.js';
export { SHARED_KEYS, type SharedKey } from './reduce-cells.js';
export { reduceRoles } from './reduce-roles.js';
export { adIdsOfRoles } from './siblings.js';
