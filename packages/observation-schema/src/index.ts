export * from './admin.js';
export { MAX_ANNOTATION_LENGTH } from './check-references.js';
export { type Observation, type ObservedField, type ObservedFields, observationSchema } from './envelope.js';
export { MAX_DEPTH } from './inspect-json.js';
export * from './lease.js';
export * from './listing.js';
export * from './parse-observation.js';
export * from './primitives.js';
export {
  type EnvelopeRefusalCode,
  parseOrRefuse,
  type Refusal,
  RefusedError,
  refusal,
  refusalSchema,
} from './refusal.js';
export * from './source.js';
export * from './submission.js';
export * from './support.js';
export { DAY, HOUR, MINUTE, SECOND } from './time.js';
export * from './turn.js';
export * from './upload.js';
