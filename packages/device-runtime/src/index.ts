export { AdminClient, DeviceClient } from './broker-client.js';
export { BrokerConnection, BrokerError, type BrokerOptions } from './broker-connection.js';
export { type ReplayOptions, type ReplayTally, replay } from './replay.js';
