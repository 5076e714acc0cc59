import { writePath } from './broker/0001-write-path.js';
import { operatorConsole } from './broker/0002-console.js';
import { reads } from './broker/0003-reads.js';
import { discovery } from './broker/0004-discovery.js';
import { operations } from './broker/0005-operations.js';
import { derivedSearch } from './broker/0006-derived-search.js';
import { healing } from './broker/0007-healing.js';
import { roleClaims } from './broker/0008-role-claims.js';
import { failuresByDevice } from './broker/0009-failures-by-device.js';
import { lookUps } from './broker/0010-look-ups.js';
import type { Migration } from './migration.js';

export type { Ddl, Migration } from './migration.js';

/** A migration's version is its place in this list, from 1. */
export const brokerMigrations: readonly Migration[] = [
  writePath,
  operatorConsole,
  reads,
  discovery,
  operations,
  derivedSearch,
  healing,
  roleClaims,
  failuresByDevice,
  lookUps,
];
