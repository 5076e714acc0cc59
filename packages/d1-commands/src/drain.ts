export { type D1Binding, D1Error, d1ErrorOf, type Query, queryBinding } from './d1.js';
export { type BatchReport, type DrainOptions, type DrainReport, drainCommands } from './drain-commands.js';
export { drainBacklog, drainUntilStopped, type PollOptions } from './drain-loop.js';
export { MAX_BATCH_SIZE } from './limits.js';
export { type QueueStatus, queueStatus, retryCommands } from './manage-queue.js';
