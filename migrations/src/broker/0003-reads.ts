import type { Ddl, Migration } from '../migration.js';

function searchTerms(engine: Ddl['engine']): string[] {
  if (engine === 'sqlite') {
    return [
      `create virtual table if not exists search_terms using fts5(
        terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_+#'"
      )`,
    ];
  }
  // Every search reads the whole list of entries that wait to be merged, which is 4 MB by default.
  const shortWait = engine === 'postgres' ? 'with (gin_pending_list_limit = 512)' : '';
  return [
    'create table if not exists search_terms (doc_id int8 primary key, terms tsvector not null)',
    `create index if not exists search_terms_by_term on search_terms using gin (terms) ${shortWait}`,
  ];
}

/** What the follower derives from the ads. The write path touches none of it. */
export const reads: Migration = {
  name: 'reads',
  statements: ({ engine, key, bytes, roomy }) => [
    `create table if not exists follower (
      follower_id int8 primary key,
      last_seq int8 not null,
      last_doc_id int8 not null
    ) ${roomy}`,
    'insert into follower (follower_id, last_seq, last_doc_id) values (1, 0, 0) on conflict do nothing',
    `create table if not exists ad_index (
      ad_id ${key} primary key,
      doc_id int8 not null,
      seq int8 not null,
      job_id ${key} not null,
      valid_through text,
      inheritance text not null
    )`,
    'create unique index if not exists ad_index_by_doc on ad_index (doc_id)',
    'create unique index if not exists ad_index_by_seq on ad_index (seq)',
    'create index if not exists ad_index_by_job on ad_index (job_id)',
    ...searchTerms(engine),
    `create table if not exists ad_vectors (
      ad_id ${key} not null,
      model ${key} not null,
      vector ${bytes} not null,
      primary key (ad_id, model)
    )`,
    `create table if not exists role_matches (
      role_id ${key} primary key,
      ad_id ${key} not null,
      match_key ${key} not null,
      group_id ${key} not null,
      kept_apart int8 not null
    )`,
    'create index if not exists role_matches_by_key on role_matches (match_key, group_id)',
  ],
};
