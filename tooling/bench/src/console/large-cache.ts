/* A large cache with a usual share of trouble, put straight into the tables: the write path would take many minutes. */
import {
  type Database,
  encodeAdState,
  encodeDispute,
  insertRows,
  type Row,
  sql,
  type TableName,
} from '@jobcache/database';
import { registerDevice } from '@jobcache/devices';
import { adIdOf, roleIdOf } from '@jobcache/identity';
import { HOUR, MINUTE } from '@jobcache/observation-schema';
import { type PayloadKey, sha256 } from '@jobcache/payload-vocabulary';
import { catchUp } from '@jobcache/reads';
import { importBoards } from '@jobcache/sources';
import { announceChanges } from '@jobcache/submit/internal';
import { newTask } from '@jobcache/tasks/internal';
import { emptyAdState } from '@jobcache/trust';

const DEVICES = 20;
const ROWS_PER_STATEMENT = 10_000;

interface Board {
  source_id: string;
  queue_id: string;
  adapter: string;
}
type Rows = { [Table in TableName]?: Row<Table>[] };

/** Spread over the keys as hashes are, but in order, which is quicker to insert. */
const digestOf = (index: number, ads: number): string =>
  Math.floor(((index + 0.5) / ads) * 2 ** 48)
    .toString(16)
    .padStart(12, '0')
    .padEnd(32, sha256(String(index)));

/** One board in fifty has all its ads parked, and one in five has its first three failing. */
function errorOf(board: number, place: number): { code: string; parked: boolean } | undefined {
  if (board % 50 === 0) return { code: board % 100 === 0 ? 'no_posting' : 'login_wall', parked: true };
  return board % 5 === 1 && place < 3 ? { code: 'server_error', parked: false } : undefined;
}

function addAd(
  rows: Required<Pick<Rows, 'ads' | 'ad_state' | 'tasks' | 'listed_ads' | 'disputes'>>,
  index: number,
  cache: { ads: number; boards: Board[]; devices: string[]; now: number },
): void {
  const { boards, devices, now } = cache;
  const [number, digest] = [index % boards.length, digestOf(index, cache.ads)];
  const { source_id, queue_id, adapter } = boards[number] as Board;
  const [ad_id, url] = [adIdOf(digest, 'en'), `https://jobs${number}.example/jobs/${index}`];
  const [writer = '', other = ''] = [devices[index % (DEVICES - 1)], devices[(index + 1) % (DEVICES - 1)]];
  const at = now - (index % 900) * MINUTE;
  const cells = { title: `"Mechanic ${index % 100}"`, company: `"Employer ${number}"`, listing_status: '"open"' };
  rows.ads.push({
    ad_id,
    role_id: roleIdOf(digest),
    url,
    language: 'en',
    created_at: at,
    updated_at: at,
    ...cells,
  } as Row<'ads'>);

  const provenance = { writer, adapter, written_at: at, confirmer: other, confirmed_at: at, corroborated: true };
  const state = { ...emptyAdState(), last_observed_at: at, last_observer: other };
  for (const [key, json] of Object.entries(cells)) {
    state.fields.set(key as PayloadKey, { hash: sha256(json), provenance, contention: undefined, older: undefined });
  }
  rows.ad_state.push(encodeAdState(ad_id, state));

  const error = errorOf(number, Math.floor(index / boards.length));
  const task = newTask({ kind: 'observe', adapter, url, digest, language: 'en', source_id }, at + 14 * HOUR);
  const failure = error && {
    attempts: 1,
    last_error: JSON.stringify({ code: error.code, message: 'The page could not be read' }),
    error_by: writer,
    ...(error.parked && { parked_at: at - index, failed_by: writer }),
  };
  rows.tasks.push({ ...task, queue_id, receipts: '[]', ...failure });
  rows.listed_ads.push({
    listed_key: `${source_id}_${task.task_id}`,
    fingerprint: null,
    absent_from: null,
    held_until: null,
  });

  if (index % 20 !== 0) return;
  const claims = [writer, other].map((device_id) => ({
    hash: sha256(device_id),
    device_id,
    observed_at: at,
    liable: false,
    cell: `"${device_id}"`,
  }));
  const closed = index % 400 !== 0;
  rows.disputes.push(
    encodeDispute({
      ...{ dispute_id: `${digest}200000000000`, ad_id, source_id, url, opened_at: at - index, verifier: null },
      ...{ closed_at: closed ? at - index : null, outcome: closed ? 'expired' : null },
      detail: { round: 1, penalty: null, fields: [{ field: 'title', claims }] },
    }),
  );
}

/** The last of its devices has written nothing, which is the dearest to find out. */
export async function fillLargeCache(database: Database, ads: number, sources: number): Promise<void> {
  const { kysely } = database;
  const now = database.now();
  const devices: string[] = [];
  while (devices.length < DEVICES)
    devices.push((await registerDevice(database, { name: `device ${devices.length}` })).device_id);
  const urls = Array.from({ length: sources }, (_, number) => `https://jobs${number}.example/sitemap.xml`);
  await importBoards(database, { text: urls.join('\n') });
  await kysely
    .updateTable('boards')
    .set({ discovered_at: now, complete: 1, ads_listed: Math.round(ads / sources) })
    .execute();
  await kysely
    .updateTable('tasks')
    .set({ due_at: now + 12 * HOUR })
    .execute();
  const listings = await kysely.selectFrom('tasks').select(['url', 'source_id', 'queue_id', 'adapter']).execute();
  const byUrl = new Map(listings.map((board) => [board.url, board as Board]));
  const cache = { ads, boards: urls.map((url) => byUrl.get(url) as Board), devices, now };

  for (let start = 0; start < ads; start += ROWS_PER_STATEMENT) {
    const rows: Parameters<typeof addAd>[0] = { ads: [], ad_state: [], tasks: [], listed_ads: [], disputes: [] };
    for (let index = start; index < Math.min(start + ROWS_PER_STATEMENT, ads); index++) addAd(rows, index, cache);
    await database.transaction(async (tx) => {
      for (const [table, batch] of Object.entries(rows)) await insertRows(tx, table as TableName, batch).execute();
      const ids = rows.ads.map(({ ad_id }) => ad_id);
      await announceChanges(tx, ids, now);
    });
    await catchUp(database);
  }
  if (database.seam.ddl.engine === 'postgres') await sql`vacuum analyze`.execute(kysely);
}
