import { once } from 'node:events';
import { brokerEnvironment, runApp, scratchDatabase, spawnApp } from '@jobcache/cache-kit';
import { captureOf, enqueueCaptures, startCloudflare, startRestFront } from '@jobcache/d1-kit';
import { connectDatabase, migrate, sql } from '@jobcache/database';
import { expect, onTestFinished, test } from 'vitest';

const COMMANDS = 10_000;
/** More than a batch, so that no transaction folds two commands of one ad into one write. */
const ADS = 3_100;
const CLAIM_MS = 60_000;

/** Has the database itself record each committed write of an ad's state, where no drainer can misreport it. */
async function auditWrites({ kysely, seam }) {
  // CockroachDB needs the brackets, and SQLite refuses them.
  const row = seam.ddl.engine === 'sqlite' ? 'new' : '(new)';
  const record = `insert into audit (ad_id, commands) values (${row}.ad_id, ${row}.commands);`;
  const statements =
    seam.ddl.engine === 'sqlite'
      ? [
          'create table audit (place integer primary key, ad_id text, commands text)',
          ...['insert', 'update'].map(
            (event) => `create trigger audit_${event} after ${event} on ad_state begin ${record} end`,
          ),
        ]
      : [
          'create table audit (place serial, ad_id text, commands text)',
          `create function audit() returns trigger language plpgsql as $$ begin ${record} return null; end $$`,
          'create trigger audit after insert or update on ad_state for each row execute function audit()',
        ];
  for (const statement of statements) await sql.raw(statement).execute(kysely);
  return async () => {
    const writes = await kysely.selectFrom('audit').select(['ad_id', 'commands']).orderBy('place').execute();
    return writes.map(({ ad_id, commands }) => ({ ad_id, sequence: Object.values(JSON.parse(commands))[0] }));
  };
}

test('with racing drainers, kills on either side of the commit and expired claims, each command counts once', async () => {
  const scratch = await scratchDatabase();
  const database = await connectDatabase(scratch.url);
  const cloudflare = await startCloudflare();
  onTestFinished(() => Promise.all([cloudflare.close(), database.close().then(scratch.remove)]));
  await migrate(database);
  const committedWrites = await auditWrites(database);
  const urlOf = (index) => `https://jobs.example.com/${index % ADS}`;
  await enqueueCaptures(
    cloudflare.d1,
    Array.from({ length: COMMANDS }, (_, index) => captureOf(urlOf(index), { title: `Version ${index}` })),
  );

  /** Runs a drainer through a front of its own, where `meddle` sees each claim and each finish before D1 does. */
  async function drainer(meddle) {
    const front = await startRestFront(cloudflare.d1);
    const child = spawnApp('d1-drainer', ['run', '--once'], { ...brokerEnvironment(scratch), ...front.env });
    const exited = once(child, 'exit');
    const kill = async () => void (await (child.kill('SIGKILL') && exited));
    const seen = { claim: 0, finish: 0, prune: 0 };
    front.intercept = (sql, answer) => {
      const step = sql.includes('DELETE') ? 'prune' : sql.includes('verdict') ? 'finish' : 'claim';
      return meddle(`${step} ${++seen[step]}`, answer, kill) ?? answer();
    };
    const [code, signal] = await exited;
    front.close();
    return signal ?? code;
  }
  const killedBeforeCommit = () =>
    drainer((step, answer, kill) => (step === 'claim 2' ? answer().then(kill) : undefined));
  const killedAfterCommit = () => drainer((step, _answer, kill) => (step === 'finish 2' ? kill() : undefined));
  /** Somewhere in its second batch. Where exactly is left to chance, and must not matter. */
  const killedAtWork = (ms) =>
    drainer((step, answer, kill) => {
      if (step === 'claim 2') return answer().finally(() => setTimeout(kill, ms));
      return step === 'claim 3' ? kill() : undefined;
    });
  /** Its claim expires while it works, and so do all the others that are held. */
  const slow = (at) =>
    drainer((step, answer) => (step === at ? answer().finally(() => cloudflare.advance(CLAIM_MS)) : undefined));

  for (let round = 0; round < 2; round++) {
    expect(await Promise.all([killedBeforeCommit(), killedAfterCommit()])).toEqual(['SIGKILL', 'SIGKILL']);
  }
  expect(await Promise.all([killedAtWork(20), killedAtWork(50)])).toEqual(['SIGKILL', 'SIGKILL']);
  expect(await Promise.all([slow('claim 2'), slow('claim 3')])).toEqual([0, 0]);
  await cloudflare.advance(CLAIM_MS);
  await runApp('d1-drainer', ['run', '--once', '--d1-file', cloudflare.file()], brokerEnvironment(scratch));

  const commands = await cloudflare.rows('SELECT sequence, outcome, attempts FROM jobcache_commands ORDER BY sequence');
  const writes = await committedWrites();
  const written = new Set(writes.map(({ sequence }) => sequence));
  expect(commands).toHaveLength(COMMANDS);
  expect(new Set(commands.map(({ outcome }) => outcome))).toEqual(new Set(['applied', 'superseded']));
  expect(commands.filter(({ attempts }) => attempts > 1).length).toBeGreaterThanOrEqual(2_000);
  expect(commands.filter(({ outcome, sequence }) => outcome === 'applied' && !written.has(sequence))).toEqual([]);
  expect(written.size).toBe(writes.length);

  const latest = new Map();
  for (const { ad_id, sequence } of writes) {
    expect(sequence).toBeGreaterThan(latest.get(ad_id) ?? 0);
    latest.set(ad_id, sequence);
  }
  const ads = await database.kysely.selectFrom('ads').select(['url', 'title']).execute();
  const newest = Array.from({ length: ADS }, (_, ad) => COMMANDS - ADS + ad);
  expect(Object.fromEntries(ads.map(({ url, title }) => [url, JSON.parse(title)]))).toEqual(
    Object.fromEntries(newest.map((index) => [urlOf(index), `Version ${index}`])),
  );
});
