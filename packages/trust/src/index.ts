export {
  applyTrustEvent,
  type DeviceTrust,
  INITIAL_SCORE,
  INITIAL_TRUST,
  isDiscredited,
  isNearStop,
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
  COOLDOWN_MS,
  type Contention,
  disputeClosed,
  emptyAdState,
  type FieldState,
  FRESH_MS,
  IMPORT,
  isClearable,
  isFresh,
  isOperator,
  type Observer,
  OPERATOR_PREFIX,
  type Provenance,
  REPLAY,
  VOLATILE_FRESH_MS,
} from './field-state.js';
export {
  benchedSites,
  claimKey,
  hasDisputed,
  incidentsOf,
  isFickle,
  isOutvotedAt,
  type Site,
  type Subject,
  type Testimony,
} from './incidents.js';
export {
  type Doubt,
  judgeLanguage,
  type LanguageVerdict,
  liableWriter,
  type Witness,
  withRival,
} from './language-doubt.js';
export { type Comparison, observeFields, type Sighting } from './observe-fields.js';
export { NEWER_LOOK_MS } from './older-readings.js';
export {
  hasLapsed,
  LAPSE_MS,
  listingStatusOf,
  loneCloser,
  nextChurn,
  nextRefreshAt,
  SLOWEST_REFRESHES,
} from './refresh.js';
export { mayBeAccident, type Reversal, type SiteSigns, type Standing } from './site-signs.js';
