export { canonicalJson, fingerprint } from './fingerprint.js';
export { DAY_SECONDS, HOUR_SECONDS, MAX_ACKNOWLEDGEMENTS, RETENTION_SECONDS } from './limits.js';
export { isLocked, type Lock, tryLock } from './locks.js';
export { withPrivateFile } from './private-files.js';
export type {
  Agent,
  Bin,
  Binding,
  Current,
  Cursor,
  EnabledConfig,
  Job,
  LogFileRecord,
  MetaRecords,
  Metrics,
  Outage,
  Pause,
  QuotaRecord,
  ReportReceipt,
} from './records.js';
export { Refusal, refusalOf } from './refusal.js';
export {
  createDraft,
  draftPath,
  readDraft,
  readReport,
  removeFinishedDrafts,
  saveReport,
  sweepReports,
} from './report-files.js';
export { evict, recordEviction } from './retention.js';
export { type Row, Store } from './store.js';
