import {
  columnsOf,
  type Database,
  decodeAdState,
  keyRange,
  type Queries,
  type Row,
  selectAdState,
  updateRows,
} from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { resumeSession, someLiveDevices } from '@jobcache/devices/internal';
import { announceAdoption } from '@jobcache/indexer/internal';
import {
  DAY,
  type FinishListing,
  finishListingSchema,
  isNewerAdapter,
  type ListingPart,
  type ListingReply,
  listingPartSchema,
  MAX_BATCH_LENGTH,
  parseOrRefuse,
  RefusedError,
  type SourcePolicy,
} from '@jobcache/observation-schema';
import {
  digestOfTask,
  discoverMsOf,
  dueTasks,
  grantLeases,
  leasedAdapterOf,
  leasedTask,
  listingGapMs,
  lockTasks,
  putTasks,
  readPolicies,
  recordFailures,
  resetTask,
  saveDueTimes,
  saveTasks,
  type TaskRow,
  wakeQueues,
} from '@jobcache/tasks/internal';
import type { AdState } from '@jobcache/trust';
import { isSlowedDown, ListingComparison } from './compare-listing.js';
import { checkListedAd, type Listed, listedKey, type Present, readListed, relist, saveListed } from './listed-ads.js';
import { withListing } from './recent-listings.js';

/** The most ads that one listing may add to its source. */
export const MAX_ADDED_ADS = 200_000;
/** The most ads listed before that one part is compared with. */
const MAX_COMPARED = 2 * MAX_BATCH_LENGTH;

/** A board counts as gone once its listing has not been found for this long. */
const GONE_MS = 3 * DAY;
/** An older version of an adapter may list less, so its absences do not count while a newer one lists the board. */
const NEWER_LISTS_MS = DAY;

interface Discovery {
  discover: TaskRow;
  board: Row<'boards'>;
  policy: SourcePolicy;
  hasCompany: boolean;
}

/** The ads whose digests one part speaks for, as listed now and as listed before. */
interface Range extends Pick<ListingReply, 'next' | 'refused'> {
  present: Map<string, Present>;
  listed: Map<string, Listed>;
}

async function lockDiscovery(tx: Queries, request: Holder & { lease_id: string }, now: number): Promise<Discovery> {
  const discover = await leasedTask(tx, request, now, 'lock');
  const [board, policyOf, live] = await Promise.all([
    tx.kysely
      .selectFrom('boards')
      .select(columnsOf('boards'))
      .where('source_id', '=', discover.source_id)
      .executeTakeFirst(),
    readPolicies(tx, [discover.source_id]),
    someLiveDevices(tx, now, { adapter: discover.adapter }),
  ]);
  if (board?.task_id !== discover.task_id) {
    throw new RefusedError('lease_kind_mismatch', 'Only a discover lease sends a listing', 'lease_id');
  }
  if (board.counted_lease !== discover.lease_seq) {
    Object.assign(board, { counted_lease: discover.lease_seq, ads_added: 0, ads_refused: 0 });
  }
  return {
    discover,
    board,
    policy: policyOf(discover.source_id),
    hasCompany: live.some((id) => id !== request.device_id),
  };
}

function isOutdated({ discover, board }: Discovery, now: number): boolean {
  return (
    now - (board.newest_at ?? 0) < NEWER_LISTS_MS &&
    isNewerAdapter(board.newest_adapter ?? '', leasedAdapterOf(discover))
  );
}

function saveBoard(tx: Queries, board: Row<'boards'>): Promise<void> {
  return updateRows(tx, 'boards', [board], columnsOf('boards').slice(1));
}

