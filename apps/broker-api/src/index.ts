export { type BrokerOptions, createBroker } from './broker.js';
export { runDuties, stepDuties } from './duties.js';
export { parseJsonBody } from './json-body.js';
export { ROUTES } from './routes/index.js';
