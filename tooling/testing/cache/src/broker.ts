export { createBroker } from '@jobcache/broker-api';
