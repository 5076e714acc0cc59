export { pagesOf, type Viewer, viewerOf } from './installed-view.js';
export type { OwnerBinding } from './owner-files.js';
export { ownershipOf } from './ownership.js';
export { readSection, type SectionRead, valuesOf } from './read-section.js';
export { OwnerRefusal, recoveryFor } from './refusal.js';
export { canonicalOwnerPath, defaultOwnerOf, scanRegistry } from './registry.js';
export type { Assignment, Closure, Quota, RowValues } from './sections.js';
export { finishedAssignmentsOf, OwnerView, ownerStamp, printPage } from './view.js';
