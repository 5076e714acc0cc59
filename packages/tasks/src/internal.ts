export { checkLease, leasedTask, leaseRefusal } from './check-lease.js';
export { dueTasks, listingGapMs } from './due-tasks.js';
export { checkTaskUrl, putTasks } from './enqueue.js';
export { grantLeases } from './grant.js';
export { type Host, hostOf, lockHosts, pauseHost, pauseMsOf, readHost, saveHosts } from './hosts.js';
export { recordFailures } from './manage-leases.js';
export { errorCodeSql, isParked } from './parked-tasks.js';
export { dropQueuesOf, fetchHostOf, queueIdOf, wakeQueues } from './queues.js';
export { liftPauses, undoDeviceTasks } from './recoveries.js';
export {
  checkAdapter,
  discoverMsOf,
  getPolicy,
  isRemoved,
  isRunning,
  type PolicyOf,
  readPolicies,
  readPoliciesOfTasks,
  soleSources,
} from './source-policy.js';
export { mayRead } from './takedowns.js';
export {
  addRival,
  backoffMs,
  describeTask,
  digestOfTask,
  doubtOf,
  failTask,
  isAlive,
  isOpenTo,
  isRefresh,
  kindOfTask,
  leaveToOthers,
  newTask,
  parseLeaseId,
  resetTask,
  siteOf,
  type TaskRow,
  type TaskSpec,
} from './task.js';
export { insertTasks, lockTasks, saveClosedLeases, saveDueTimes, saveTasks, tasksOfRoles } from './task-rows.js';
export { canTake, leasedAdapterOf } from './versions.js';
