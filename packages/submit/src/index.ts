export { expireDisputes } from './expire-disputes.js';
export type { CommandProvenance, LeaseProvenance, Provenance } from './submission.js';
export { type CommitListener, hasRoomFor, OVERLOADED, onCommit, submitObservation } from './submit-observation.js';
