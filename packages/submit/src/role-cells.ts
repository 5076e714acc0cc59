import { type Queries, ROLE_KEYS, type RoleKey, type Row, sql, upsertRows } from '@jobcache/database';

type RoleRow = Partial<Row<'role_payloads'>>;

/** Writes the cells of these keys, each with the ad that it came from. A role whose cells stay as they are is not written. */
export function saveRoleCells(
  tx: Queries,
  rows: Iterable<RoleRow>,
  keys: readonly RoleKey[],
  sparse: boolean,
): Promise<void> {
  const cells = keys.flatMap((key) => [key, `${key}_ad_id` as const]);
  return upsertRows(tx, 'role_payloads', rows, {
    key: ['role_id', 'origin'],
    set: ['updated_at', ...cells],
    ifChanged: cells,
    sparse,
  });
}

/** Stores what the role reducer decided. A role that it gives no cells loses its row. */
export async function saveReducedCells(
  tx: Queries,
  roles: ReadonlyMap<string, RoleRow | undefined>,
  keys: readonly RoleKey[],
  updated_at: number,
): Promise<void> {
  const origin = 'reducer';
  const bare = [...roles].flatMap(([roleId, cells]) => (cells ? [] : roleId));
  const rows = [...roles].flatMap(([role_id, cells]) => (cells ? { ...cells, role_id, origin, updated_at } : []));
  await tx.kysely
    .deleteFrom('role_payloads')
    .where(tx.seam.anyOf('role_id', bare))
    .where('origin', '=', origin)
    .execute();
  await saveRoleCells(tx, rows, keys, false);
}

/** Removes the role's cells that came from this ad. */
export async function dropRoleCells({ kysely }: Queries, roleId: string, adId: string, now: number): Promise<void> {
  const cells = ROLE_KEYS.flatMap((key) =>
    [key, `${key}_ad_id`].map((column) => [
      column,
      sql`case when ${sql.ref(`${key}_ad_id`)} = ${adId} then null else ${sql.ref(column)} end`,
    ]),
  );
  await kysely
    .updateTable('role_payloads')
    .set({ ...Object.fromEntries(cells), updated_at: now })
    .where('role_id', '=', roleId)
    .execute();
}
