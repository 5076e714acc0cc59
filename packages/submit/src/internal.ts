export { amendRoles } from './amend-roles.js';
export type { Batch } from './batch.js';
export { closeDispute, queueDispute } from './disputes.js';
export { deleteOldHistory } from './history.js';
export { announceChanges, takeAnnouncements } from './outbox.js';
export { saveReducedCells } from './role-cells.js';
export { deleteSupportRecords, SUPPORT_TABLES, type SupportKey } from './support-records.js';
