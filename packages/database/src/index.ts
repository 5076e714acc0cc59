export { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
export {
  decodeAdState,
  decodeFields,
  encodeAdState,
  encodeLightState,
  type LightState,
  selectAdState,
} from './ad-state-row.js';
export { backUp } from './backup.js';
export { byKey, insertAbsentRows, insertRows, isoTime, keyRange, randomId, updateRows, upsertRows } from './batch.js';
export { type Columns, type RowOf, textColumns } from './columns.js';
export type { Database, DatabaseOptions, Statement } from './database.js';
export { type DisputeRecord, decodeDispute, encodeDispute } from './dispute-row.js';
export { DatabaseSetupError, isUnavailable, LostRaceError } from './errors.js';
export { selectByPrefixes, selectForEach } from './for-each-key.js';
export { assertMigrated, type MigrationReport, migrate } from './migrate.js';
export { connectDatabase, databaseUrl, dataDirectory, openDatabase } from './open-database.js';
export { openPostgres } from './postgres.js';
export type { Queries } from './queries.js';
export { ScanStart } from './scan-start.js';
export { columnsOf, ROLE_KEYS, type RoleKey, type Row, TABLES, type TableName, type Tables } from './tables.js';
