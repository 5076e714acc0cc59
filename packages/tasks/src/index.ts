export { enqueueTasks } from './enqueue.js';
export { expireLeases } from './expire-leases.js';
export { LEASE_MS } from './grant.js';
export { leaseTasks } from './lease-tasks.js';
export { listTasks, retryTasks } from './list-tasks.js';
export { failLeases, releaseLeases, renewLeases } from './manage-leases.js';
export { type ParkedFilter, retryParkedTasks } from './parked-tasks.js';
export { admitUpload, admitUploads } from './uploads.js';
