import type { Migration } from '../migration.js';

/** For statements that read a whole table, which CockroachDB bills by the byte. A confirmation writes to none of these. */
export const lookUps: Migration = {
  name: 'look-ups',
  statements: () => [
    'create index if not exists devices_to_undo on devices (device_id) where undo_after is not null',
    'create index if not exists queues_by_host on queues (host)',
    'create index if not exists hosts_of_source on source_hosts (source_id)',
  ],
};
