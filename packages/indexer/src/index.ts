export { catchUp, followChanges } from './follower.js';
export { keepApart, type RoleLinks, readLinks, UNKNOWN_ROLE } from './roles/links.js';
