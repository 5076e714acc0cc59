export {
  type DeviceRow,
  getDevice,
  listDevices,
  lockDevices,
  registerDevice,
  revokeDevice,
  saveTrust,
} from './registry.js';
export { DEVICE_REVOKED, type Holder, openSession, pruneSessions, resumeSession, someLiveDevices } from './sessions.js';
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
