import * as v from 'valibot';

// Every object is loose: fields this version does not know are kept.

export type Metrics = Record<string, number>;

const MAX_NUMBER = 1e20;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isNum = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= MAX_NUMBER;

// The leaves are single predicates, not pipes: evidence checks tens of thousands of them before the JIT is warm.
const text = v.custom<string>((value) => typeof value === 'string' && value !== '');
const num = v.custom<number>(isNum);
const count = v.custom<number>((value) => Number.isInteger(value) && (value as number) >= 0);
const path = v.custom<string>((value) => typeof value === 'string' && value.startsWith('/') && !value.includes('\0'));
const metrics = v.custom<Metrics>((value) => isObject(value) && Object.values(value).every(isNum));
const object = v.custom<Record<string, unknown>>(isObject);
const label = v.nullable(v.string());
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{24}$/));
const texts = v.array(text);
const objects = v.array(object);
const version = { schema_version: v.literal(1) };

function mapOf<Value extends v.GenericSchema>(
  key: v.GenericSchema<string>,
  value: Value,
): v.GenericSchema<Record<string, v.InferOutput<Value>>> {
  return v.custom(
    (map) => isObject(map) && Object.entries(map).every(([name, item]) => v.is(key, name) && v.is(value, item)),
  );
}

const identity = v.pipe(
  v.looseObject({ pane_id: text, source: text, agent: text, kind: v.picklist(['id', 'path']), value: text }),
  v.check(({ source, agent, kind, value }) => source === `herdr:${agent}` && (kind === 'id' || v.is(path, value))),
);

const binding = v.looseObject({
  ...version,
  identity,
  name: text,
  cwd: path,
  at: num,
  terminal_id: v.optional(text),
  /** The HERDR_PANE_ID that the observer's processes keep after the pane has moved. */
  launch_pane_id: v.optional(text),
});

const span = v.looseObject({ from: num, until: num });

const settings = v.looseObject({
  started_at: num,
  states: v.array(path),
  owner_root: path,
  binary: text,
  /** The times between a stop and the next start, oldest first. */
  pauses: v.optional(v.array(span)),
  /** When `stop` was run, and the inode of the database then: a restored backup has another. */
  stopped: v.optional(v.looseObject({ at: num, inode: count })),
});
const enabledConfig = v.looseObject({ ...version, enabled: v.literal(true), ...settings.entries });
const config = v.variant('enabled', [
  enabledConfig,
  v.looseObject({ ...version, enabled: v.literal(false), ...v.partial(settings).entries }),
]);

const agent = v.looseObject({
  key: text,
  session_key: text,
  name: text,
  pane_id: text,
  provider: text,
  role: text,
  status: v.picklist(['idle', 'working', 'blocked', 'unknown']),
  task: v.optional(label),
  model: v.optional(label),
  effort: v.optional(label),
  assigned_at: v.optional(v.nullable(num)),
  log_coverage: v.optional(texts),
  session_id: v.optional(text),
  session_path: v.optional(path),
  cwd: v.optional(text),
  context_tokens: v.optional(num),
  blocked_since: v.optional(num),
});

const outage = v.looseObject({ ...span.entries, sessions_recovered: count, sessions_unattributed: count });

const rateLimit = v.looseObject({
  at: num,
  windows: v.array(v.looseObject({ used_percent: num, window_minutes: v.nullable(num), resets_at: v.nullable(num) })),
});

const current = v.looseObject({
  ...version,
  at: num,
  healthy: v.boolean(),
  agents: v.array(agent),
  coverage: texts,
  stall_since: v.optional(v.nullable(num)),
  rotation: v.optional(count),
  quota_omitted: v.optional(count),
  log_bytes_read: v.optional(count),
  reporter_present: v.optional(v.boolean()),
  quota: v.optional(objects),
  factories: v.optional(objects),
  duplicates: v.optional(objects),
  unverified_agents: v.optional(objects),
  /** Agents no longer in sight whose logs are still to be finished. */
  departed: v.optional(v.array(agent)),
  /** While Herdr gives no snapshot, the time of the last one. */
  healthy_at: v.optional(num),
  outages: v.optional(v.array(outage)),
  /** The newest rate limits in the logs, by limit id. */
  native_quota: v.optional(mapOf(v.string(), rateLimit)),
});

const heartbeat = v.pipe(
  v.looseObject({
    ...version,
    at: num,
    collection_seconds: v.optional(num),
    error: v.optional(text),
    wake_withheld: v.optional(v.looseObject({ job_id: id, reason: text })),
  }),
  v.check((beat) => beat.collection_seconds !== undefined || beat.error !== undefined),
);

const schedule = v.looseObject({
  ...version,
  last_analysis: num,
  last_anomaly: id,
  last_weekly: v.optional(num),
  last_alerts: v.optional(v.array(id)),
});

const sendReceipt = v.looseObject({ at: num, status: v.picklist(['sending', 'sent', 'unknown']) });
const job = v.looseObject({
  ...version,
  id,
  anomaly: id,
  alerts: v.optional(v.array(id)),
  created_at: num,
  reasons: v.pipe(texts, v.nonEmpty()),
  send_status: v.picklist(['new', 'sending', 'sent', 'unknown']),
  data: v.looseObject({ ...version, as_of: num, current: object, total_metrics: metrics }),
  last_wake_at: v.optional(num),
  recovery: v.optional(sendReceipt),
  attention: v.optional(sendReceipt),
});