/** The range ends before the last digest of a part that is not the last, as more of its translations may follow. */
async function readRange(tx: Queries, part: ListingPart, { discover, policy }: Discovery, now: number): Promise<Range> {
  const { from = '' } = part;
  const ads = part.ads.map((ad, index) => checkListedAd(ad, `ads.${index}`, discover, policy.hosts, now));
  let through = from;
  for (const [index, { digest = through }] of ads.entries()) {
    if (digest < through) {
      throw new RefusedError(
        'listing_out_of_order',
        "Send the ads in the order of their URLs' digests",
        `ads.${index}`,
      );
    }
    through = digest;
  }
  const listed = await readListed(tx, discover.source_id, {
    from,
    through: part.last ? '' : through,
    limit: MAX_COMPARED,
  });
  const cut = listed.size === MAX_COMPARED ? digestOfTask({ task_id: [...listed.keys()].at(-1) ?? '' }) : undefined;
  const next = cut ?? (part.last ? null : through);
  if (next === from && !cut) {
    throw new RefusedError('listing_out_of_order', 'A part that is not the last needs two different URLs', 'ads');
  }

  // One URL that was listed in too many ways is taken as far as it was read, and the rest of it the next time.
  const end = next === from ? (BigInt(`0x${from}`) + 1n).toString(16).padStart(from.length, '0') : next;
  const inRange = (key: string): boolean => end === null || key < end;
  const range: Range = {
    next: end,
    refused: [],
    present: new Map(),
    listed: new Map([...listed].filter(([id]) => inRange(id))),
  };
  for (const { digest = from, verdict } of ads) {
    if (!inRange(digest)) continue;
    if ('task' in verdict) range.present.set(verdict.task.task_id, verdict);
    else range.refused.push(verdict);
  }
  return range;
}

/** Only where they can matter: for ads that the listing holds or lacks, and for tasks that have slowed down. */
async function readStates(
  tx: Queries,
  { present }: Range,
  tasks: Iterable<TaskRow>,
  { refresh_ms }: SourcePolicy,
): Promise<Map<string | null, AdState>> {
  const adIds = [...tasks].flatMap((task) =>
    present.get(task.task_id)?.fingerprint === null && task.due_at !== null && !isSlowedDown(task, refresh_ms)
      ? []
      : (task.ad_id ?? []),
  );
  const rows = adIds.length > 0 ? await selectAdState(tx, adIds).execute() : [];
  return new Map(rows.map((row) => [row.ad_id, decodeAdState(row)]));
}

/** The open disputes of this range that are left to the board's listing. */
async function findVerifications(
  { kysely }: Queries,
  discover: TaskRow,
  from: string,
  next: string | null,
): Promise<string[]> {
  const rows = await kysely
    .selectFrom('disputes')
    .innerJoin('tasks', 'tasks.task_id', 'disputes.dispute_id')
    .select('task_id')
    .where('closed_at', 'is', null)
    .where('dispute_id', '>=', from)
    .where('dispute_id', '<', next ?? '~')
    .where('queue_id', '=', discover.queue_id)
    .limit(MAX_COMPARED)
    .execute();
  return rows.map((row) => row.task_id);
}

/**
 * Takes one part of the listing that a discover lease asked for. It writes no payload: it queues the ads that need a
 * fetch, and grants leases for those that the listing itself answers. Sending a part again is safe.
 */
