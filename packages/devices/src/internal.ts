export { advanceUndo, type DeviceRow, discreditedAmong, insertDevice, lockDevices, saveTrust } from './registry.js';
export { closeSession, DEVICE_REVOKED, listLiveDevices, resumeSession, someLiveDevices } from './sessions.js';
