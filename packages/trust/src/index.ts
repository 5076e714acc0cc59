export * from './device-trust.js';
export * from './dispute.js';
export * from './field-state.js';
export * from './observe-fields.js';
export * from './refresh.js';