export async function reportListing(database: Database, request: ListingPart & Holder): Promise<ListingReply> {
  const part = parseOrRefuse(listingPartSchema, request);
  const holder = { device_id: request.device_id, session_id: part.session_id };
  const { allowance, benched } = await resumeSession(database, holder);
  return database.transaction(async (tx) => {
    const now = database.now();
    const discovery = await lockDiscovery(tx, request, now);
    const { discover, board, policy, hasCompany } = discovery;
    const reappears = board.gone_since !== null && part.ads.length > 0;
    if (reappears) board.gone_since = null;
    const range = await readRange(tx, part, discovery, now);
    const verifyIds = await findVerifications(tx, discover, part.from ?? '', range.next);
    const tasks = await lockTasks(tx, [...new Set([...range.present.keys(), ...range.listed.keys(), ...verifyIds])]);
    const comparison = new ListingComparison({
      ...range,
      discover,
      complete: part.complete && !isOutdated(discovery, now),
      gone: !part.complete && now - (board.gone_since ?? now) >= GONE_MS,
      boardSize: board.ads_listed,
      tasks,
      verifications: verifyIds.flatMap((id) => tasks.get(id) ?? []),
      states: await readStates(tx, range, tasks.values(), policy),
      hasCompany,
      policy,
      slackMs: Math.min(discoverMsOf(policy), policy.refresh_ms) / 2,
      now,
    });

    const refused = [...range.refused, ...comparison.refused];
    board.ads_added += comparison.added.length;
    board.ads_refused += refused.length;
    if (board.ads_added > MAX_ADDED_ADS) {
      throw new RefusedError('listing_too_large', `A listing may add ${MAX_ADDED_ADS} ads to its source`, 'ads');
    }
    for (const task of await putTasks(tx, comparison.wanted, now)) tasks.set(task.task_id, task);
    comparison.handOver(tasks);
    const offers = comparison.offers(tasks).slice(0, benched.includes(board.source_id) ? 0 : allowance);
    const moved = [...comparison.moved];
    await tx.inOrder(
      (tx) => saveTasks(tx, moved),
      (tx) => saveListed(tx, board.source_id, comparison.listedChanges),
      (tx) => (reappears || comparison.added.length + refused.length > 0) && saveBoard(tx, board),
    );
    const adapter = leasedAdapterOf(discover);
    const grantables = offers.map(({ task }) => ({ task, adapter, turn: null, refreshes: task.kind === 'observe' }));
    const leases = await grantLeases(tx, holder, grantables, now);
    await announceAdoption(tx, comparison.added, now);
    await wakeQueues(tx, moved);
    return {
      leases: leases.map((lease, index) => ({ ...lease, absence: offers[index]?.absence })),
      refused,
      next: range.next,
    };
  });
}

/** What a listing was asked for and left unanswered waits for the next regular one, or it would ask again and again. */
async function deferUnanswered(tx: Queries, discover: TaskRow, deviceId: string, due_at: number): Promise<void> {
  const waiting = dueTasks(tx, discover.queue_id, deviceId, (discover.leased_at ?? 0) - 1).limit(MAX_COMPARED);
  const tasks = await tx.seam.lock(waiting, 'tasks', 'skip').execute();
  await relist(
    tx,
    discover.source_id,
    tasks.flatMap((task) => (task.kind === 'observe' ? task.task_id : [])),
  );
  await saveDueTimes(
    tx,
    tasks.map(({ task_id }) => ({ task_id, due_at })),
  );
}

/** Closes a discover lease, notes the board's health, and plans the next listing. */
export async function finishListing(database: Database, request: FinishListing & Holder): Promise<void> {
  const { error } = parseOrRefuse(finishListingSchema, request);
  await resumeSession(database, request);
  await database.transaction(async (tx) => {
    const now = database.now();
    const discovery = await lockDiscovery(tx, request, now);
    const { discover, board, policy, hasCompany } = discovery;
    const { count } = await tx.kysely
      .selectFrom('listed_ads')
      .select(({ fn }) => fn.countAll().as('count'))
      .where(keyRange('listed_key', listedKey(board.source_id, '')))
      .where('absent_from', 'is', null)
      .executeTakeFirstOrThrow();
    if (!error && !isOutdated(discovery, now))
      Object.assign(board, { newest_adapter: leasedAdapterOf(discover), newest_at: now });
    // Any other failure leaves open whether the board is there.
    if (!error) board.gone_since = null;
    else if (error.code === 'not_found') board.gone_since ??= now;
    Object.assign(board, { discovered_at: now, complete: error ? 0 : 1, ads_listed: Number(count) });
    await saveBoard(tx, { ...board, recent_listings: withListing(board, request.device_id, error, now) });

    const discoverMs = discoverMsOf(policy);
    if (error) await recordFailures(tx, [{ task: discover, error }], { now, random: database.random });
    else resetTask(discover, now + discoverMs);
    const standBackUntil = (discover.due_at ?? now) + listingGapMs(discoverMs);
    Object.assign(discover, hasCompany ? { avoid: request.device_id, avoid_until: standBackUntil } : { avoid: null });
    await saveTasks(tx, [discover]);
    if (error) return;
    await deferUnanswered(tx, discover, request.device_id, now + discoverMs);
    // The ads that were just answered have set due times of their own, which the queue has not seen.
    await wakeQueues(tx, [{ ...discover, due_at: now }]);
  });
}
