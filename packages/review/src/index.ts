export { reinstateDevice, revokeDevice } from '@jobcache/devices';
export { correctionSchema, correctValue } from './correct-value.js';
export { requestVerification, verificationReplySchema, verificationRequestSchema } from './request-verification.js';
export { sweepAds } from './sweep-ads.js';
export { takeDownAd, takedownRequestSchema, takedownSchema } from './take-down.js';
export { undoDevices } from './undo-device.js';
