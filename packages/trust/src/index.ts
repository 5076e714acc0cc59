export {
  applyTrustEvent,
  type DeviceTrust,
  INITIAL_SCORE,
  INITIAL_TRUST,
  leaseAllowance,
  spotCheckChance,
  type TrustEvent,
} from './device-trust.js';
export {
  type Claim,
  DISPUTE_LIFETIME_MS,
  type Dispute,
  type DisputedField,
  MAX_DISPUTE_ROUNDS,
  partiesOf,
  settleDispute,
  standingClaim,
} from './dispute.js';
export {
  type AdState,
  type Contention,
  disputeClosed,
  emptyAdState,
  type FieldState,
  FRESH_MS,
  IMPORT,
  isFresh,
  isOperator,
  type Observer,
  OPERATOR_PREFIX,
  type Provenance,
  REPLAY,
  VOLATILE_FRESH_MS,
} from './field-state.js';
export { type Comparison, observeFields } from './observe-fields.js';
export { nextChurn, nextRefreshAt } from './refresh.js';
