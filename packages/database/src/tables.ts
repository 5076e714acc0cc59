import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { type Columns, type RowOf, textColumns } from './columns.js';

export type RoleKey = Exclude<PayloadKey, 'listing_status'>;
export const ROLE_KEYS = PAYLOAD_KEYS.filter((key): key is RoleKey => key !== 'listing_status');

const supportRecord = { ad_id: 'text', record_key: 'text', created_at: 'int8' } as const;
/** The field value that a record was made from. The record is out of date once that value has moved. */
const basis = { field: 'text?', value_hash: 'text?' } as const;

/** The columns of every table, its key first. Times are epoch milliseconds, and JSON is text. */
export const TABLES = {
  jobcache_migrations: { version: 'int8', name: 'text', applied_at: 'int8' },
  jobcache_migration_lock: { lock_id: 'int8', holder: 'text', expires_at: 'int8' },

  devices: {
    device_id: 'text',
    name: 'text',
    success_count: 'int8',
    conflict_count: 'int8',
    verification_win_count: 'int8',
    verification_loss_count: 'int8',
    last_observed_at: 'int8?',
    last_conflict_at: 'int8?',
    trust_score: 'float8',
    last_refusal_at: 'int8?',
    suspended_until: 'int8?',
    incidents: 'text?',
    undo_after: 'text?',
    created_at: 'int8',
    revoked_at: 'int8?',
  },
  tokens: {
    token_hash: 'text',
    token_id: 'text',
    kind: 'text',
    name: 'text',
    device_id: 'text?',
    created_at: 'int8',
    revoked_at: 'int8?',
  },
  sessions: { session_id: 'text', device_id: 'text', adapters: 'text', last_seen_at: 'int8' },

  sources: { source_id: 'text', name: 'text', policy: 'text', created_at: 'int8', paused_at: 'int8?' },
  source_hosts: { host: 'text', source_id: 'text', fetch_interval_ms: 'int8' },
  /** `next_at` spaces the leases that are given out. `free_at` spaces the requests as they really go. */
  hosts: {
    host: 'text',
    next_at: 'int8',
    paused_until: 'int8',
    free_at: 'int8',
    turn_holder: 'text?',
    next_holder: 'text?',
    /** The device that asked for the pause, and the one that booked the last turn. */
    paused_by: 'text?',
    booked_by: 'text?',
    /** The device that last found all turns booked by another, and when. */
    crowded_by: 'text?',
    crowded_at: 'int8',
    /** Since when tasks are parked for failures here, and the tasks, as JSON, whose leases will tell if that is over. */
    down_since: 'int8?',
    probes: 'text?',
  },
  /** The lock on a board's discover task covers its row, and its rows in `listed_ads`. */
  boards: {
    source_id: 'text',
    task_id: 'text',
    discovered_at: 'int8?',
    complete: 'int8',
    ads_listed: 'int8',
    /** These two count for the discover lease whose number is `counted_lease`. */
    ads_added: 'int8',
    ads_refused: 'int8',
    counted_lease: 'int8',
    /** The latest listings, as JSON. */
    recent_listings: 'text?',
    /** Since when the listing itself has been gone. */
    gone_since: 'int8?',
    /** The newest version of the adapter that has listed the board, and when it last did. */
    newest_adapter: 'text?',
    newest_at: 'int8?',
  },
  /** Keyed by source and task. `absent_from` is the number of the discover lease that first missed the ad. It is not closed before `held_until`. */
  listed_ads: { listed_key: 'text', fingerprint: 'text?', absent_from: 'int8?', held_until: 'int8?' },
  queues: { queue_id: 'text', lane: 'text', adapter: 'text', host: 'text?', source_id: 'text?', ready_at: 'int8' },
  tasks: {
    task_id: 'text',
    kind: 'text',
    queue_id: 'text',
    adapter: 'text',
    url: 'text',
    fetch_url: 'text?',
    language: 'text?',
    ad_id: 'text?',
    source_id: 'text?',
    held_for: 'text?',
    due_at: 'int8?',
    avoid: 'text?',
    avoid_until: 'int8?',
    attempts: 'int8',
    last_error: 'text?',
    parked_at: 'int8?',
    lease_seq: 'int8',
    lease_device: 'text?',
    lease_session: 'text?',
    leased_at: 'int8?',
    not_before: 'int8?',
    expires_at: 'int8?',
    receipts: 'text?',
    /** A `Doubt` about the page's language, as JSON. */
    doubt: 'text?',
    /** The devices on whose word it is parked, or will be. */
    failed_by: 'text?',
    /** The device whose attempt gave `last_error`. It means nothing without one. */
    error_by: 'text?',
    /** 1 if it was made only because its ad had no task. */
    provisional: 'int8',
    /** The version of the adapter in the lease, if that is newer than the task's. */
    lease_version: 'text?',
  },
  lease_grants: { grant_id: 'text', device_id: 'text', granted_at: 'int8', check_at: 'int8', task_ids: 'text' },

  /** Identity, the role link, and one column for each payload cell, as `encodeCell` gives it. */
  ads: {
    ad_id: 'text',
    role_id: 'text',
    url: 'text',
    language: 'text',
    created_at: 'int8',
    updated_at: 'int8',
    ...textColumns(PAYLOAD_KEYS),
  },
  ad_state: {
    ad_id: 'text',
    hashes: 'bytes',
    provenance: 'text',
    churn: 'int8',
    last_observed_at: 'int8',
    last_observer: 'text',
    commands: 'text?',
    taken_down: 'int8',
    superseded_by: 'text?',
    lapsed: 'int8',
  },
  /** One row for each value that moved. `replaced` is the cell that stood there before. */
  ad_history: {
    ad_id: 'text',
    seq: 'int8',
    field: 'text',
    changed_at: 'int8',
    cause: 'text',
    writer: 'text',
    adapter: 'text',
    note: 'text?',
    replaced: 'text?',
    replaced_writer: 'text?',
    replaced_adapter: 'text?',
    replaced_written_at: 'int8?',
  },
  /** The subjects on which a site is known to show devices different things. */
  cooldowns: { site: 'text', subject: 'text', ends_at: 'int8' },
  /** One row for each origin, so `ad_propagation` cannot touch a cell of the `reducer`. */
  role_payloads: {
    role_id: 'text',
    origin: 'text',
    updated_at: 'int8',
    ...textColumns(ROLE_KEYS.flatMap((key) => [key, `${key}_ad_id` as const])),
  },
  /** `dispute_id` is the id of the dispute's verify-observation task, whose lock covers this row. */
  disputes: {
    dispute_id: 'text',
    ad_id: 'text',
    source_id: 'text?',
    url: 'text',
    detail: 'text',
    opened_at: 'int8',
    closed_at: 'int8?',
    outcome: 'text?',
    verifier: 'text?',
  },
  /** One row for each commit that moved payload or added a search record, for asynchronous work to follow. */
  change_outbox: { batch_id: 'text', ad_ids: 'text', created_at: 'int8' },

  /** One row for each bucket of time and each thing counted or measured in it. */
  counters: { span_ms: 'int8', starts_at: 'int8', name: 'text', amount: 'float8' },
  console_sessions: { session_hash: 'text', token_hash: 'text', expires_at: 'int8', notice: 'text?' },
  /** `objects_left` lists the stored objects that are still to be deleted, and `objects_kept` those that stay, as JSON. */
  takedowns: {
    digest: 'text',
    ad_id: 'text',
    url: 'text',
    reason: 'text',
    taken_down_at: 'int8',
    objects_left: 'text?',
    objects_kept: 'text?',
  },

  object_refs: {
    ...supportRecord,
    sender: 'text',
    kind: 'text',
    sha256: 'text',
    size_bytes: 'int8',
    content_type: 'text',
  },
  evidence_objects: {
    ...supportRecord,
    sender: 'text',
    kind: 'text',
    locator: 'text?',
    excerpt: 'text?',
    object_key: 'text?',
    chunk_key: 'text?',
    /** The value hash of each field that cited it, as JSON. */
    cites: 'text',
  },
  text_chunks: { ...supportRecord, ...basis, sender: 'text?', ordinal: 'int8?', text: 'text?', object_key: 'text?' },
  ad_annotations: {
    ...supportRecord,
    ...basis,
    sender: 'text',
    kind: 'text',
    value: 'text',
    evidence_keys: 'text?',
    chunk_key: 'text?',
  },
  search_chunks: { ...supportRecord, ...basis, sender: 'text?', text: 'text', chunk_key: 'text?' },
  /** `vector` holds little-endian 32-bit floats. */
  embeddings: { ...supportRecord, ...basis, sender: 'text', model: 'text', chunk_key: 'text', vector: 'bytes' },

  /** One row, whose lock lets one process at a time follow the outbox. */
  follower: { follower_id: 'int8', last_seq: 'int8', last_doc_id: 'int8', writer_id: 'int8' },
  /** How far each process that ever followed has taken the feed, by which a cursor is known to be of this history. */
  feed_writers: { writer_id: 'int8', last_seq: 'int8' },
  /**
   * An ad's latest place in the change feed. `doc_id` counts the ads in order of arrival. The row outlives the ad, to
   * report its removal. Ads with one `job_id` fold into one search result.
   */
  ad_index: { ad_id: 'text', doc_id: 'int8', seq: 'int8', job_id: 'text', inheritance: 'text' },
  /** The ad by which a role is compared with others. Linked roles share a `group_id`, which is otherwise empty. */
  role_matches: { role_id: 'text', ad_id: 'text', match_key: 'text', group_id: 'text', kept_apart: 'int8' },
  /** What a role's source says that it has in common with others. Roles with the same `claim_key` are linked. */
  role_claims: { claim_key: 'text', role_id: 'text' },
} as const satisfies Record<string, Columns>;

export type TableName = keyof typeof TABLES;
export type Row<Table extends TableName> = RowOf<(typeof TABLES)[Table]>;
export type Tables = { [Table in TableName]: Row<Table> };

/** Statements name their columns: on CockroachDB a prepared `select *` breaks when its table changes. */
export function columnsOf<Table extends TableName>(table: Table): (keyof Row<Table> & string)[] {
  return Object.keys(TABLES[table]) as (keyof Row<Table> & string)[];
}
