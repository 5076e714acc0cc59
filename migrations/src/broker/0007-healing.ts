import { addColumns, type Migration } from '../migration.js';

/** Ads that have no task are given one by the broker's daily sweep, which starts with the broker. */
export const healing: Migration = {
  name: 'healing',
  statements: (ddl) => [
    ...addColumns(ddl, 'devices', ['incidents text', 'undo_after text']),
    ...addColumns(ddl, 'ad_state', ['superseded_by text', 'lapsed int8 not null default 0']),
    ...addColumns(ddl, 'tasks', [
      'doubt text',
      'failed_by text',
      'provisional int8 not null default 0',
      'lease_version text',
    ]),
    ...addColumns(ddl, 'hosts', [
      'paused_by text',
      'booked_by text',
      'crowded_by text',
      'crowded_at int8 not null default 0',
      'down_since int8',
      'probes text',
    ]),
    ...addColumns(ddl, 'boards', ['gone_since int8', 'newest_adapter text', 'newest_at int8']),
    ...addColumns(ddl, 'listed_ads', ['held_until int8']),
    ...addColumns(ddl, 'text_chunks', ['sender text']),
    ...addColumns(ddl, 'search_chunks', ['sender text']),
    'create index if not exists probed_hosts on hosts (host) where probes is not null',
    `create table if not exists cooldowns (
      site ${ddl.key} not null,
      subject ${ddl.key} not null,
      ends_at int8 not null,
      primary key (site, subject)
    )`,
    "update devices set undo_after = '' where revoked_at is not null",

    ...addColumns(ddl, 'follower', ['writer_id int8 not null default 0']),
    'create table if not exists feed_writers (writer_id int8 primary key, last_seq int8 not null)',
    // The cursors that readers hold name no writer, which reads as 0.
    'insert into feed_writers (writer_id, last_seq) select 0, last_seq from follower where true on conflict do nothing',
  ],
};
