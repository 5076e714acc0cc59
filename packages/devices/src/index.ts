export {
  getDevice,
  listDevices,
  pruneReplayDevices,
  registerDevice,
  reinstateDevice,
  revokeDevice,
} from './registry.js';
export { type Holder, openSession, pruneSessions } from './sessions.js';
export {
  authenticate,
  createToken,
  listTokens,
  newToken,
  type Principal,
  revokeToken,
  type TokenInfo,
  type TokenKind,
} from './tokens.js';
