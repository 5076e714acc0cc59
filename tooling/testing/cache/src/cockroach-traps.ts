/** SQL that PostgreSQL takes and CockroachDB refuses, or runs differently. Most of it parses cleanly there. */
const TRAPS: readonly [RegExp, string][] = [
  [/\bmerge into\b/, 'MERGE'],
  [
    /\bdeferrable\b|\bexclude using\b|\bcreate domain\b|\b(int[48]|num|ts|tstz|date)range\b/,
    'a PostgreSQL-only constraint or type',
  ],
  [/\]\s*\[\]/, 'a nested array'],
  [/on conflict \([^)]*\(/, 'an expression as conflict target'],
  [/\bjsonb?_to_recordset\b/, 'a recordset from JSON, which reparses strings'],
  [/unnest\([^)]*\$\d+\s*[,)]/, 'an unnest parameter without a cast'],
  [/::jsonb\[\]/, 'a jsonb array parameter'],
  [/\b(xmax|xmin|ctid|txid_current|pg_current_xact_id)\b/, 'a PostgreSQL system column or transaction id'],
  [/\bpg_(try_)?advisory/, 'an advisory lock'],
  [/^(listen|notify)\b|\bpg_notify\b/, 'LISTEN or NOTIFY'],
  [/\b(int|integer|serial|bigserial)\b/, 'a type whose width differs'],
  [/\b\d+\s*\/\s*\d+\b/, 'integer division'],
  [/\bnulls (first|last)\b/, 'a NULL order that no index supplies'],
  [/\b(websearch_to_tsquery|setweight|ts_rank_cd|word_similarity)\b|<->/, 'a search function that CockroachDB lacks'],
  [/\b(to_tsvector|(plain|phrase)?to_tsquery)\((?!')/, 'a text search configuration that is no literal'],
  [/\b(select|returning) (\S+\.)?\*/, 'a star, which breaks prepared statements after ALTER'],
  [/^create (unique )?(table|index)(?! if not exists)/, 'DDL that cannot be run again'],
  [/^create index.* where .*\bnow\(/, 'a partial index on the clock'],
  [/^do\b|\bplpgsql\b/, 'PL/pgSQL'],
];

/** Names each trap that a statement falls into. */
export function cockroachTraps(statement: string): string[] {
  const text = statement.toLowerCase().replaceAll('"', '').replace(/\s+/g, ' ').trim();
  const written = [...text.matchAll(/\b(?:insert into|delete from|(?<!do |for )update) (\w+)/g)].map(
    ([, table]) => table,
  );
  const twice = new Set(written).size < written.length ? ['one table written twice'] : [];
  return [...TRAPS.filter(([pattern]) => pattern.test(text)).map(([, name]) => name), ...twice];
}
