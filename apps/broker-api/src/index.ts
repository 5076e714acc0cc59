export { type BrokerOptions, createBroker } from './broker.js';
export { runDuties } from './duties.js';
export { ROUTES } from './routes/index.js';
