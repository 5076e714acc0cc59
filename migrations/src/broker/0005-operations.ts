import { addColumns, type Migration } from '../migration.js';

/** What an operator looks into. A confirmation writes to none of it: the indexes of tasks hold only failed ones. */
export const operations: Migration = {
  name: 'operations',
  statements: (ddl) => {
    const { engine, key } = ddl;
    const errorCode = engine === 'sqlite' ? "last_error ->> 'code'" : "last_error::jsonb ->> 'code'";
    return [
      `create table if not exists ad_history (
        ad_id ${key} not null,
        seq int8 not null,
        field text not null,
        changed_at int8 not null,
        cause text not null,
        writer text not null,
        adapter text not null,
        note text,
        replaced text,
        replaced_writer text,
        replaced_adapter text,
        replaced_written_at int8,
        primary key (ad_id, seq)
      )`,
      ...addColumns(ddl, 'console_sessions', ['notice text']),
      ...addColumns(ddl, 'boards', ['recent_listings text']),
      ...addColumns(ddl, 'takedowns', ['objects_kept text']),
      "create index if not exists failing_ads on tasks (source_id) where last_error is not null and kind = 'observe'",
      'create index if not exists parked_by_source on tasks (source_id, parked_at) where parked_at is not null',
      `create index if not exists parked_by_cause on tasks ((${errorCode}), parked_at) where parked_at is not null`,
      'create index if not exists queues_by_source on queues (source_id)',
      'create index if not exists paused_hosts on hosts (paused_until) where paused_until > 0',
    ];
  },
};
