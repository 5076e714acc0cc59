import type { Migration } from '../migration.js';

// Spelled out, as a migration must not change when the vocabulary does.
const ROLE_CELLS = [
  'title',
  'company',
  'description',
  'department',
  'locations',
  'workplace',
  'employment_types',
  'workload',
  'salary',
  'date_posted',
  'valid_through',
];
const AD_CELLS = [...ROLE_CELLS, 'listing_status'];

/** Times are epoch milliseconds and JSON is text. No foreign keys: each would add a billed read to every write. */
export const writePath: Migration = {
  name: 'write path',
  statements: ({ key, bytes, roomy }) => [
    `create table if not exists devices (
      device_id ${key} primary key,
      name text not null,
      success_count int8 not null,
      conflict_count int8 not null,
      verification_win_count int8 not null,
      verification_loss_count int8 not null,
      last_observed_at int8,
      last_conflict_at int8,
      trust_score float8 not null,
      last_refusal_at int8,
      suspended_until int8,
      created_at int8 not null,
      revoked_at int8
    ) ${roomy}`,
    `create table if not exists tokens (
      token_hash ${key} primary key,
      token_id text not null,
      kind text not null,
      name text not null,
      device_id text,
      created_at int8 not null,
      revoked_at int8
    )`,
    `create table if not exists sessions (
      session_id ${key} primary key,
      device_id ${key} not null,
      adapters text not null,
      last_seen_at int8 not null
    )`,
    'create index if not exists sessions_by_last_seen on sessions (last_seen_at)',

    `create table if not exists sources (
      source_id ${key} primary key,
      name text not null,
      policy text not null,
      created_at int8 not null,
      paused_at int8
    )`,
    `create table if not exists source_hosts (
      host ${key} not null,
      source_id ${key} not null,
      fetch_interval_ms int8 not null,
      primary key (host, source_id)
    )`,
    `create table if not exists hosts (
      host ${key} primary key,
      next_at int8 not null,
      paused_until int8 not null,
      free_at int8 not null,
      turn_holder text,
      next_holder text
    ) ${roomy}`,
    `create table if not exists queues (
      queue_id ${key} primary key,
      lane ${key} not null,
      adapter text not null,
      host ${key},
      source_id ${key},
      ready_at int8 not null
    )`,
    'create index if not exists queues_by_readiness on queues (lane, ready_at)',
    `create table if not exists tasks (
      task_id ${key} primary key,
      kind text not null,
      queue_id ${key} not null,
      adapter text not null,
      url text not null,
      fetch_url text,
      language text,
      ad_id ${key},
      source_id ${key},
      held_for ${key},
      due_at int8,
      avoid text,
      avoid_until int8,
      attempts int8 not null,
      last_error text,
      parked_at int8,
      lease_seq int8 not null,
      lease_device ${key},
      lease_session text,
      leased_at int8,
      not_before int8,
      expires_at int8,
      receipts text
    ) ${roomy}`,
    'create index if not exists tasks_by_due on tasks (queue_id, due_at) where due_at is not null',
    'create index if not exists tasks_by_parking on tasks (parked_at) where parked_at is not null',
    `create table if not exists lease_grants (
      grant_id ${key} primary key,
      device_id ${key} not null,
      granted_at int8 not null,
      check_at int8 not null,
      task_ids text not null
    )`,
    'create index if not exists lease_grants_by_check on lease_grants (check_at)',

    `create table if not exists ads (
      ad_id ${key} primary key,
      role_id ${key} not null,
      url text not null,
      language text not null,
      created_at int8 not null,
      updated_at int8 not null,
      ${AD_CELLS.map((cell) => `${cell} text`).join(', ')}
    )`,
    `create table if not exists ad_state (
      ad_id ${key} primary key,
      hashes ${bytes} not null,
      provenance text not null,
      churn int8 not null,
      last_observed_at int8 not null,
      last_observer text not null,
      commands text,
      taken_down int8 not null
    ) ${roomy}`,
    `create table if not exists role_payloads (
      role_id ${key} not null,
      origin text not null,
      updated_at int8 not null,
      ${ROLE_CELLS.map((cell) => `${cell} text, ${cell}_ad_id text`).join(', ')},
      primary key (role_id, origin)
    )`,
    `create table if not exists disputes (
      dispute_id ${key} primary key,
      ad_id ${key} not null,
      source_id ${key},
      url text not null,
      detail text not null,
      opened_at int8 not null,
      closed_at int8,
      outcome text,
      verifier text
    )`,
    'create index if not exists open_disputes on disputes (opened_at) where closed_at is null',
    `create table if not exists change_outbox (
      batch_id ${key} primary key,
      ad_ids text not null,
      created_at int8 not null
    )`,

    ...Object.entries({
      object_refs:
        'sender text not null, kind text not null, sha256 text not null, size_bytes int8 not null, content_type text not null',
      evidence_objects:
        'sender text not null, kind text not null, locator text, excerpt text, object_key text, chunk_key text, cites text not null',
      text_chunks: 'field text, value_hash text, ordinal int8, text text, object_key text',
      ad_annotations:
        'sender text not null, field text, value_hash text, kind text not null, value text not null, evidence_keys text, chunk_key text',
      search_chunks: 'field text, value_hash text, text text not null, chunk_key text',
      embeddings: `sender text not null, field text, value_hash text, model text not null, chunk_key text not null, vector ${bytes} not null`,
    }).map(
      ([table, columns]) => `create table if not exists ${table} (
        ad_id ${key} not null,
        record_key ${key} not null,
        ${columns},
        created_at int8 not null,
        primary key (ad_id, record_key)
      )`,
    ),
  ],
};
