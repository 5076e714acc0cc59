import type { Migration } from '../migration.js';

/** Search has its own file beside each broker, which is filled from the ads. Only what was derived is dropped. */
export const derivedSearch: Migration = {
  name: 'derived search',
  statements: ({ engine }) => [
    'drop table if exists search_terms',
    'drop table if exists ad_vectors',
    'drop index if exists ad_index_by_doc',
    'drop index if exists ad_index_by_job',
    // SQLite migrates in one transaction, so there it cannot run twice.
    `alter table ad_index drop column ${engine === 'sqlite' ? '' : 'if exists'} valid_through`,
  ],
};
