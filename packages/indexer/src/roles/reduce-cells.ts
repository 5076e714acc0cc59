import type { Row } from '@jobcache/database';
import { CLEARED_JSON, LANGUAGE_NEUTRAL_KEYS, statusOfCell } from '@jobcache/payload-vocabulary';

/**
 * The cells that a role holds, and so all that an ad can inherit. Names hold in any language. A title, a department
 * or a description would pass for the ad's own language, and a status belongs to one page.
 */
export const SHARED_KEYS = ['company', 'locations', ...LANGUAGE_NEUTRAL_KEYS] as const;
export type SharedKey = (typeof SHARED_KEYS)[number];

export const CELL_COLUMNS = SHARED_KEYS.flatMap((key) => [key, `${key}_ad_id` as const]);
export type RoleCells = Pick<Row<'role_payloads'>, (typeof CELL_COLUMNS)[number]>;
export type Sibling = Pick<Row<'ads'>, 'ad_id' | 'updated_at' | 'listing_status' | SharedKey> &
  Pick<Row<'ad_state'>, 'superseded_by'>;

/** Only such an ad passes values to its siblings: nobody keeps those of any other true. */
export function isStanding({
  listing_status,
  superseded_by,
}: Pick<Sibling, 'listing_status' | 'superseded_by'>): boolean {
  return statusOfCell(listing_status) !== 'closed' && superseded_by === null;
}

/**
 * Each cell comes from the standing sibling that last wrote a value for it.
 * `propagated` knows who that was for its cells; for the others, the ad that changed last stands in.
 */
export function reduceCells(siblings: readonly Sibling[], propagated: RoleCells | undefined): RoleCells {
  const cells = {} as RoleCells;
  for (const key of SHARED_KEYS) {
    const last = propagated?.[`${key}_ad_id`];
    const [best] = siblings
      .filter((ad) => isStanding(ad) && ad[key] !== null && ad[key] !== CLEARED_JSON)
      .sort(
        (a, b) =>
          Number(b.ad_id === last) - Number(a.ad_id === last) ||
          b.updated_at - a.updated_at ||
          (a.ad_id < b.ad_id ? -1 : 1),
      );
    cells[key] = best?.[key] ?? null;
    cells[`${key}_ad_id`] = best?.ad_id ?? null;
  }
  return cells;
}
