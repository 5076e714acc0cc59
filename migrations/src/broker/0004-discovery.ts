import type { Migration } from '../migration.js';

export const discovery: Migration = {
  name: 'discovery',
  statements: ({ key }) => [
    `create table if not exists boards (
      source_id ${key} primary key,
      task_id ${key} not null,
      discovered_at int8,
      complete int8 not null,
      ads_listed int8 not null,
      ads_added int8 not null,
      ads_refused int8 not null,
      counted_lease int8 not null
    )`,
    `create table if not exists listed_ads (
      listed_key ${key} primary key,
      fingerprint text,
      absent_from int8
    )`,
    // Retention asks whether any record still names an object.
    'create index if not exists object_refs_by_hash on object_refs (sha256)',
  ],
};
