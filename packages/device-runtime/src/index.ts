export { AdminClient, DeviceClient } from './broker-client.js';
export { BrokerConnection, BrokerError, type BrokerOptions } from './broker-connection.js';
export { type Clock, SYSTEM_CLOCK } from './clock.js';
export { loadAdapters } from './load-adapters.js';
export { readSaved } from './read-saved.js';
export { type ReplayOptions, type ReplayTally, replay } from './replay.js';
export { type DeviceOptions, runDevice } from './run-device.js';
export type { SiteTransport } from './site-http.js';
export type { DeviceStatus, Notice } from './status.js';