export const META_RECORDS = {
  binding,
  config,
  current,
  heartbeat,
  schedule,
  pending: v.union([job, v.strictObject(version)]),
  acknowledgements: v.looseObject({ ...version, jobs: v.array(v.looseObject({ id, at: num })) }),
  closures: v.looseObject({
    ...version,
    by_owner: mapOf(path, count),
    evicted_through: v.optional(num),
    /** Sequences under an owner's watermark that were dated in the future, and so are still to be counted. */
    deferred: v.optional(mapOf(path, v.array(count))),
  }),
  retention: v.looseObject({
    ...version,
    bins_evicted: count,
    sources_evicted: count,
    telemetry_floor: num,
    at: num,
    /** The time of the newest log record whose key has been evicted. */
    charged_through: v.optional(num),
  }),
};

const fileId = v.strictTuple([count, count]);
const logFile = v.looseObject({
  path,
  /** Set for a database, which holds many. */
  thread: v.optional(text),
  /** Records up to this time are not charged. */
  floor: num,
  /** Set where another collector stopped in this file: the floor holds only up to here. */
  charged_offset: v.optional(count),
  position: v.optional(
    v.looseObject({ file_id: fileId, offset: count, skip_line: v.boolean(), seal: count, stamp: label }),
  ),
  context: v.looseObject({
    model: label,
    effort: label,
    total: v.nullable(v.array(num)),
    replaying: v.boolean(),
    has_records: v.boolean(),
    vendor: v.optional(label),
    size: v.optional(num),
    turn: v.optional(label),
    open_calls: v.optional(v.array(count)),
  }),
});

const cursor = v.looseObject({
  ...version,
  kind: v.optional(v.never()),
  key: text,
  provider: text,
  coverage: texts,
  gap_history: v.array(v.looseObject({ at: num, gaps: texts })),
  path: v.optional(path),
  retry_at: v.optional(num),
  watermark: v.optional(num),
  replay_through: v.optional(num),
  discovery_gap: v.optional(text),
  offset: v.optional(count),
  backlog_bytes: v.optional(count),
  file_id: v.optional(fileId),
  skip_line: v.optional(v.boolean()),
  usage: v.optional(v.nullable(metrics)),
  messages: v.optional(mapOf(v.string(), metrics)),
  call_ids: v.optional(v.array(id)),
  recent_tools: v.optional(v.array(id)),
  model: v.optional(label),
  effort: v.optional(label),
  /** The agent that last held the session. */
  name: v.optional(text),
  floor: v.optional(num),
  log_files: v.optional(v.array(logFile)),
  /** Hashes of what this session was first to show, in the ledger's text form. */
  charged_keys: v.optional(v.string()),
  rate_limits: v.optional(mapOf(v.string(), rateLimit)),
  context_tokens: v.optional(num),
});

const quota = v.looseObject({
  ...version,
  kind: v.literal('quota'),
  key: text,
  profile: text,
  provider: label,
  window_group: label,
  history: objects,
});

const bin = v.looseObject({
  ...version,
  at: num,
  key: text,
  name: text,
  provider: text,
  role: text,
  metrics,
  profiles: mapOf(v.string(), v.looseObject({ model: label, effort: label, metrics })),
  locators: v.array(
    v.pipe(
      v.looseObject({ path, start: count, end: count }),
      v.check(({ start, end }) => start <= end),
    ),
  ),
  session_key: v.optional(text),
  task: v.optional(label),
  /** The cost in each quarter of the hour, since a local day need not begin on a whole UTC hour. */
  quarter_cost_usd: v.optional(v.array(num)),
});

const report = v.looseObject({
  ...version,
  id,
  kind: v.picklist(['weekly', 'urgent']),
  path,
  at: num,
  sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)),
  notification: v.picklist(['sent', 'unknown']),
});

export const ROW_RECORDS = { sources: v.union([cursor, quota]), bins: bin, reports: report };

export type MetaRecords = { [Key in keyof typeof META_RECORDS]: v.InferOutput<(typeof META_RECORDS)[Key]> };
export type RowRecords = { [Table in keyof typeof ROW_RECORDS]: v.InferOutput<(typeof ROW_RECORDS)[Table]> };
export type Agent = v.InferOutput<typeof agent>;
export type Bin = RowRecords['bins'];
export type Binding = MetaRecords['binding'];
export type Current = MetaRecords['current'];
export type Cursor = v.InferOutput<typeof cursor>;
export type EnabledConfig = v.InferOutput<typeof enabledConfig>;
export type Job = v.InferOutput<typeof job>;
export type LogFileRecord = v.InferOutput<typeof logFile>;
export type Outage = v.InferOutput<typeof outage>;
export type Pause = v.InferOutput<typeof span>;
export type QuotaRecord = v.InferOutput<typeof quota>;
export type ReportReceipt = RowRecords['reports'];
