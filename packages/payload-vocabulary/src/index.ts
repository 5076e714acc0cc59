export { sha256 } from '#platform';
export { canonicalJson, canonicalLine, canonicalText, isStorableText } from './canonical.js';
export {
  type Cell,
  CLEARED_JSON,
  canonicalValue,
  decodeCell,
  digestCell,
  encodeCell,
  hashCell,
  type Payload,
} from './cell.js';
export {
  isMetadataKey,
  isPayloadKey,
  isPrivateKey,
  LANGUAGE_NEUTRAL_KEYS,
  PAYLOAD_KEYS,
  VOLATILE_KEYS,
} from './keys.js';
export { type ListingStatus, statusOfCell, statusOfHash } from './listing-status.js';
export { type PayloadLevel, type PayloadTree, type ResolvedPayload, resolvePayload } from './resolve-payload.js';
export {
  EMPLOYMENT_TYPES,
  LISTING_STATUSES,
  type Location,
  MAX_LINE_LENGTH,
  MAX_SET_SIZE,
  MAX_TEXT_LENGTH,
  type PayloadKey,
  type PayloadValues,
  SALARY_PERIODS,
  valueSchemas,
  WORKPLACES,
} from './values.js';
export { findWord, foldWord, plainWords } from './words.js';
