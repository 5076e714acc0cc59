/** SQL that PostgreSQL takes and CockroachDB refuses, runs differently or plans badly. Most of it parses cleanly there. */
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
  [/\bwith \(force\)|\bpg_terminate_backend\b/, 'a way to end sessions that CockroachDB lacks'],
  [/@@/, 'a search of an inverted index, which reads the entries of all its terms'],
  [
    /\b([\w.]+) >=? \(?\w+\.\w+.{0,20}? and \1 <=? \(?\w+\.\w|\bbetween \w+\.\w/,
    'a join on a key range, which scans the table: use selectByPrefixes',
  ],
  [
    /\bcross join\b[^()]* order by [^()]* limit /,
    'the first rows of a join, which reads and sorts every match: use selectForEach',
  ],
  [
    /\bfrom change_outbox (order by|where (?!\(?batch_id >?=))|\bfrom lease_grants where (?!(.* )?(check_at >=|\(?grant_id >?=))/,
    'a scan across deleted rows: bound it from below with ScanStart',
  ],
];

/** Where reading every match is cheap: the few sources of a host, and the history of the one ad that a page shows. */
const FEW_MATCHES = /\bfrom (source_hosts|ad_history as later)\b/;

function* subqueriesOf(text: string): Generator<string> {
  const opened: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    if (bracket === '(') opened.push(index + 1);
    else yield* /^ ?select .*/.exec(text.slice(opened.pop(), index)) ?? [];
  }
}

/** Whether a subquery wants only its first rows, and names a table of the query around it. */
function stopsEarlyForEachRow(subquery: string): boolean {
  if (!/\blimit \S+ ?$|^ ?select (min|max)\(/.test(subquery) || FEW_MATCHES.test(subquery)) return false;
  const own = Array.from(subquery.matchAll(/\b(?:from|join|as) (\w+)/g), ([, name]) => name);
  return [...subquery.matchAll(/\b([a-z]\w*)\.[a-z]/g)].some(([, name]) => !own.includes(name));
}

/** Names each trap that a statement falls into. */
export function cockroachTraps(statement: string): string[] {
  const text = statement.toLowerCase().replaceAll('"', '').replace(/\s+/g, ' ').trim();
  const written = [...text.matchAll(/\b(?:insert into|delete from|(?<!do |for )update) (\w+)/g)].map(
    ([, table]) => table,
  );
  const twice = new Set(written).size < written.length ? ['one table written twice'] : [];
  const correlated = [...subqueriesOf(text)].some(stopsEarlyForEachRow)
    ? ['a correlated limit, min or max, which reads every match: use selectForEach']
    : [];
  return [...TRAPS.filter(([pattern]) => pattern.test(text)).map(([, name]) => name), ...twice, ...correlated];
}
