import {
  columnsOf,
  insertRows,
  LostRaceError,
  type Queries,
  type Row,
  type SelectQueryBuilder,
  type Tables,
  updateRows,
} from '@jobcache/database';
import { DEFAULT_FETCH_INTERVAL_MS, MAX_RETRY_AFTER_SECONDS, SECOND } from '@jobcache/observation-schema';

/** A host's turns, which all devices and brokers share. */
export interface Host extends Row<'hosts'> {
  /** The longest that any source asks for. */
  interval_ms: number;
  moved: boolean;
}

export function hostOf(url: string): string {
  return new URL(url).host.replace(/^www\.|\.(?=$|:)/g, '');
}

/** The earliest turn that is free. */
export function nextTurn(host: Host, now: number): number {
  return Math.max(now, host.next_at, host.paused_until);
}

export function takeTurn(host: Host, deviceId: string, now: number): number {
  const turn = nextTurn(host, now);
  if (host.interval_ms > 0) {
    host.next_at = turn + host.interval_ms;
    host.booked_by = deviceId;
    host.moved = true;
  }
  return turn;
}

/** When the host next has a turn within `horizonMs`. A paused host gives none. */
export function bookableAt(host: Host, horizonMs: number): number {
  return Math.max(host.paused_until, host.next_at - horizonMs);
}

export function freeTurns(host: Host, now: number, horizonMs: number): number {
  if (bookableAt(host, horizonMs) > now) return 0;
  return host.interval_ms === 0 ? Infinity : Math.floor((now + horizonMs - nextTurn(host, now)) / host.interval_ms) + 1;
}

export function pauseMsOf(seconds = 0): number {
  return Math.ceil(Math.min(seconds, MAX_RETRY_AFTER_SECONDS) * SECOND);
}

export function pauseHost(host: Host, until: number, deviceId: string | null): void {
  if (until <= host.paused_until) return;
  host.paused_until = until;
  host.paused_by = deviceId;
  host.moved = true;
}

type HostRow = Row<'hosts'> & { interval_ms: number | null };

function selectHosts(
  { kysely, seam }: Queries,
  names: readonly string[],
): SelectQueryBuilder<Tables, 'hosts', HostRow> {
  return kysely
    .selectFrom('hosts')
    .select(columnsOf('hosts'))
    .select((from) =>
      from
        .selectFrom('source_hosts')
        .select(({ fn }) => fn.max('fetch_interval_ms').as('longest'))
        .whereRef('source_hosts.host', '=', 'hosts.host')
        .as('interval_ms'),
    )
    .where(seam.anyOf('host', names))
    .orderBy('host');
}

function decodeHost(row: HostRow): Host {
  return { ...row, interval_ms: row.interval_ms ?? DEFAULT_FETCH_INTERVAL_MS, moved: false };
}

export async function readHost(queries: Queries, name: string): Promise<Host | undefined> {
  const row = await selectHosts(queries, [name]).executeTakeFirst();
  return row && decodeHost(row);
}

export async function lockHosts(tx: Queries, names: readonly (string | null)[]): Promise<Map<string | null, Host>> {
  const wanted = [...new Set(names.filter((name) => name !== null))].sort();
  if (wanted.length === 0) return new Map();
  const [, rows] = await tx.inOrder(
    (tx) =>
      insertRows(
        tx,
        'hosts',
        wanted.map((host) => ({ host, next_at: 0, paused_until: 0, free_at: 0, crowded_at: 0 })),
        ['host', 'next_at', 'paused_until', 'free_at', 'crowded_at'],
      )
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    (tx) => tx.seam.lock(selectHosts(tx, wanted), 'hosts').execute(),
  );
  if (rows.length < wanted.length) throw new LostRaceError('An idle host was pruned just as it was needed');
  return new Map(rows.map((row) => [row.host, decodeHost(row)]));
}

export function saveHosts(tx: Queries, hosts: Map<string | null, Host>): Promise<void> {
  return updateRows(
    tx,
    'hosts',
    [...hosts.values()].filter((host) => host.moved),
    columnsOf('hosts').slice(1),
  );
}
