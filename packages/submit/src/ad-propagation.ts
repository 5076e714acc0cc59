import { byKey, insertRows, type Queries, type Row, sql } from '@jobcache/database';
import { CLEARED_JSON, LANGUAGE_NEUTRAL_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';

type NeutralKey = (typeof LANGUAGE_NEUTRAL_KEYS)[number];

const ORIGIN = 'ad_propagation';
const NEUTRAL: ReadonlySet<PayloadKey> = new Set(LANGUAGE_NEUTRAL_KEYS);
const CELL_COLUMNS = LANGUAGE_NEUTRAL_KEYS.flatMap((key) => [key, `${key}_ad_id` as const]);

const isNeutral = (key: PayloadKey): key is NeutralKey => NEUTRAL.has(key);

/** Passes changed language-neutral cells up to their role. It reads no sibling, and no row of the role. */
export class Propagation {
  readonly #roles = new Map<string, Row<'role_payloads'>>();
  /** For each field and role, the ads that cleared it since it was last set. */
  readonly #clears = new Map<NeutralKey, Map<string, Set<string>>>();

  add(role_id: string, adId: string, moved: readonly { key: PayloadKey; json: string }[], now: number): void {
    for (const { key, json } of moved) {
      if (!isNeutral(key)) continue;
      if (json === CLEARED_JSON) {
        const roles = this.#clears.get(key) ?? new Map<string, Set<string>>();
        this.#clears.set(key, roles.set(role_id, (roles.get(role_id) ?? new Set<string>()).add(adId)));
        continue;
      }
      this.#clears.get(key)?.delete(role_id);
      const row = this.#roles.get(role_id) ?? ({ role_id, origin: ORIGIN, updated_at: now } as Row<'role_payloads'>);
      row[key] = json;
      row[`${key}_ad_id`] = adId;
      this.#roles.set(role_id, row);
    }
  }

  /** The upsert, and then the clears, which remove only what the clearing ad had passed up. */
  write(tx: Queries, now: number): Promise<unknown> {
    const clears = [...this.#clears].map(([key, roles]) => {
      const rows = [...roles].flatMap(([role_id, ads]) => [...ads].map((ad_id) => ({ role_id, ad_id })));
      const owner = `${key}_ad_id`;
      return sql`update role_payloads set ${sql.raw(`${key} = null, ${owner} = null`)}, updated_at = ${now}
        from ${tx.seam.batch({ role_id: 'text', ad_id: 'text' }, rows)} as b
        where role_payloads.role_id = b.role_id and origin = ${ORIGIN} and ${sql.raw(owner)} = b.ad_id`;
    });
    return tx.inOrder((tx) => this.#upsert(tx), ...clears.map((clear) => (tx: Queries) => clear.execute(tx.kysely)));
  }

  async #upsert(tx: Queries): Promise<void> {
    if (this.#roles.size === 0) return;
    const merged = (column: string): string => `coalesce(excluded.${column}, role_payloads.${column})`;
    const differs = CELL_COLUMNS.map((column) => `${merged(column)} is distinct from role_payloads.${column}`).join(
      ' or ',
    );
    const cells = Object.fromEntries(CELL_COLUMNS.map((column) => [column, sql.raw(merged(column))]));
    await insertRows(
      tx,
      'role_payloads',
      byKey(this.#roles.values(), (row) => row.role_id),
      ['role_id', 'origin', 'updated_at', ...CELL_COLUMNS],
    )
      .onConflict((conflict) =>
        conflict
          .columns(['role_id', 'origin'])
          .doUpdateSet({ ...cells, updated_at: sql`excluded.updated_at` })
          .where(sql.raw<boolean>(differs)),
      )
      .execute();
  }
}
