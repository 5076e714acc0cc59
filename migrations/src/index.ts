import { writePath } from './broker/0001-write-path.js';
import type { Migration } from './migration.js';

export type { Ddl, Migration } from './migration.js';

/** A migration's version is its place in this list, from 1. */
export const brokerMigrations: readonly Migration[] = [writePath];
