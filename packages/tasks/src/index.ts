export { checkLease, leaseRefusal } from './check-lease.js';
export { enqueueTasks } from './enqueue.js';
export { expireLeases } from './expire-leases.js';
export { LEASE_MS } from './grant.js';
export { leaseTasks } from './lease-tasks.js';
export { listTasks, retryParkedTasks, retryTasks } from './list-tasks.js';
export { failLeases, releaseLeases, renewLeases } from './manage-leases.js';
export { wakeQueues } from './queues.js';
export { checkAdapter, type PolicyOf, readPolicies } from './source-policy.js';
export { getSource, listSources, putSource } from './sources.js';
export {
  backoffMs,
  digestOfTask,
  failTask,
  type LeaseRef,
  lockTasks,
  newTask,
  parseLeaseId,
  resetTask,
  saveTasks,
  type TaskRow,
} from './task.js';
