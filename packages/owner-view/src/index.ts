export type { OwnerBinding } from './owner-files.js';
export { ownershipOf } from './ownership.js';
export { attempt, OwnerRefusal, recoveryFor } from './refusal.js';
export { canonicalOwnerPath, defaultOwnerOf, scanRegistry } from './registry.js';
export type { Assignment, Closure, ProjectedRow, Quota, RowValues } from './sections.js';
export { OwnerView, ownerStamp, printPage, type Section } from './view.js';
