export { amendRoles } from './amend-roles.js';
export type { Batch } from './batch.js';
export { closeDispute, queueDispute } from './disputes.js';
export { deleteOldDisputes } from './expire-disputes.js';
export { deleteOldHistory } from './history.js';
export { ensureLook, hasten, watches } from './looks.js';
export { type Announcement, announceChanges, readAnnouncements, takeAnnouncements } from './outbox.js';
export { saveReducedCells } from './role-cells.js';
export { deleteSupportRecords, dropRecordsOf, SUPPORT_TABLES, type SupportKey } from './support-records.js';
