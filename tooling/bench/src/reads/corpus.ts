import { importObservation, observationOf, seededRandom } from '@jobcache/cache-kit';
import { columnsOf, type Database, sql, type TableName } from '@jobcache/database';
import type { Observation } from '@jobcache/observation-schema';
import { catchUp } from '@jobcache/reads';

/** So many ads go through the write path and the follower. A larger cache holds copies of them under other ids. */
export const ORIGINALS = 10_000;
/** The ads of a team share one word, which is what a selective search looks for. */
export const TEAM_SIZE = 10;
const VOCABULARY = 20_000;
const DESCRIPTION_WORDS = 12;
const TITLES = ['Software Engineer', 'Pflegefachperson', 'Buchhalter', 'Koch', 'Projektleiter', 'Elektriker', 'Lehrer'];
const CITIES = ['Zürich', 'Bern', 'Basel', 'Genève', 'Lausanne', 'Luzern', 'Chur', 'Lugano', 'Thun', 'Sion', 'Zug'];

export const urlOf = (index: number): string => `https://jobs.example.com/jobs/${index}`;

const tagOf = (copy: number): string => copy.toString(16).padStart(2, '0');

/** A copy's digest is its tag and then the original's, cut to length. So the copies load in the order of their keys. */
export const idInCopy = (adId: string, copy: number): string =>
  copy === 0 ? adId : adId.replace(/_(\w{30})\w\w_/, `_${tagOf(copy)}$1_`);

export const teamWord = (team: number, copy: number): string => `team${team}x${copy === 0 ? '' : tagOf(copy)}`;

function observationAt(index: number, random: () => number): Observation {
  const words = Array.from({ length: DESCRIPTION_WORDS }, () => `w${Math.floor(VOCABULARY ** random())}`);
  const values = {
    title: TITLES[index % TITLES.length],
    company: `Firma${index % 2_000}`,
    description: `${words.join(' ')} ${teamWord(Math.floor(index / TEAM_SIZE), 0)}`,
    locations: [{ city: CITIES[index % CITIES.length] }],
    ...(index % 5 === 0 && { workplace: 'remote' as const }),
    ...(index % 20 === 0 && { salary: { currency: 'CHF', min: 60_000 + index * 10, period: 'year' as const } }),
  };
  const embedded = index % 10 === 0 && {
    search_chunks: [{ id: 's', text: 'chunk' }],
    embeddings: [
      { id: 'e', model: 'm', search_chunk_id: 's', vector: Array.from({ length: 64 }, () => random() - 0.5) },
    ],
  };
  return observationOf(urlOf(index), values, { ...embedded });
}

export async function submitOriginals(database: Database): Promise<string[]> {
  const random = seededRandom(1);
  const results = await Promise.all(
    Array.from({ length: ORIGINALS }, (_, index) => importObservation(database, 1, observationAt(index, random))),
  );
  return results.map((result) => {
    if (result.status !== 'accepted') throw new Error(result.error.message);
    return result.ad_id;
  });
}

function copiedColumn(name: string): string {
  if (name.endsWith('ad_id')) return `'ad1_' || tag || substr(${name}, 5, 30) || substr(${name}, 37)`;
  if (name === 'role_id' || name === 'job_id') return `'role1_' || tag || substr(${name}, 7, 30)`;
  if (name === 'doc_id' || name === 'seq') return `${name} + shift`;
  // The description ends in the team's word.
  if (name === 'description') return `replace(${name}, 'x"', 'x' || tag || '"')`;
  return name;
}

/** Multiplies the originals with set-based SQL, to the rows that the write path and the follower would leave. */
export async function multiply(database: Database, copies: number): Promise<void> {
  const { kysely, seam } = database;
  const run = (text: string): Promise<unknown> => sql.raw(text).execute(kysely);
  await catchUp(database);
  // An ad that was linked later has had two places in the feed.
  const { last_seq } = await kysely.selectFrom('follower').select('last_seq').executeTakeFirstOrThrow();

  // Building an index once is much quicker than keeping it up row by row.
  const definitions =
    seam.ddl.engine === 'sqlite'
      ? sql`select name, sql as definition from sqlite_schema where name like 'ad_index_by%'`
      : sql`select indexname as name, indexdef as definition from pg_indexes
          where schemaname = current_schema() and indexname like 'ad_index_by%'`;
  const indexes = (await definitions.execute(kysely)).rows as { name: string; definition: string }[];
  for (const { name } of indexes) await run(`drop index ${name}`);

  const others = Array.from({ length: copies - 1 }, (_, index) => index + 1);
  const tags = others.map((copy) => `('${tagOf(copy)}', ${copy * last_seq})`).join(', ');
  const copyTable = (table: TableName): Promise<unknown> => {
    const columns = columnsOf(table);
    return run(`with copies (tag, shift) as (values ${tags}),
        originals as materialized (select ${columns} from ${table} order by 1)
      insert into ${table} (${columns}) select ${columns.map(copiedColumn)} from copies cross join originals`);
  };
  await Promise.all((['ads', 'ad_state', 'role_payloads', 'ad_index'] as const).map(copyTable));
  await Promise.all(indexes.map(({ definition }) => run(definition)));
  await kysely
    .updateTable('follower')
    .set({ last_seq: copies * last_seq, last_doc_id: copies * last_seq })
    .execute();
  await run(`update feed_writers set last_seq = ${copies * last_seq}`);
}
