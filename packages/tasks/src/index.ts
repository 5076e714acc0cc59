export { checkLease, leaseRefusal } from './check-lease.js';
export { enqueueTasks } from './enqueue.js';
export { expireLeases } from './expire-leases.js';
export { grantLeases, LEASE_MS } from './grant.js';
export { leaseTasks } from './lease-tasks.js';
export { listTasks, retryParkedTasks, retryTasks } from './list-tasks.js';
export { finishListing, reportListing } from './listings.js';
export { failLeases, releaseLeases, renewLeases } from './manage-leases.js';
export { addBoard, findSourceId, pauseSource, putSource, removeSource, resumeSource } from './manage-sources.js';
export { wakeQueues } from './queues.js';
export { checkAdapter, type PolicyOf, readPolicies, readPoliciesOfTasks } from './source-policy.js';
export { getSource, listSources } from './sources.js';
export { mayRead } from './takedowns.js';
export {
  backoffMs,
  describeTask,
  digestOfTask,
  failTask,
  kindOfTask,
  type LeaseRef,
  lockTasks,
  newTask,
  parseLeaseId,
  resetTask,
  saveClosedLeases,
  saveTasks,
  type TaskRow,
  type TaskSpec,
} from './task.js';
export { askTurn, endTurn } from './turns.js';
export { admitUpload } from './uploads.js';
