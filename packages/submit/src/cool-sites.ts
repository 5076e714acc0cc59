import { type Database, type Queries, upsertRows } from '@jobcache/database';
import { lockDevices, saveTrust, someLiveDevices } from '@jobcache/devices/internal';
import { DAY } from '@jobcache/observation-schema';
import {
  applyTrustEvent,
  COOLDOWN_MS,
  incidentsOf,
  isFickle,
  isOutvotedAt,
  type Site,
  type Standing,
  type Subject,
} from '@jobcache/trust';

/** The devices that count as at work when a site is judged. */
export const CREW = { withinMs: DAY, limit: 10_000 };
/** For this long after a site has cooled down, less evidence cools it down again. */
export const REMEMBERED_MS = 7 * DAY;

/** A subject on which devices have just disagreed at a site, with the values that were borne out. */
export interface Suspicion {
  site: Site;
  subject: Subject;
  adapter: string;
  upheld: Set<string>;
}

export async function readCooldowns(
  { kysely, seam }: Queries,
  sites: Iterable<Site>,
  now: number,
): Promise<Map<Site, Set<Subject>>> {
  const cooling = new Map<Site, Set<Subject>>();
  const wanted = [...new Set(sites)];
  if (wanted.length === 0) return cooling;
  const all = kysely.selectFrom('cooldowns').select(['site', 'subject']).where(seam.anyOf('site', wanted));
  for (const { site, subject } of await all.where('ends_at', '>', now).execute()) {
    cooling.set(site, (cooling.get(site) ?? new Set<Subject>()).add(subject as Subject));
  }
  return cooling;
}

/** The devices that have incidents, or were ever stopped or revoked. It takes no lock. */
export async function readTroubled({ kysely }: Queries): Promise<Map<string, Standing>> {
  const marks = ['incidents', 'suspended_until', 'revoked_at'] as const;
  const rows = await kysely
    .selectFrom('devices')
    .select(['device_id', ...marks])
    .where((is) => is.or(marks.map((mark) => is(mark, 'is not', null))))
    .execute();
  return new Map(rows.map((row) => [row.device_id, row]));
}

/**
 * Lets the sites cool down that show honest devices different values, and gives back what they cost. It follows the
 * commit that raised the suspicions, as it may lock any device. If it is lost, the site's next dispute does the same.
 */
export async function coolSites(database: Database, suspicions: Iterable<Suspicion>): Promise<void> {
  const now = database.now();
  const incidents = new Map(Array.from(await readTroubled(database), ([id, device]) => [id, incidentsOf(device, now)]));
  for (const suspicion of suspicions) {
    const { site, subject, adapter } = suspicion;
    const charged = [...incidents].flatMap(([id, all]) => (all.some((one) => isOutvotedAt(one, site)) ? id : []));
    if (charged.length === 0) continue;
    const working = await someLiveDevices(database, now, { ...CREW, adapter });
    const lately = await readCooldowns(database, [site], now - REMEMBERED_MS);
    if (!isFickle(suspicion, incidents, working, lately.get(site)?.has(subject))) continue;
    await database.transaction(async (tx) => {
      const devices = await lockDevices(tx, charged);
      await saveTrust(
        tx,
        devices.map((device) => ({ ...device, ...applyTrustEvent(device, { kind: 'excused', site, subject }, now) })),
      );
      await tx.kysely
        .deleteFrom('cooldowns')
        .where('ends_at', '<=', now - REMEMBERED_MS)
        .execute();
      await upsertRows(tx, 'cooldowns', [{ site, subject, ends_at: now + COOLDOWN_MS }], {
        key: ['site', 'subject'],
        set: ['ends_at'],
      });
    });
  }
}
