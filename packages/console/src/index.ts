export { correctionSchema, correctValue } from './actions/correct-value.js';
export {
  requestVerification,
  verificationReplySchema,
  verificationRequestSchema,
} from './actions/request-verification.js';
export { takeDownAd, takedownRequestSchema, takedownSchema } from './actions/take-down.js';
export { CONSOLE_PATH } from './paths.js';
export { serveConsole } from './serve-console.js';
