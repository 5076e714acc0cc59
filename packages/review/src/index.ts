export { correctionSchema, correctValue } from './correct-value.js';
export { requestVerification, verificationReplySchema, verificationRequestSchema } from './request-verification.js';
export { takeDownAd, takedownRequestSchema, takedownSchema } from './take-down.js';
