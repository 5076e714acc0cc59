export { type Delivery, HerdrClient, type Subscription, socketPathOf } from './client.js';
export type { LiveAgent, NativeSession, Roster } from './roster.js';
