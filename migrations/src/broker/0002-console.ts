import type { Migration } from '../migration.js';

export const operatorConsole: Migration = {
  name: 'console',
  statements: ({ key, roomy }) => [
    `create table if not exists counters (
      span_ms int8 not null,
      starts_at int8 not null,
      name ${key} not null,
      amount float8 not null,
      primary key (span_ms, starts_at, name)
    ) ${roomy}`,
    `create table if not exists console_sessions (
      session_hash ${key} primary key,
      token_hash ${key} not null,
      expires_at int8 not null
    )`,
    `create table if not exists takedowns (
      digest ${key} not null,
      ad_id ${key} not null,
      url text not null,
      reason text not null,
      taken_down_at int8 not null,
      objects_left text,
      primary key (digest, ad_id)
    )`,
    'create index if not exists takedowns_by_time on takedowns (taken_down_at)',
    'create index if not exists closed_disputes on disputes (closed_at) where closed_at is not null',
  ],
};
