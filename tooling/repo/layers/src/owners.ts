import type { Workspace } from './layers.js';

/** The tables that each package writes. Any other package has to call it. */
export const OWNERS: Readonly<Record<string, readonly string[]>> = {
  database: ['jobcache_migrations', 'jobcache_migration_lock', 'search_terms'],
  devices: ['devices', 'tokens', 'sessions'],
  tasks: ['tasks', 'queues', 'lease_grants', 'hosts'],
  sources: ['sources', 'source_hosts', 'boards', 'listed_ads'],
  submit: [
    ...['ads', 'ad_state', 'ad_history', 'role_payloads', 'disputes', 'change_outbox', 'cooldowns'],
    ...['object_refs', 'evidence_objects', 'text_chunks', 'ad_annotations', 'search_chunks', 'embeddings'],
  ],
  review: ['takedowns'],
  indexer: ['follower', 'feed_writers', 'ad_index', 'role_matches', 'role_claims'],
  monitoring: ['counters'],
  console: ['console_sessions'],
  'd1-commands': ['jobcache_commands'],
};

/** The files that may take a table's name from a variable, which this check cannot follow. */
const GENERIC_WRITERS = /^packages\/(database\/src\/batch|submit\/src\/(support-records|erase-ads))\.ts$/;

const BUILT_WRITE =
  /(?:\.(?:insertInto|replaceInto|mergeInto|updateTable|deleteFrom)\(|\b(?:insert|insertAbsent|update|upsert)Rows\(\s*[\w.#]+,)\s*(?:['"`](\w+)[ '"`])?/g;
const RAW_WRITE =
  /['"`(]\s*(?:(?:insert|replace)(?:\s+or\s+\w+)?\s+into|delete\s+from|update|truncate)\s+(?:"?(\w+)|\$\{sql\.)/gi;

const ownerOf = (table: string): string | undefined =>
  Object.keys(OWNERS).find((name) => OWNERS[name]?.includes(table));

export function* foreignWrites({ name, files }: Workspace): Generator<string> {
  for (const [path, { text }] of Object.entries(files)) {
    const built = [...text.matchAll(BUILT_WRITE)].map(([, table]) => table);
    // Raw SQL may be for a file of the package's own, such as the search index.
    const raw = [...text.matchAll(RAW_WRITE)].map(([, table]) => table).filter((table) => !table || ownerOf(table));
    for (const table of new Set([...built, ...raw])) {
      const owner = table && ownerOf(table);
      if (table && owner !== name) yield `${path} writes ${table}, which belongs to ${owner ?? 'no package'}`;
      if (!table && !GENERIC_WRITERS.test(path)) yield `${path} writes a table that it does not name`;
    }
  }
}
