export { expireDisputes } from './expire-disputes.js';
export { pruneObjects, pruneSupport } from './retention.js';
export type { CommandProvenance, LeaseProvenance, Provenance } from './submission.js';
export { type CommitListener, hasRoomFor, OVERLOADED, onCommit, submitObservation } from './submit-observation.js';
export { SUPPORT_TABLES } from './support-records.js';
export { announceChanges } from './write-batch.js';
